"""TinyCircuits Thumby Color."""

# mypy: disable-error-code="attr-defined"

import struct
from array import array

import board
import keypad
import rp2pio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

KEYS = ("up", "down", "left", "right", "a", "b", "menu")
AMPLIFIER = board.SPEAKER_ENABLE
RGB_LED = (board.LED_R, board.LED_G, board.LED_B)
RGB_LED_LIT_LOW = True
BATTERY = (board.VOLTAGE_MONITOR, 2, 3400, 4100)

# The speaker's pin and the backlight's are one PWM channel, which the display holds, so PIO makes the sound.
# Each 16-bit word is a level in its top bit, under which is how many microseconds to hold it.
_HOLD_LEVELS = (
    0x602F,  # out x, 15
    0x6001,  # out pins, 1
    0x0042,  # jmp x-- to itself
)
_HIGH = 0x8000
_TICK_US = 15625
# The period of each note in the octave from MIDI note 48.
_PERIODS_US = (7645, 7215, 6810, 6428, 6067, 5727, 5405, 5102, 4816, 4545, 4290, 4050)


def display() -> "BusDisplay":
    return board.DISPLAY


def keys() -> keypad.Keys:
    pad = (board.BUTTON_UP, board.BUTTON_DOWN, board.BUTTON_LEFT, board.BUTTON_RIGHT)
    buttons = (board.BUTTON_A, board.BUTTON_B, board.BUTTON_MENU)
    return keypad.Keys(pad + buttons, value_when_pressed=False, interval=0.008)


def speaker() -> rp2pio.StateMachine:
    return rp2pio.StateMachine(
        array("H", _HOLD_LEVELS), 1_000_000, first_out_pin=board.SPEAKER, auto_pull=True, pull_threshold=16
    )


def play_notes(speaker: rp2pio.StateMachine, notes: bytes, volume: int) -> None:
    """Play pairs of a MIDI note and its ticks. Narrower pulses are quieter."""
    pulses = b""
    for at in range(0, len(notes), 2):
        period = _PERIODS_US[notes[at] % 12] >> notes[at] // 12 - 4
        high = period >> 5 - volume
        pulses += struct.pack("<HH", _HIGH | high, period - high) * (notes[at + 1] * _TICK_US // period)
    speaker.stop_background_write()
    speaker.background_write(array("H", pulses))
