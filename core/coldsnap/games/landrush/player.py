"""Landrush's computer player."""

from coldsnap.games.landrush.rules import SWAP, Landrush

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Thinking
    from coldsnap.rng import Random


def choose(state: Landrush, level: str, random: "Random") -> "Thinking":
    seat = state.turn
    best, best_step = -1, 0
    for step in state.legal():
        after = state.copy()
        after.apply(step)
        square = state.vacated[0] if step >= SWAP else step >> 2
        tract = after.tract(square, seat)
        value = 8 * after.worth(tract) + 24 * len(after.vacated) + 8 * len(tract)
        value += random.below(40 if level == "easy" else 16 if level == "medium" else 4)
        if value > best:
            best, best_step = value, step
        yield
    return best_step
