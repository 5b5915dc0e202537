"""The `easy` level."""

from coldsnap.games.melt_away.rules import (
    DROPPING,
    HUNTING,
    KEEP,
    PLACING,
    REMOVING,
    SAVING,
    SKIP,
    Floe,
    distance,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Thinking
    from coldsnap.rng import Random


def choose(state: Floe, random: "Random") -> "Thinking":
    """Hurries chicks towards their mother, with no thought for her, for rivals' plans or for next turn."""
    seat, phase = state.mover, state.phase
    home = state.family(seat)[0]
    ranked = []
    for step in state.legal():
        yield None
        cell, to = step >> 8, step & 255
        if phase == SAVING or step == SKIP:
            worth = int(step != KEEP)
        elif phase == PLACING:
            worth = 0
        elif phase == HUNTING:
            worth = -8 * min(distance(to, home), distance(to, state.family((state.cells[to] >> 3) - 1)[0]))
        elif phase == DROPPING:
            worth = 4 * distance(to, state.family((state.cells[state.prey] >> 3) - 1)[0])
        elif phase == REMOVING:
            worth = 4 * min(distance(to, home), 3)
        elif cell == home:
            worth = -6 * state.beside(seat)[0]
        else:
            away = distance(to, home)
            worth = 4 * (distance(cell, home) - away) + (6 if away == 1 < distance(cell, home) else 0)
        ranked.append(worth + random.below(6) << 16 | step)
    return max(ranked) & 0xFFFF
