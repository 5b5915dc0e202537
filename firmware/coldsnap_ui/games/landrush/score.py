"""The result screen's explanation of a seat's score."""

from coldsnap.games.landrush.rules import PLAY_OUT_BONUS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.landrush.rules import Landrush


def explain(state: "Landrush", seat: int) -> list[tuple[object, ...]]:
    board = state.board
    tracts = state.tracts(seat)
    scoring = sorted((-state.worth(tract), tract) for tract in tracts if state.worth(tract))
    drawn = 3 if len(scoring) < 4 else 2  # the rest share a row
    rows: list[tuple[object, ...]] = []
    for worth, tract in scoring[:drawn]:
        sizes = sorted(board[square] & 3 for square in tract)
        extra = -worth - sum(sizes)
        words = "ALL ONE SIZE: %d+%d" % (sum(sizes), extra) if extra else "TRACT OF %d" % len(tract)
        rows.append((words if len(tract) < 10 else "", str(-worth), [("mini", size - 1) for size in sizes]))
    if rest := scoring[drawn:]:
        rows.append(("%d MORE TRACTS" % len(rest), str(-sum(worth for worth, _ in rest))))
    if short := len(tracts) - len(scoring):
        rows.append(("%d TRACT%s TOO SHORT" % (short, "S" if short > 1 else ""), ""))
    left = state.stashes[4 * seat]
    rows.append(
        ("%d LEFT IN THE STASH" % left, "") if left else ("PLAYED EVERY PYRAMID", "+%d" % PLAY_OUT_BONUS)
    )
    if len(tracts) == 1 and scoring:
        rows.append(("ALL IN ONE TRACT", "+%d" % state.tract_bonus))
    elif len(tracts) > 1 and len(rows) < 5:
        rows.append(("NOT ALL IN ONE TRACT", ""))
    return rows
