"""Pajenicko PicoPad."""

# mypy: disable-error-code="attr-defined"

import audiopwmio
import board
import keypad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

KEYS = ("up", "down", "left", "right", "a", "b", "menu", "menu")
# The battery is measured behind a diode, which drops about 0.3 V.
BATTERY = (board.BAT_SENSE, 3, 3100, 3800)
# The Wi-Fi firmware leaves a drive of only 508 KB.
SAVE_SLOTS = (4, 8)


def display() -> "BusDisplay":
    return board.DISPLAY


def keys() -> keypad.Keys:
    pad = (board.SW_UP, board.SW_DOWN, board.SW_LEFT, board.SW_RIGHT)
    buttons = (board.SW_A, board.SW_B, board.SW_X, board.SW_Y)
    return keypad.Keys(pad + buttons, value_when_pressed=False, interval=0.008)


def speaker() -> audiopwmio.PWMAudioOut:
    return audiopwmio.PWMAudioOut(board.AUDIO)
