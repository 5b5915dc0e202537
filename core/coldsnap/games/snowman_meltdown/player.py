"""The computer players."""

from coldsnap.games.snowman_meltdown import rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Thinking
    from coldsnap.rng import Random


def choose(state: rules.Meltdown, level: str, random: "Random") -> "Thinking":
    """Attack if possible, by the cheapest move, and keep off traps."""
    best, most = 0, -9999
    for step in state.legal():
        yield None
        kind, worth = step & rules.KIND, random.below(8)
        if kind == rules.MOVE:
            after = state.copy()
            after.apply(step)
            worth += 100 * (after.phase == rules.ATTACKING) - 30 * state.price(step)
            worth += 10 * (state.free_reach(state.turn, step & 15) != 0)
        elif kind in (rules.MELT, rules.ROB, rules.FIELD):
            worth -= 100
        if worth > most:
            best, most = step, worth
    return best
