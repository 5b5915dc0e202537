"""Adafruit PyGamer."""

# mypy: disable-error-code="attr-defined"

import analogio
import audioio
import board
import keypad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

KEYS = ("b", "a", "menu", "menu")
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
        key_count=4,
        value_when_pressed=True,
        interval=0.008,
    )


def speaker() -> audioio.AudioOut:
    return audioio.AudioOut(board.SPEAKER)


def stick() -> tuple[analogio.AnalogIn, analogio.AnalogIn]:
    return analogio.AnalogIn(board.JOYSTICK_X), analogio.AnalogIn(board.JOYSTICK_Y)
