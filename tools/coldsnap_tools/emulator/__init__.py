"""Real CircuitPython on an emulated PicoSystem. See docs/emulator.md."""

from coldsnap_tools.emulator.bridge import serial_bridge
from coldsnap_tools.emulator.drive import make_image, read_folder, read_image
from coldsnap_tools.emulator.driver import BUTTONS, Emulator, Erase, ScreenWrite
from coldsnap_tools.emulator.errors import EmulatorError

__all__ = [
    "BUTTONS",
    "Emulator",
    "EmulatorError",
    "Erase",
    "ScreenWrite",
    "make_image",
    "read_folder",
    "read_image",
    "serial_bridge",
]
