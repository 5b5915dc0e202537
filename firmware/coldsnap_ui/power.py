"""Saving the battery: dim when left alone, then go dark, and warn when it is low."""

from coldsnap import const
from coldsnap_ui import idle, lights, modules, screen

_DIM_MS = const(45_000)
_DARK_MS = const(150_000)
_GAUGE_MS = const(60_000)
_FIRST_GAUGE_MS = const(3_000)
_POLL_MS = const(8)
_DARK_POLL_MS = const(100)

dark = False
_dim = False
_percent = 100  # of full brightness
_glow = 0
_touched_at = idle.now()
_gauged_at = _touched_at - _GAUGE_MS + _FIRST_GAUGE_MS
_warning: object = None


def set_brightness(percent: int) -> None:
    global _percent
    _percent = percent
    screen.display.brightness = percent / 100


def glow(rgb: int) -> None:
    """Light the board's LEDs, whenever the screen is lit."""
    global _glow
    if rgb != _glow:
        _glow = rgb
        lights.show(rgb)


def wake() -> bool:
    """Note some activity. True if it only woke the screen."""
    global dark, _dim, _touched_at
    _touched_at = idle.now()
    if not _dim:
        return False
    dark = _dim = False
    set_brightness(_percent)
    lights.show(_glow)
    return True


def rest() -> int:
    """Called while waiting for a person. Returns how long to sleep."""
    global dark, _dim, _gauged_at, _warning
    if dark:
        return _DARK_POLL_MS
    quiet = idle.since(_touched_at)
    if quiet >= _DARK_MS:
        dark = _dim = True
        screen.display.brightness = 0
        lights.show(0)
    elif quiet >= _DIM_MS and not _dim:
        _dim = True
        screen.display.brightness = _percent / 400
    if idle.since(_gauged_at) >= _GAUGE_MS:
        _gauged_at = idle.now()
        try:
            _warning = modules.call("low_battery", _warning)
        except MemoryError:
            pass  # A game is using the room. The next look is in a minute.
    return _POLL_MS
