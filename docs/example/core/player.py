"""The computer player: leave a multiple of four, unless it slips."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Thinking
    from coldsnap.rng import Random

    from .rules import Icicles

_SLIPS_IN_TEN = {"easy": 5, "medium": 2, "hard": 0}


def choose(state: "Icicles", level: str, random: "Random") -> "Thinking":
    yield  # A longer search yields every few milliseconds, so that the buttons keep working.
    if state.left > 3 and random.below(10) < _SLIPS_IN_TEN[level]:
        return 3
    return state.left % 4 or 1
