"""A small integer network that says what a sheet will go on to score.

It is trained to agree with exact dynamic programming about which of two sheets is better, and by how much.
Only differences between sheets mean anything.
"""

from coldsnap import const
from coldsnap.games.snowstack.rules import BASE, EMPTY, HEAD, HEIGHTS, Snowstack, part_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

POINT = const(16384)  # one point, in the network's output
ONE = const(16)  # one, in its input

SHEET_INPUTS = const(10)
SETTING_INPUTS = const(23)
FIRST_UNITS = const(56)
SECOND_UNITS = const(36)
FIRST_SHIFT = const(2)
SECOND_SHIFT = const(6)
SECOND_BIAS = const(256)  # the constant input of the second layer


def kinds(state: Snowstack, seat: int) -> list[int]:
    """A sheet's columns, rising: 0 closed, 1 to 5 the room above a base, 6 to 9 empty and 3 to 6 high."""
    rooms = state.rooms[6 * seat : 6 * seat + 6]
    return sorted([HEIGHTS[column] + 3 if rooms[column] == EMPTY else rooms[column] for column in range(6)])


def sheet_inputs(columns: "Sequence[int]", fillable: bool) -> list[int]:
    """Whether the sheet can still be filled, then how many columns it has of each open kind."""
    inputs = [0] * SHEET_INPUTS
    for kind in columns:
        inputs[kind] += ONE
    inputs[0] = ONE if fillable else 0
    return inputs


def setting_inputs(seats: int, doubles_left: int, by_snowballs: bool, offered: list[int]) -> list[int]:
    """How long the game may last, how it is scored, and what its grid offers. The last input is constant."""
    inputs = [0] * 11
    inputs[doubles_left - 1] = inputs[4 + seats] = ONE
    turns = 24 * doubles_left // seats
    return inputs + [turns // 2, min(turns, 24), ONE if by_snowballs else 0] + offered + [ONE]


def middles_offered(grid: str) -> list[int]:
    """How many of the 36 rolls offer each size of middle: first beside a base or head, then otherwise."""
    counts = [0] * 8
    for low in range(1, 7):
        for high in range(low, 7):
            one, other = part_at(grid, low, high), part_at(grid, high, low)
            first = -1 if low == 1 or high == 6 else 3
            for part in (one,) if one == other else (one, other):
                if BASE < part < HEAD:
                    counts[first + part] += 1 if low == high else 2
    return counts


def add_layer(sums: list[int], inputs: list[int], weights: bytes) -> "Generator[None, None, list[int]]":
    """Add to each unit's sum. The weights are stored plus 128, in a row for each input."""
    units = len(sums)
    row = 0
    for value in inputs:
        if value > 0:
            for unit in range(units):
                sums[unit] += value * (weights[row + unit] - 128)
            yield None
        row += units
    return sums
