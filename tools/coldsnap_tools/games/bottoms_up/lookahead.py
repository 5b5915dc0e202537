"""The baseline: the best turn by reasoning alone, with no training and no thought for the replies.

A top that is placed now will probably be covered unless the end is near, while a piece in the stash has
yet to be played. So each colour is credited with its expected final score, and the player keeps its own
as far as it can above the best of the others. On the last turn it works out its exact share of the win.
"""

import math
from collections.abc import Generator
from typing import Protocol, TypeVar

from coldsnap.games.bottoms_up.judges import Plain, left_after
from coldsnap.games.bottoms_up.planner import FIRST, MOST_SENT, STEP_BITS, Planner, quick_choice
from coldsnap.games.bottoms_up.rules import ON, START, TAKE, Position

_Result = TypeVar("_Result")

_STACKS = 15  # about how many a table has, so a turn covers a given top once in this many
_ENDING = 16  # from this many pieces left, every piece is tried on every pile
_SHORTLIST = 16


class Dice(Protocol):
    def random(self) -> float: ...


def choose(state: Position, random: Dice) -> int:
    mine = state.secrets[state.turn]
    if state.phase == START:
        others = [step for step in state.legal() if step != START | mine] or state.legal()
        return others[int(random.random() * len(others))]
    prices = Plain(state, mine, True)
    if state.sweep and state.sweep[6] >= 2 * MOST_SENT:
        return quick_choice(state, prices)
    state = state.copy()
    state.favour = None
    planner = Planner()
    lines = (
        _every_line(state)
        if state.left <= _ENDING
        else finished(planner.shortlist(state, prices, _SHORTLIST))
    )
    covers = max(left_after(state), 1) / _STACKS
    now = math.exp(-covers)
    later = (1 - now) / covers

    def value(line: int) -> float:
        after = finished(planner.play(state, line, prices))
        expected = [now * points + later * reserve for points, reserve in zip(after.points, after.reserve)]
        lead = expected.pop(mine) - max(expected) - sum(expected) / 10
        if not after.left:
            lead += 100 * (win_share(after, mine) - 1 / after.seats)
        return lead + random.random() / 1e6

    return max(lines, key=value) & FIRST


def win_share(state: Position, mine: int) -> float:
    """A colour's share of the win, over every way to deal the other colours."""
    points, rivals = state.points, state.seats - 1
    below = sum(theirs < points[mine] for theirs in points)
    level = sum(theirs == points[mine] for theirs in points) - 1
    shares = (
        math.comb(level, ties) * math.comb(below, rivals - ties) / (ties + 1) for ties in range(rivals + 1)
    )
    return sum(shares) / math.comb(5, rivals)


def finished(work: Generator[None, None, _Result]) -> _Result:
    try:
        while True:
            next(work)
    except StopIteration as done:
        return done.value


def _every_line(state: Position) -> list[int]:
    if state.phase > ON:
        return state.legal()
    unlike = {pile: ON | number for number, pile in enumerate(state.piles) if pile}
    places = list(unlike.values()) or [ON]
    if state.phase == TAKE:
        return [take | place << STEP_BITS for take in state.legal() for place in places]
    return places
