"""The result screen's explanation of a seat's score."""

from coldsnap.games.snowstack.rules import BASE, HEAD, size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.snowstack.rules import Snowstack


def _row(count: int, name: str, each: int, frame: int) -> tuple[object, ...]:
    words = "%d %s%s" % (count, name, "" if count == 1 else "S")
    return words + (", %d EACH" % each if each > 1 else ""), str(count * each), [("part", frame)]


def explain(state: "Snowstack", seat: int) -> list[tuple[object, ...]]:
    parts = [part for column in range(6) for part in state.column(seat, column)]
    middles = [size(part) for part in parts if BASE < part < HEAD]
    rows = [
        _row(parts.count(BASE), "BASE", 1, 0),
        _row(sum(middles), "MIDDLE SNOWBALL", 1, 1)
        if state.by_snowballs
        else _row(len(middles), "MIDDLE", 1, 1),
        _row(parts.count(HEAD), "HEAD", state.gain(HEAD), 2),
    ]
    if state.won_by_filling():
        rows.append(
            ("FILLED THE SHEET", "WINS") if seat == state.mover else ("A FULL SHEET BEATS ANY SCORE", "")
        )
    return rows
