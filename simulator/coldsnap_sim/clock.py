"""The device's time: virtual, so that a run repeats exactly, or tied to the real clock for a person."""

import time

# What reading the virtual clock or the buttons costs, so that a busy wait ends.
_GLANCE_US = 100


class Clock:
    def __init__(self) -> None:
        self._virtual_us = 0
        self._real_start: float | None = None

    @property
    def real(self) -> bool:
        return self._real_start is not None

    @real.setter
    def real(self, real: bool) -> None:
        self._virtual_us = self.microseconds
        self._real_start = time.monotonic() if real else None

    @property
    def microseconds(self) -> int:
        if self._real_start is None:
            return self._virtual_us
        return self._virtual_us + int((time.monotonic() - self._real_start) * 1e6)

    @property
    def ms(self) -> int:
        return self.microseconds // 1000

    def glance(self) -> None:
        if self._real_start is None:
            self._virtual_us += _GLANCE_US

    def sleep(self, microseconds: int) -> None:
        if self._real_start is None:
            self._virtual_us += microseconds
        else:
            time.sleep(microseconds / 1e6)
