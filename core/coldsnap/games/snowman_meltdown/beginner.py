"""The easy player, which grabs at what it notices, as a beginner does."""

from coldsnap.games.snowman_meltdown import rules
from coldsnap.games.snowman_meltdown.rules import DRY, END, KIND, MELT, ROB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Thinking
    from coldsnap.rng import Random


def grab(state: rules.Meltdown, random: "Random") -> "Thinking":
    """Attack whatever it costs, overlook half of the ways round the edge, and never see a trap."""
    prey = 0
    for place, snowman in enumerate(state.snowmen):
        if snowman and place >> 2 != state.turn:
            prey |= 1 << (snowman >> 2)
    best, most = 0, -1000
    for step in state.legal():
        yield None
        kind, worth = step & KIND, random.below(10)
        if kind == rules.MOVE:
            near = abs((step >> 6 & 3) - (step & 3)) < 3 and abs((step >> 8) - (step >> 2 & 3)) < 3
            worth += 40 * (prey >> (step & 15) & 1 and (near or random.below(2))) - 12 * state.price(step)
        elif kind == MELT:
            worth += 10 * (step >> 4 & 3) - 60
        elif kind == DRY:
            worth -= 4 * (step & 3)
        elif kind == ROB:
            worth -= 60
        elif kind == END:
            worth += 6
        elif kind == rules.PAY:
            worth += 60 if state.snowmen[state.target] & 3 == 1 else 2
        if worth > most:
            best, most = step, worth
    return best
