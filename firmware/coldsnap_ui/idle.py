"""Time, sleep, and the work that goes on behind every screen."""

import time

from supervisor import ticks_ms as now

from coldsnap import const
from coldsnap_ui import link, sound

_TICKS_MASK = const(0x1FFFFFFF)


def since(then: int) -> int:
    """Milliseconds since a `now()`, across the tick counter's wrap."""
    return now() - then & _TICKS_MASK


def poll() -> None:
    link.poll()
    sound.poll()


def nap(ms: int) -> None:
    poll()
    time.sleep(ms / 1000)
