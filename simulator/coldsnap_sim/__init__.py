"""The simulator: a window, and the hardware that Blinka lacks."""

import os

# pygame would greet on standard output, whose first line is the serial port's name.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
