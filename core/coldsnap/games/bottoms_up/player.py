"""The computer player."""

from coldsnap.games.bottoms_up.rules import ON, Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Thinking
    from coldsnap.rng import Random


def choose(state: Position, level: str, random: "Random") -> "Thinking":
    mine = state.secrets[state.turn]
    best, most = 0, -1 << 20
    for step in state.legal():
        after = state.copy()
        after.apply(step)
        if after.phase == ON:
            piles = after.legal()
            after.apply(piles[random.below(len(piles))])
        value = (6 * after.points[mine] - sum(after.points)) * 8 + random.below(8)
        if value > most:
            best, most = step, value
        yield
    return best
