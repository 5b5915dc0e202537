"""Seats take turns to snap off one, two or three icicles. Whoever takes the last one wins.

A step is the number taken.
"""

from coldsnap import const
from coldsnap.game import OVER, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Events

SNAPPED = const(0)  # (SNAPPED, which icicle)


class Icicles(State):
    def __init__(self, seats: int, left: int, turn: int = 0, last: int = 0) -> None:
        self.seats = seats
        self.left = left
        self.turn = turn
        self.last = last  # the seat that moved last

    def legal(self) -> list[int]:
        return list(range(1, min(self.left, 3) + 1))

    def apply(self, step: int, events: "Events | None" = None) -> None:
        for _ in range(step):
            self.left -= 1
            if events is not None:
                events.append((SNAPPED, self.left))
        self.last = self.turn
        self.turn = (self.turn + 1) % self.seats if self.left else OVER

    def copy(self) -> "Icicles":
        return Icicles(self.seats, self.left, self.turn, self.last)

    def scores(self) -> list[int]:
        return [int(not self.left and seat == self.last) for seat in range(self.seats)]


def start(seats: int, options: dict[str, str]) -> Icicles:
    return Icicles(seats, int(options["icicles"]))
