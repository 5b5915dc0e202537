"""Snowstack's computer players: a grabber, a rule of thumb, and a network fitted to the exact solution."""

from coldsnap import const
from coldsnap.game import OVER
from coldsnap.games.snowstack import network, tables
from coldsnap.games.snowstack.rules import BASE, HEAD, HEIGHTS, PASS, Snowstack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Thinking
    from coldsnap.rng import Random

_FATE = const(1 << 24)  # more than any difference in points
_LAPSE_ONE_IN = const(6)  # turns in which `medium` plays as a beginner


def choose(state: Snowstack, level: str, random: "Random") -> "Thinking":
    steps = _different_steps(state)
    if len(steps) == 1:
        return steps[0]
    if level == "hard":
        return (yield from _best_step(state, steps))
    judge = _beginner if level == "easy" or not random.below(_LAPSE_ONE_IN) else _rule_of_thumb
    best, most = PASS, -_FATE
    for step in steps:
        value = 8 * judge(state, step) + random.below(8)
        if value > most:
            best, most = step, value
    return best


def _different_steps(state: Snowstack) -> list[int]:
    """The legal steps, without repeats on columns that are alike, or a pass when there are free points."""
    steps, seen, free = [], [], False
    for step in state.legal():
        part, column = step // 6, step % 6
        room = HEIGHTS[column] if part == BASE else state.rooms[6 * state.turn + column]
        free = free or part == BASE or part == HEAD and room == 1
        if (part, room) not in seen and not (free and step == PASS):
            seen.append((part, room))
            steps.append(step)
    return steps


def _beginner(state: Snowstack, step: int) -> int:
    """Never wait: put a head on the most finished snowman, or else draw the biggest thing anywhere."""
    if step == PASS:
        return -1
    part = step // 6
    return 20 - state.rooms[6 * state.turn + step % 6] if part == HEAD else part


def _rule_of_thumb(state: Snowstack, step: int) -> int:
    """Take points, fit middles snugly, and close a column early only when time is short."""
    if step == PASS:
        return 0
    part, column = step // 6, step % 6
    if part == BASE:
        return 10 + column
    spare = state.rooms[6 * state.turn + column] - 1
    if part == HEAD:
        turns_left = 6 * state.doubles_left // state.seats
        return 24 - spare * turns_left
    return 10 * state.gain(part) + (3 if part == spare else 0) - part


def fate(state: Snowstack, seat: int) -> int:
    """What no roll can change: 3 has won alone, 2 shares the win, 1 will win, -1 has lost or will, else 0."""
    if state.turn == OVER:
        winners = state.winners()
        return (3 if len(winners) == 1 else 2) if seat in winners else -1

    if state.ceiling(seat) < max(state.points) and not state.can_fill(seat):
        return -1
    for rival in range(state.seats):
        if rival != seat and (state.ceiling(rival) >= state.points[seat] or state.can_fill(rival)):
            return 0
    return 1


def _best_step(state: Snowstack, steps: list[int]) -> "Thinking":
    seat, left = state.turn, state.doubles_left
    setting = [0] * network.FIRST_UNITS
    if left:
        offered = network.middles_offered(state.grid)
        inputs = network.setting_inputs(state.seats, left, state.by_snowballs, offered)
        yield from network.add_layer(setting, inputs, tables.SETTING)
    best, most = PASS, -2 * _FATE
    for step in steps:
        after = state.copy()
        after.apply(step)
        value = _FATE * fate(after, seat) + network.POINT * after.points[seat]
        yield None
        if after.turn != OVER:
            value += yield from _points_to_come(after, seat, setting[:])
        if value > most:
            best, most = step, value
    return best


def _points_to_come(state: Snowstack, seat: int, lower: list[int]) -> "Thinking":
    """The network's output, given the first layer's sums for the setting."""
    inputs = network.sheet_inputs(network.kinds(state, seat), state.can_fill(seat))
    yield from network.add_layer(lower, inputs, tables.SHEET)
    inputs = [total >> network.FIRST_SHIFT for total in lower] + [network.SECOND_BIAS]
    upper = yield from network.add_layer([0] * network.SECOND_UNITS, inputs, tables.SECOND)
    output = yield from network.add_layer(
        [0], [total >> network.SECOND_SHIFT for total in upper], tables.LAST
    )
    return output[0]
