"""The USB data port. Its server is in memory only while a computer is talking."""

import gc

import usb_cdc

from coldsnap import const
from coldsnap_ui import modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap_ui.serving import Serving

_ROOM = const(30_000)  # for the server, beside whatever a game may load next
_HUSH_POLLS = const(300)


class Wanted(BaseException):
    """The computer needs the game out of the way. Save, unload the game, and run `screens.syncing`."""


serving: "Serving | None" = None
_hush = 0  # polls left to ignore, so that a second Wanted cannot cut short the saving that the first began


def poll() -> None:
    global serving, _hush
    port = usb_cdc.data
    if port is None or not (serving or port.in_waiting):
        return
    _hush = 0 if serving else max(0, _hush - 1)
    if _hush:
        return
    try:
        if not serving:
            gc.collect()
            if gc.mem_free() < _ROOM:  # type: ignore[attr-defined]
                raise MemoryError
            serving = modules.call("serving", port)
        if not serving.go_on():
            serving = None
        wanted = serving and serving.wanted
    except (MemoryError, RuntimeError):
        # Too little heap or stack here: serve from the syncing screen, unless this is only a modem's chatter.
        wanted = not (serving and serving.writer) and (serving or b"#" in (port.read(port.in_waiting) or b""))
    if wanted:
        serving, _hush = None, _HUSH_POLLS
        raise Wanted()
