"""A match's steps, kept in small pages so that a long game never needs one large block of heap."""

from array import array

from coldsnap import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_PAGE_BITS = const(7)
_PAGE = const(128)


class Steps:
    def __init__(self) -> None:
        self.pages: list[array[int]] = []
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> int:
        if not 0 <= index < self._count:
            raise IndexError(index)
        return self.pages[index >> _PAGE_BITS][index & _PAGE - 1]

    def __iter__(self) -> "Iterator[int]":
        for index in range(self._count):
            yield self.pages[index >> _PAGE_BITS][index & _PAGE - 1]

    def append(self, step: int) -> None:
        count = self._count
        if count >> _PAGE_BITS == len(self.pages):
            self.pages.append(array("H", bytes(2 * _PAGE)))
        self.pages[count >> _PAGE_BITS][count & _PAGE - 1] = step
        self._count = count + 1

    def truncate(self, count: int) -> None:
        self._count = min(count, self._count)
