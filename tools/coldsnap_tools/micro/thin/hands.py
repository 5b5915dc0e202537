"""Presses the firmware's buttons, one order from standard input at a time, on a virtual clock.

An order is a key; `monkey N`; `finish N`, which plays at random until the result screen or N presses; or
`report`, which prints the free heap and the modules in memory as JSON.
"""

import gc
import json
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KEYS = ("a", "a", "a", "left", "right", "up", "down", "right", "down", "a", "b", "menu")


class Hands:
    def __init__(self, seed: int) -> None:
        self.noise = seed
        self.now = self.left = self.edges = self.key = 0
        self.order = ""

    def below(self, limit: int) -> int:
        self.noise = (self.noise * 1103515245 + 12345) & 0x7FFFFFFF
        return (self.noise >> 12) % limit

    def urandom(self, count: int) -> bytes:
        return bytes([self.below(256) for _ in range(count)])

    def ticks_ms(self) -> int:
        return self.now

    def get_into(self, event: "Any") -> bool:
        if not self.edges:
            return False
        self.edges -= 1
        event.key_number, event.pressed = self.key, self.edges == 1
        return True

    def sleep(self, seconds: float) -> None:
        self.now += int(seconds * 1000 + 0.5)
        buttons = sys.modules.get("coldsnap_ui.buttons")
        if buttons and buttons.waiting:
            # People take their time, which is when the firmware saves.
            self.now += 100
            self.key, self.edges = sys.modules["coldsnap_wiring"].KEYS.index(self.next_key()), 2

    def next_key(self) -> str:
        while True:
            if self.left and not (self.order == "finish" and "coldsnap_ui.screens.result" in sys.modules):
                self.left -= 1
                return _KEYS[self.below(12 if self.order == "monkey" else 10)]
            self.order, _, count = sys.stdin.readline().strip().partition(" ")
            self.left = int(count or 0)
            if not self.order:
                sys.exit()
            if self.order == "report":
                gc.collect()
                print(json.dumps({"free": gc.mem_free(), "modules": list(sys.modules)}))  # type: ignore[attr-defined]
            elif not count:
                return self.order
