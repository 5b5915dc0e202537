"""Play one computer match, and print what each decision cost. The argument is the set-up, as JSON."""

import gc
import json
import sys

from calibration import cpu_seconds, slowdown

from coldsnap.game import CHANCE, OVER
from coldsnap.match import Match, finish

_RECALIBRATE_SECONDS = 0.05  # a busy computer's speed drifts
_WEIGH_EVERY = 16


def live_heap() -> int:
    gc.collect()
    return gc.mem_alloc()  # type: ignore[attr-defined]


def timed(match: Match, level: str) -> tuple[int, float, float]:
    """The step, the CPU seconds that it took, and the longest stretch without a yield."""
    clock = cpu_seconds
    longest = total = 0.0
    # Reading the clock is a system call, which can cost as much as the work between two yields.
    start = clock()
    for _ in range(8):
        clock()
    reading = (clock() - start) / 9
    step = -1
    start = clock()
    thinking = match.think(level)
    while step < 0:
        try:
            next(thinking)
        except StopIteration as done:
            step = done.value
        gap = max(0.0, clock() - start - reading)
        total += gap
        if gap > longest:
            longest = gap
        start = clock()
    return step, total, longest


def weighed(match: Match, level: str) -> int:
    """The most heap in use at the first yields of a decision, and at a sample of the later ones."""
    most = 0
    for count, _ in enumerate(match.think(level)):
        if count < 4 or count % _WEIGH_EVERY == 0:
            most = max(most, live_heap())
    return most


def main() -> None:
    game, seats, options, seed, level, most_steps = json.loads(sys.argv[1])
    empty = live_heap()
    match = Match(game, seats, options, seed, seed)
    factor, since = slowdown(), 0.0
    longest = dearest = 0.0
    while match.state.turn != OVER and match.at < most_steps:
        seat = match.state.turn
        if seat == CHANCE:
            step = match.roll()
        elif seats[seat] != level:
            step = finish(match.think(seats[seat]))
            print(json.dumps([seat, None, 0, 0]))
        else:
            if not dearest:
                finish(match.think(level))  # loading the player is part of opening a game
            step, seconds, gap = timed(match, level)
            # An interrupt can lengthen any stretch, so a new longest one must show three times.
            for _ in range(2):
                if gap * factor > longest:
                    gap = min(gap, timed(match, level)[2])
            longest = max(longest, gap * factor)
            heap = live_heap() if match.at % _WEIGH_EVERY == 0 else 0
            if seconds >= dearest:
                dearest, heap = seconds, max(live_heap(), weighed(match, level))
            print(json.dumps([seat, seconds * factor, gap * factor, max(0, heap - empty)]))
            since += seconds
            if since > _RECALIBRATE_SECONDS:
                factor, since = (factor + slowdown()) / 2, 0.0
        match.replay(step)


if __name__ == "__main__":
    main()
