"""The result screen's explanation of a seat's score."""

from coldsnap.games.snowstack.rules import BASE, HEAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.snowstack.rules import Snowstack


def explain(state: "Snowstack", seat: int) -> list[tuple[object, ...]]:
    parts = [part for column in range(6) for part in state.column(seat, column)]
    bases, heads = parts.count(BASE), parts.count(HEAD)
    middles = sum([state.gain(part) for part in parts if BASE < part < HEAD])
    rows: list[tuple[object, ...]] = [
        ("BASES, 1 EACH", str(bases), [("part", 0)]),
        ("MIDDLES, 1 A BALL" if state.by_snowballs else "MIDDLES, 1 EACH", str(middles), [("part", 1)]),
        ("HEADS, 2 EACH", str(heads * state.gain(HEAD)), [("part", 2)]),
    ]
    if state.won_by_filling():
        rows.append(
            ("FILLED THE SHEET", "WINS") if seat == state.mover else ("A FULL SHEET BEATS ANY SCORE", "")
        )
    else:
        rows.append(("THE SIXTH DOUBLE ENDED IT", ""))
    return rows
