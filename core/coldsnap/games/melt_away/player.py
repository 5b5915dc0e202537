"""Melt Away's computer player: what each level does with its search."""

from coldsnap import const
from coldsnap.games.melt_away.rules import (
    DROPPING,
    FISH,
    HUNTING,
    KEEP,
    MOVING,
    MOVING_AGAIN,
    PENGUIN,
    PLACING,
    REMOVING,
    SAVING,
    SKIP,
    VACANT,
    Floe,
    distance,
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


def _place(state: Floe, random: "Random", ahead: bool) -> "Thinking":
    """Chicks start close together, and the mother where the family is judged best.

    Looking `ahead`, each place is judged by the start that it leads to if all go on in that way.
    """
    seat, search, ranked = state.mover, Search(state), []
    mother = PENGUIN * seat + PENGUIN
    for cell in state.legal():
        yield None
        if ahead:
            after = state.copy()
            after.apply(cell)
            while after.phase == PLACING:
                after.apply((yield from _place(after, random, False)))
            start = Search(after)
            start.seat, start.rows = seat, search.rows
            worth = (yield from start.judge([SKIP], 0, REMOVING))[0]
        elif state.placed < state.seats * state.chicks:
            worth = -sum(distance(cell, chick) for chick in state.family(seat) if chick)
        else:
            state.cells[cell], state.places[mother] = mother, cell
            worth = search.standing(seat, search.weights(seat, 0, REMOVING, state.vacant))
            state.cells[cell], state.places[mother] = VACANT, 0
        ranked.append((worth << 6 | random.below(64)) << 8 | cell)
    return max(ranked) & 255


def _as_a_beginner(state: Floe, random: "Random") -> "Thinking":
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


def choose(state: Floe, level: str, random: "Random") -> "Thinking":
    phase, seat = state.phase, state.mover
    if level == "easy":
        return (yield from _as_a_beginner(state, random))
    if phase == PLACING:
        ahead = level == "hard" and state.seats == 2 and state.placed >= 2 * state.chicks - 4
        return (yield from _place(state, random, ahead))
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
            widths = widths[:1]
    elif phase != REMOVING or state.vacant <= _FEW_TILES:
        search.budget, widths = _OTHER_WORK, _OTHER_WIDTHS
    return as_step(state, (yield from search.best(seat, phase, widths)))
