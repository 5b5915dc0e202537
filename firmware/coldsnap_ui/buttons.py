"""Key presses: from the keypad and any stick, with repeats for a held direction."""

import coldsnap_wiring
import keypad

from coldsnap import const
from coldsnap_ui import idle, power

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_DIRECTIONS = ("left", "right", "up", "down")
_FIRST_REPEAT_MS = const(350)
_REPEAT_MS = const(90)
_CHORE_MS = const(500)
# How far from the centre a stick must go to press, and how near it must return to let go.
_STICK_PRESS = const(17000)
_STICK_RELEASE = const(11000)

waiting = False  # True while there is nothing to do but wait for a person
swapped = False  # A and B

_keys = coldsnap_wiring.keys()
_stick = coldsnap_wiring.stick() if hasattr(coldsnap_wiring, "stick") else None
_event = keypad.Event()
_leaning = ""
_held = ""
_held_at = 0
_repeat_ms = 0
_chore: "Callable[[], None] | None" = None
_chore_at = 0


def _read_stick() -> str:
    assert _stick
    across, down = _stick[0].value - 32768, _stick[1].value - 32768
    if _leaning:
        index = _DIRECTIONS.index(_leaning)
        if (down if index & 2 else across) * (1 if index & 1 else -1) > _STICK_RELEASE:
            return _leaning
    if max(abs(across), abs(down)) < _STICK_PRESS:
        return ""
    return _DIRECTIONS[across > 0] if abs(across) > abs(down) else _DIRECTIONS[2 + (down > 0)]


def take() -> str:
    """The next press ("up", "down", "left", "right", "a", "b" or "menu"), or "" at once."""
    global _held, _held_at, _repeat_ms, _leaning
    key = ""
    while not key and _keys.events.get_into(_event):
        name = coldsnap_wiring.KEYS[_event.key_number]
        if _event.pressed:
            key = name
        elif name == _held:
            _held = ""
    if _keys.events.overflowed:
        # A release may be among what was lost, and would leave a direction repeating for ever.
        _keys.events.clear()
        _held = ""
    if _stick and not key and (leaning := _read_stick()) != _leaning:
        key = _leaning = leaning
        _held = ""
    if key:
        _held, _held_at, _repeat_ms = key if key in _DIRECTIONS else "", idle.now(), _FIRST_REPEAT_MS
    elif _held and idle.since(_held_at) >= _repeat_ms:
        key, _held_at, _repeat_ms = _held, idle.now(), _REPEAT_MS
    else:
        return ""
    if power.wake():
        _held = ""
        return ""
    if swapped and key in ("a", "b"):
        return "b" if key == "a" else "a"
    return key


def when_waiting(chore: "Callable[[], None] | None") -> None:
    """Have `chore` done once, half a second from now or at the first wait after that. None cancels it."""
    global _chore, _chore_at
    if not _chore:
        _chore_at = idle.now()
    _chore = chore


def wait(most_ms: int = 0) -> str:
    """The next press. With `most_ms`, gives "" if none came in that time."""
    global waiting, _chore
    start = idle.now()
    try:
        while not (key := take()):
            if _chore and idle.since(_chore_at) >= _CHORE_MS:
                chore, _chore = _chore, None
                chore()
            if most_ms and idle.since(start) >= most_ms and not power.dark:
                break
            waiting = True
            idle.nap(power.rest())
            waiting = False
    finally:
        waiting = False
    return key
