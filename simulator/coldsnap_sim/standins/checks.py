"""The argument checks that CircuitPython's modules share."""

from typing import Any, Self


def whole(value: Any, name: str) -> int:
    if not isinstance(value, int):
        raise TypeError(f"{name} must be of type int, not {type(value).__name__}")
    return value


def within(value: Any, least: int, most: int, name: str, error: type[Exception] = ValueError) -> int:
    if not least <= whole(value, name) <= most:
        raise error(f"{name} must be {least}-{most}")
    return value


class Peripheral:
    """Something that holds pins until `deinit`."""

    _in_use = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.deinit()

    def deinit(self) -> None:
        if self._in_use:
            self._in_use = False
            self._release()

    def _release(self) -> None:
        raise NotImplementedError

    def _check(self) -> None:
        if not self._in_use:
            raise ValueError("Object has been deinitialized and can no longer be used. Create a new object.")
