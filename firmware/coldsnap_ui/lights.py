"""The board's NeoPixels or RGB LED, if it has either."""

import coldsnap_wiring
import digitalio
import pwmio

from coldsnap import const

# An LED's pin may share its timer with the backlight, and must then run at the same rate.
_BACKLIGHT_HERTZ = const(50_000)

_line: digitalio.DigitalInOut | None = None
_leds: list[pwmio.PWMOut] = []


def show(rgb: int) -> None:
    """Glow gently in a colour. 0 is off."""
    global _line
    # Squaring keeps a pale colour from looking white, and a sixteenth of full power is plenty.
    levels = [(rgb >> shift & 255) ** 2 >> 4 for shift in (16, 8, 0)]
    if hasattr(coldsnap_wiring, "NEOPIXELS"):
        from neopixel_write import neopixel_write

        pin, count = coldsnap_wiring.NEOPIXELS
        if not _line:
            _line = digitalio.DigitalInOut(pin)
            _line.switch_to_output()
        neopixel_write(_line, bytes((levels[1] >> 8, levels[0] >> 8, levels[2] >> 8)) * count)
    dark = 0xFFFF if getattr(coldsnap_wiring, "RGB_LED_LIT_LOW", False) else 0
    for index, pin in enumerate(getattr(coldsnap_wiring, "RGB_LED", ())):
        if index == len(_leds):
            _leds.append(pwmio.PWMOut(pin, frequency=_BACKLIGHT_HERTZ, duty_cycle=dark))
        _leds[index].duty_cycle = levels[index] * 4 ^ dark
