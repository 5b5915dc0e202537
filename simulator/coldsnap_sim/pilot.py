"""Driving a machine with no window: each key is pressed once the firmware waits for it."""

import random
from collections.abc import Callable, Iterator

from coldsnap.errors import BadChoice, quoted
from coldsnap_boards import KEYS
from coldsnap_sim.machine import Machine
from coldsnap_sim.processor import Goal, Stuck

# Computer players can play a whole game without waiting for anybody, but not for this long.
_MOST_MS = 2 * 3_600_000
# In the order of KEYS. Mostly forwards, so that the monkey finishes games as well as leaving them.
_MONKEY_WEIGHTS = (12, 14, 12, 14, 38, 8, 2)


class FirmwareError(Exception):
    """The firmware raised, or hung. The text is its traceback."""


def parse_keys(text: str) -> list[str]:
    keys = text.lower().replace(",", " ").split()
    for key in keys:
        if key not in KEYS:
            raise BadChoice(f"unknown key {quoted(key)}; choose from {', '.join(KEYS)}")
    return keys


def monkey_keys(seed: int, count: int) -> Iterator[str]:
    chooser = random.Random(f"monkey {seed}")
    for _ in range(count):
        yield chooser.choices(KEYS, _MONKEY_WEIGHTS)[0]


class Pilot:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.stop_on_fault = True

    def settle(self) -> None:
        """Run until the firmware waits for a person, or its code ends."""
        self._run(lambda asleep: asleep and self.machine.waiting)

    def press(self, keys: str, settle: bool = True) -> None:
        """Tap each key. Without `settle`, stop as soon as the firmware has read it."""
        for key in parse_keys(keys):
            self.machine.tell("press", detail=key)
            self.machine.controls.tap(key)
            if settle:
                self.settle()
            else:
                self.run_until(lambda: not self.machine.controls.unread)

    def wait(self, ms: int) -> None:
        end = self.machine.clock.ms + ms
        self._run(lambda asleep: self.machine.clock.ms >= end, _MOST_MS + ms)

    def run_until(self, condition: Callable[[], object]) -> None:
        """Run until this holds at one of the firmware's sleeps or looks at the clock or buttons."""
        self._run(lambda asleep: bool(condition()))

    def _run(self, goal: Goal, most_ms: int = _MOST_MS) -> None:
        machine = self.machine
        clock, faults = machine.clock, machine.faults if self.stop_on_fault else []
        end = clock.microseconds + most_ms * 1000
        try:
            machine.processor.run_until(
                lambda asleep: bool(faults) or goal(asleep) or clock.microseconds > end
            )
        except Stuck as error:
            raise FirmwareError(str(error)) from None
        if faults:
            raise FirmwareError(faults.pop(0))
        if clock.microseconds > end:
            raise FirmwareError(f"{machine.processor.stack()}The firmware never came to wait for input.\n")
