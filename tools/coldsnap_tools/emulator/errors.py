"""The emulator's one exception."""

from coldsnap.errors import Failure


class EmulatorError(Failure):
    """The emulator could not do what was asked. The message gives the cause."""
