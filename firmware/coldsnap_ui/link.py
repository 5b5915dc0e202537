"""The USB data port. Its server is in memory only while a computer is talking."""

import usb_cdc

from coldsnap_ui import modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap_ui.serving import Serving


class Wanted(BaseException):
    """The computer is waiting to write. Save, unload the game, and run `screens.syncing`."""


serving: "Serving | None" = None


def poll() -> None:
    global serving
    port = usb_cdc.data
    if not serving and (port is None or not port.in_waiting):
        return
    try:
        serving = serving or modules.call("serving", port)
        if not serving.go_on():
            serving = None
    except (MemoryError, RuntimeError):
        # Out of heap or stack just here. Play matters more, and the computer will ask again.
        if port is not None:
            port.reset_input_buffer()
    if serving and serving.wanted:
        serving.wanted = False
        raise Wanted()
