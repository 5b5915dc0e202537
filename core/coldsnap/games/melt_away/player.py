"""Melt Away's computer player."""

from coldsnap.games.melt_away.rules import Floe, distance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Thinking
    from coldsnap.rng import Random


def choose(state: Floe, level: str, random: "Random") -> "Thinking":
    seat, best, chosen = state.turn, -(1 << 20), 0
    for step in state.legal():
        yield None
        after = state.copy()
        after.apply(step)
        worth = random.below(40 if level == "easy" else 4)
        for other, score in enumerate(after.scores()):
            family = after.family(other)
            standing = 24 * score - 8 * sum(distance(family[0], cell) for cell in family)
            worth += standing if other == seat else -standing
        if worth > best:
            best, chosen = worth, step
    return chosen
