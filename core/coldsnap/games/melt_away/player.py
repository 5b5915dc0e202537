"""Melt Away's computer player: what each level does with its search."""

from coldsnap import const
from coldsnap.games.melt_away.rules import (
    FISH,
    MOVING,
    MOVING_AGAIN,
    PLACING,
    REMOVING,
    SAVING,
    Floe,
)
from coldsnap.games.melt_away.search import Search, as_step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Thinking
    from coldsnap.rng import Random

# How many of the best steps `hard` follows at each depth, and how many families it judges before it stops
# following more. A turn's other steps get less, as there may be several of them.
_MOVE_WIDTHS = (7, 1)
_MOVE_WORK = const(300)
_OTHER_WIDTHS = (5,)
_OTHER_WORK = const(130)
_FEW_TILES = const(25)  # with more, a melt matters too little to look beyond it
_MEDIUM_NOISE = const(150)
_HELD_WORTH = (10, 90, 0, 120, 0)  # by face, while there is time to use it


def choose(state: Floe, level: str, random: "Random") -> "Thinking":
    phase, seat = state.phase, state.mover
    # These two load only when wanted, as the search needs all the heap that there is.
    if level == "easy":
        from coldsnap.games.melt_away import beginner

        return (yield from beginner.choose(state, random))
    if phase == PLACING:
        from coldsnap.games.melt_away import placing

        ahead = level == "hard" and state.seats == 2 and state.placed >= 2 * state.chicks - 4
        return (yield from placing.choose(state, random, ahead))
    if phase == SAVING:
        ranked = []
        for step in state.legal():
            after = state.copy()
            after.apply(step)
            further = after.phase != MOVING or after.face == FISH
            worth = (yield from Search(after).best(seat, after.phase, (1,) * further)) >> 16
            if state.vacant > 3 * state.seats:
                worth += _HELD_WORTH[after.held[seat]]
            ranked.append(worth << 16 | step)
        return max(ranked) & 0xFFFF
    search = Search(state)
    search.random, search.noise = random, 2
    widths: tuple[int, ...] = ()
    if level == "medium":
        search.noise = _MEDIUM_NOISE
    elif phase == MOVING_AGAIN or (phase == MOVING and state.face != FISH):
        search.budget, widths = _MOVE_WORK, _MOVE_WIDTHS
        if state.seats > 2:
            search.budget, widths = _OTHER_WORK, _OTHER_WIDTHS
    elif phase != REMOVING or state.vacant <= _FEW_TILES:
        search.budget, widths = _OTHER_WORK, _OTHER_WIDTHS
    return as_step(state, (yield from search.best(seat, phase, widths)))
