"""Adafruit PyBadge."""

# mypy: disable-error-code="attr-defined"

import audioio
import board
import keypad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

KEYS = ("b", "a", "menu", "menu", "right", "down", "up", "left")
AMPLIFIER = board.SPEAKER_ENABLE
NEOPIXELS = (board.NEOPIXEL, 5)
BATTERY = (board.A6, 2, 3400, 4100)


def display() -> "BusDisplay":
    return board.DISPLAY


def keys() -> keypad.ShiftRegisterKeys:
    return keypad.ShiftRegisterKeys(
        clock=board.BUTTON_CLOCK,
        data=board.BUTTON_OUT,
        latch=board.BUTTON_LATCH,
        key_count=8,
        value_when_pressed=True,
        interval=0.008,
    )


def speaker() -> audioio.AudioOut:
    return audioio.AudioOut(board.SPEAKER)
