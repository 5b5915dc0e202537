"""The result screen's explanation of a Melt Away score."""

from coldsnap.games.melt_away.rules import DIRECTIONS, PENGUIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.melt_away.rules import Floe


def explain(state: "Floe", seat: int) -> list[tuple[object, ...]]:
    own, others = state.beside(seat)
    around = [state.cells[state.family(seat)[0] + way] for way in DIRECTIONS]
    rivals = [("chick", (there >> 3) - 1) for there in around if there > PENGUIN and there & 7]
    rivals = [chick for chick in rivals if chick[1] != seat]
    chick, away = [("chick", seat)], state.chicks - own
    rows: list[tuple[object, ...]] = [
        ("BESIDE MOTHER", "+%d" % own, chick * own) if own else ("NO CHICK BESIDE THE MOTHER", ""),
        ("INTRUDERS", "0" if state.chicks == 4 else "-%d" % others, rivals)
        if others
        else ("NO RIVAL CHICK BESIDE HER", ""),
    ]
    if away:
        rows.append(("STILL ADRIFT", "", chick * away))
    rows.append(("A FAMILY CAME TOGETHER" if state.vacant else "THE LAST FREE TILE MELTED", ""))
    return rows
