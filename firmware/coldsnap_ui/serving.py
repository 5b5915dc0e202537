"""The protocol's server, on this board's data port."""

import board
import microcontroller

from coldsnap import const
from coldsnap.protocol.server import Server
from coldsnap.store.slots import Store
from coldsnap_ui import crash, idle, power, saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from usb_cdc import Serial

_LINGER_MS = const(2000)
_HOLD_MS = const(10_000)
_WRITE_MS = const(40)


class Serving(Server):
    heard_at = 0

    def go_on(self) -> bool:
        """Answer the computer, and say whether it is still there."""
        self.crash = crash.last
        if self.serve():
            self.heard_at = idle.now()
            power.wake()  # a dark handheld polls too slowly for a transfer
        if idle.since(self.heard_at) < (_HOLD_MS if self.writer and self.port.connected else _LINGER_MS):
            return True
        self.writer = None
        return False


def run(port: "Serial") -> Serving:
    port.timeout = 0
    port.write_timeout = _WRITE_MS / 1000
    serving = Serving(port, Store(*saves.shelf), board.board_id, microcontroller.cpu.uid.hex().upper())
    serving.heard_at = idle.now()
    return serving
