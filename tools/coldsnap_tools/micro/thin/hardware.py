"""CircuitPython's modules, drawing nothing but allocating what a board does. They share its heap: keep thin."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Thing:
    """A pin, a bus, a speaker: it takes any arguments and has any attribute."""

    value = 32768
    reference_voltage = 3.3
    playing = in_waiting = overflowed = hidden = False
    x = y = 0

    def __init__(self, *_: "Any", **given: "Any") -> None:
        for name in given:
            setattr(self, name, given[name])

    def __getattr__(self, name: str) -> "Any":
        return ANY

    def __call__(self, *_: "Any", **__: "Any") -> "Any":
        return self


ANY = Thing()


class Bitmap:
    def __init__(self, width: int, height: int, colours: int) -> None:
        self.width, self.height = width, height
        self.data = bytearray((width * (1 if colours <= 2 else 4) + 31) // 32 * 4 * height)


class Palette:
    make_transparent = make_opaque = ANY

    def __init__(self, colours: int) -> None:
        self.data = [0] * (2 * colours)

    def __getitem__(self, index: int) -> int:
        return self.data[index]

    def __setitem__(self, index: int, value: int) -> None:
        self.data[index] = value


class TileGrid(Palette):
    def __init__(self, bitmap: Bitmap, x: int = 0, y: int = 0, **_: "Any") -> None:
        self.data, self.bitmap, self.x, self.y = [0], bitmap, x, y


class Group(list):  # type: ignore[type-arg]
    hidden = False

    def __init__(self, scale: int = 1, x: int = 0, y: int = 0) -> None:
        super().__init__()
        self.x, self.y = x, y


def _read_into(bitmap: Bitmap, file: "Any", bits: int) -> None:
    file.seek((bitmap.width * bits + 7) // 8 * bitmap.height, 1)


def _nothing(
    a: "Any" = 0,
    b: "Any" = 0,
    x: int = 0,
    y: int = 0,
    x1: int = 0,
    y1: int = 0,
    x2: int = 0,
    y2: int = 0,
    skip_source_index: int = 0,
) -> None:
    """A drawing call. It names its arguments, as catching them in a dict would make garbage."""


def _fail(_: "Any", error: Exception, __: "Any") -> None:
    sys.print_exception(error)  # type: ignore[attr-defined]
    sys.exit(1)


def install(width: int, height: int, hands: "Any") -> None:
    display = Thing(width=width, height=height, refresh=_nothing)
    scanner = Thing(events=Thing(get_into=hands.get_into))
    modules: dict[str, Any] = sys.modules
    for name in "analogio audiobusio audiocore audioio audiopwmio busio digitalio fourwire".split():
        modules[name] = ANY
    for name in "microcontroller neopixel_write pwmio storage synthio usb_cdc usb_hid usb_midi".split():
        modules[name] = ANY
    modules["board"] = modules["busdisplay"] = Thing(DISPLAY=display, BusDisplay=display)
    modules["keypad"] = Thing(Keys=scanner, ShiftRegisterKeys=scanner, Event=Thing)
    modules["displayio"] = Thing(Bitmap=Bitmap, Palette=Palette, TileGrid=TileGrid, Group=Group)
    modules["bitmaptools"] = Thing(
        blit=_nothing, fill_region=_nothing, draw_line=_nothing, readinto=_read_into
    )
    modules["traceback"] = Thing(format_exception=_fail)
    modules["supervisor"] = Thing(ticks_ms=hands.ticks_ms)
    modules["time"] = Thing(sleep=hands.sleep)
    modules["os"] = system = Thing(urandom=hands.urandom, sync=_nothing)
    for name in "getenv listdir mkdir remove rename stat statvfs".split():
        setattr(system, name, getattr(os, name))
