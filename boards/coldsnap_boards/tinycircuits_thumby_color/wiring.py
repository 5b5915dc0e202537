"""TinyCircuits Thumby Color."""

# mypy: disable-error-code="attr-defined"

import board
import keypad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

KEYS = ("up", "down", "left", "right", "a", "b", "menu")
AMPLIFIER = board.SPEAKER_ENABLE
RGB_LED = (board.LED_R, board.LED_G, board.LED_B)
RGB_LED_LIT_LOW = True
BATTERY = (board.VOLTAGE_MONITOR, 2, 3400, 4100)


def display() -> "BusDisplay":
    return board.DISPLAY


def keys() -> keypad.Keys:
    pad = (board.BUTTON_UP, board.BUTTON_DOWN, board.BUTTON_LEFT, board.BUTTON_RIGHT)
    return keypad.Keys(pad + (board.BUTTON_A, board.BUTTON_B, board.BUTTON_MENU), value_when_pressed=False)
