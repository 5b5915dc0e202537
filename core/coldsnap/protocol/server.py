"""A handheld's end of the protocol. It answers what has arrived, and never waits for more."""

import json
from struct import pack, unpack

from coldsnap import __version__
from coldsnap.protocol import frames
from coldsnap.store.slots import CRASH, FINISHED, PLAYING, PREFS, Store, Trouble

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from coldsnap.protocol.writing import Writer


class Server:
    def __init__(self, port: "Any", store: Store, board: str, uid: str) -> None:
        """`port` is like usb_cdc's, with both of its timeouts set."""
        self.port = port
        self.store = store
        self.names = (board, uid)
        self.reader = frames.Reader()
        self.crash = ""  # a crash since power-on, which the store may have been unable to keep
        self.writer: Writer | None = None  # set while the game is put away and the computer may write
        self.wanted = False  # the computer is waiting for that

    def serve(self) -> bool:
        """Answer any requests, and say whether there were some."""
        heard = False
        for _ in range(8):
            waiting = min(self.port.in_waiting, 512)
            if heard or not waiting:
                break
            for version, tag, code, data in self.reader.feed(self.port.read(waiting) or b""):
                if code < frames.DONE:
                    heard = True
                    try:
                        reply, data = self._answer(code if version == frames.VERSION else 0, data)
                    except Trouble as error:
                        reply, data = frames.REFUSED, str(error).encode()
                    except OSError:
                        reply, data = frames.REFUSED, b"The drive is damaged"
                    self.port.write(frames.encode(tag, reply, data))
        return heard

    def _answer(self, code: int, data: bytes) -> tuple[int, bytes]:
        store = self.store
        if not frames.HELLO <= code <= frames.DELETE:
            return frames.UNKNOWN, b""
        if code == frames.HELLO:
            facts = {"coldsnap": __version__, "board": self.names[0], "uid": self.names[1]}
            more = {"limits": store.limits, "slots": len(store.keys), "locked": store.locked}
            return frames.DONE, json.dumps(dict(facts, **more)).encode()
        if code == frames.CRASH_REPORT:
            return frames.DONE, (self.crash.encode() or store.body(CRASH))[-frames.CHUNK :]
        if code == frames.LIST:
            slots = store.having(PLAYING, FINISHED, PREFS)
            return frames.DONE, b"".join([pack("<BI", store.kinds[slot], store.keys[slot]) for slot in slots])
        if code == frames.READ:
            return frames.DONE, self._read(data)
        if code == frames.RELEASE:
            self.writer = None
        elif self.writer:
            self.writer.answer(code, data)
        elif code < frames.STAGE:
            self.wanted = True
            return frames.AGAIN, b""
        else:
            raise Trouble("Syncing was stopped")
        return frames.DONE, b""

    def _read(self, data: bytes) -> bytes:
        kind, key, offset = unpack("<BIH", (data + bytes(7))[:7])
        slot = self.store.find(kind, key)
        head = slot >= 0 and self.store.check(slot)
        if not head:
            raise Trouble("No such record")
        # The sequence lets the computer notice a game that is saved again while it reads.
        sequence, length = head[2], head[4]
        size = max(0, min(frames.CHUNK, length - offset))
        return pack("<IH", sequence, length) + self.store.read(slot, min(offset, length), size)
