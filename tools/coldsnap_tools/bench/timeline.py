"""What a board did and when, however it was found out, and the figures that follow from it."""

import itertools
from collections import defaultdict
from typing import NamedTuple

from coldsnap_tools.bench.scenes import Scene

# At least half of the screen.
_REDRAW_PIXELS = 240 * 240 // 2
_CURSOR_PIXELS = 4 * 14 * 14


class Event(NamedTuple):
    ms: float  # since code.py started
    kind: str  # "press", "read" (of the buttons), "write" (to the screen) or "erase"
    pixels: int = 0


def _until_shown(events: list[Event], pixels: int) -> float:
    """The time of the first look at the buttons after this many pixels have been written."""
    for event in events:
        pixels -= event.pixels
        if pixels <= 0 and event.kind == "read":
            return event.ms
    raise ValueError("the screen was never drawn")


def _longest_unread(events: list[Event]) -> float:
    reads = [index for index, event in enumerate(events) if event.kind == "read"]
    return max(
        events[end].ms - events[start].ms
        for start, end in itertools.pairwise(reads)
        if sum(event.pixels for event in events[start:end]) < _REDRAW_PIXELS
        and not any(event.kind == "erase" for event in events[start:end])
    )


def timings(scene: Scene, events: list[Event]) -> dict[str, float]:
    """The longest milliseconds for each purpose of a press, and for "title" and "unread"."""
    starts = [index for index, event in enumerate(events) if event.kind == "press"]
    found = defaultdict(list, title=[_until_shown(events[: starts[0]], _REDRAW_PIXELS)])
    found["unread"].append(_longest_unread(events[starts[0] :]))
    for press, start, end in zip(scene.presses, starts, [*starts[1:], None], strict=True):
        after = events[start:end]
        if press.purpose in ("undo", "review"):
            shown = next(event.ms for event in after if event.kind == "write")
        elif press.purpose and sum(event.pixels for event in after) > _CURSOR_PIXELS:
            # A result is more than the cursor going away.
            least = _CURSOR_PIXELS + 1 if press.purpose == "confirm" else 1
            shown = _until_shown(after, _REDRAW_PIXELS if press.purpose in ("resume", "open") else least)
        else:
            continue
        found[press.purpose].append(shown - after[0].ms)
    return {purpose: max(times) for purpose, times in found.items()}
