"""A baseline for Snowstack, written by reasoning alone: it tries each step and judges the sheet that results.

A sheet is worth its points, and what it can still take of the parts that the remaining turns should offer.
"""

import math
from collections.abc import Sequence

from coldsnap.game import OVER
from coldsnap.games.snowstack.rules import CLOSED, EMPTY, HEIGHTS, Snowstack
from coldsnap.rng import Random

_ONE_GIVEN_DIE = 11 / 36  # a roll shows a 1, so offers a base; or a 6, so offers a head
_NO_SIX_OR_ONE = 16 / 36


def choose(state: Snowstack, random: Random) -> int:
    seat = state.turn
    worth = {}
    for step in state.legal():
        after = state.copy()
        after.apply(step)
        if after.turn == OVER:
            won = seat in after.winners()
            worth[step] = 100 * won / len(after.winners()) + after.points[seat]
        else:
            worth[step] = after.points[seat] + prospects(after, after.rooms[6 * seat : 6 * seat + 6])
    most = max(worth.values())
    best = [step for step in worth if worth[step] > most - 1e-9]
    return best[random.below(len(best))]


def prospects(state: Snowstack, rooms: Sequence[int]) -> float:
    """The points that a sheet with these rooms may expect to add."""
    turns = 6 * state.doubles_left / state.seats
    empty = [HEIGHTS[column] - 1 for column, room in enumerate(rooms) if room == EMPTY]
    started = [room for room in rooms if room not in (EMPTY, CLOSED)]
    bases = _taken(turns * _ONE_GIVEN_DIE, len(empty))
    # An empty column counts as far as it is likely to get its base.
    share = bases / len(empty) if empty else 0
    heads = _taken(turns * _ONE_GIVEN_DIE, len(started) + bases)
    space = sum(_middles_worth(state, room) for room in started)
    space += share * sum(_middles_worth(state, room) for room in empty)
    # Turns that a base or a head does not use are free for middles.
    free = max(turns - bases - heads, turns * _NO_SIX_OR_ONE)
    per_turn = sum(map(int, state.grid)) / len(state.grid) if state.by_snowballs else 1
    return bases + 2 * heads + _taken(free * per_turn * 0.75, space)


def _middles_worth(state: Snowstack, room: int) -> float:
    """What the spaces below a column's head can score, if middles come as often as the grid has them."""
    sizes = [size for size in map(int, state.grid) if size < room]
    if not sizes:
        return 0
    if state.by_snowballs:
        return room - 1
    return (room - 1) * len(sizes) / sum(sizes)


def _taken(supply: float, demand: float) -> float:
    """A rounded minimum: luck leaves some demand unmet even when the supply should be just enough."""
    return supply * demand / math.hypot(supply, demand) if supply and demand else 0
