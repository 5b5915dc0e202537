"""Snowstack's rules.

A part is BASE, HEAD, or a middle's size from 1 to 4. Columns count from 0, and dice from 1.

Step codes, which saves hold:
    0 to 35     draw a part: 6 * part + column
    36          pass
    73 to 118   a roll: 64 + 8 * low die + high die
"""

from coldsnap import const
from coldsnap.game import CHANCE, OVER, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Events

BASE = const(0)
HEAD = const(5)
PASS = const(36)
ROLL = const(64)

HEIGHTS = b"\3\4\4\5\5\6"
SPACES = const(27)
DOUBLES = const(6)

# A column's room: the spaces left above its base and middles (1 to 5), or one of these.
CLOSED = const(0)
EMPTY = const(6)

# Events.
ROLLED = const(0)  # seat, low die, high die
DOUBLED = const(1)  # doubles left
DREW = const(2)  # seat, column, lowest space, part, points gained
PASSED = const(3)  # seat
FILLED = const(4)  # seat: a full sheet has won

ROLLS = bytes(ROLL + 8 * low + high for low in range(1, 7) for high in range(low, 7))


def size(part: int) -> int:
    """The spaces that a part takes."""
    return part if BASE < part < HEAD else 1


def fits(part: int, room: int) -> bool:
    """Whether a column with this room takes the part. A middle must leave a space for the head."""
    if part == BASE:
        return room == EMPTY
    return room != EMPTY and room > (0 if part == HEAD else part)


def part_at(grid: str, column: int, row: int) -> int:
    """The part in a cell of the parts grid, whose columns and rows count from 1."""
    if column == 1:
        return BASE
    return HEAD if column == 6 else ord(grid[(6 - row) * 4 + column - 2]) - 48


class Snowstack(State):
    most_copies = 3  # games are short and steps are quick to replay

    def __init__(self, seats: int, grid: str, by_snowballs: bool) -> None:
        self.seats = seats
        self.grid = grid
        self.by_snowballs = by_snowballs
        self.turn = 0
        self.mover = 0  # the seat that rolls or draws next, or that drew last once the game is over
        self.bases_due = 2 * seats
        self.doubles_left = DOUBLES
        self.dice = 0  # as a step: the roll that the mover has yet to use, or that ended the game
        self.rooms = bytearray(b"\6" * (6 * seats))  # six columns a seat, all EMPTY
        self.points = bytearray(seats)
        self.filled = bytearray(seats)
        # Six spaces a column. A part's lowest space holds the part plus 1, and every other space 0.
        self.spaces = bytearray(36 * seats)

    def copy(self) -> "Snowstack":
        other = Snowstack(0, self.grid, self.by_snowballs)
        other.seats = self.seats
        other.turn = self.turn
        other.mover = self.mover
        other.bases_due = self.bases_due
        other.doubles_left = self.doubles_left
        other.dice = self.dice
        other.rooms = self.rooms[:]
        other.points = self.points[:]
        other.filled = self.filled[:]
        other.spaces = self.spaces[:]
        return other

    def offers(self) -> list[int]:
        """The one or two parts that the mover may draw if they fit, rising."""
        if self.bases_due:
            return [BASE]
        low, high = self.dice >> 3 & 7, self.dice & 7
        one, other = part_at(self.grid, low, high), part_at(self.grid, high, low)
        if one == other:
            return [one]
        return [one, other] if one < other else [other, one]

    def legal(self) -> list[int]:
        if self.turn < 0:
            return list(ROLLS) if self.turn == CHANCE else []
        steps = []
        rooms, first = self.rooms, 6 * self.turn
        for part in self.offers():
            for column in range(6):
                if fits(part, rooms[first + column]):
                    steps.append(6 * part + column)
        if not self.bases_due:
            steps.append(PASS)
        return steps

    def weights(self) -> list[int]:
        return [1 if roll >> 3 & 7 == roll & 7 else 2 for roll in ROLLS]

    def gain(self, part: int) -> int:
        """The points for drawing a part."""
        if part == HEAD:
            return 2
        return size(part) if self.by_snowballs else 1

    def column(self, seat: int, column: int) -> list[int]:
        """The parts in one column of a seat's sheet, from the bottom up."""
        first = 36 * seat + 6 * column
        return [space - 1 for space in self.spaces[first : first + 6] if space]

    def can_fill(self, seat: int) -> bool:
        """Whether no head has been drawn below a top space, so that the sheet can still be filled."""
        return self.filled[seat] + self._open(seat, 0) == SPACES

    def ceiling(self, seat: int) -> int:
        """A score that the seat cannot pass: a point for each open space, and one more for each head."""
        return self.points[seat] + self._open(seat, 1)

    def _open(self, seat: int, bonus: int) -> int:
        total = 0
        for column in range(6):
            room = self.rooms[6 * seat + column]
            if room != CLOSED:
                total += bonus + (HEIGHTS[column] if room == EMPTY else room)
        return total

    def apply(self, step: int, events: "Events | None" = None) -> None:
        seat = self.mover
        if step >= ROLL:
            low, high = step >> 3 & 7, step & 7
            self.dice = step
            self.turn = seat
            if low == high:
                self.doubles_left -= 1
            if events is not None:
                events.append((ROLLED, seat, low, high))
                if low == high:
                    events.append((DOUBLED, self.doubles_left))
            return
        if step != PASS:
            self._draw(seat, step // 6, step % 6, events)
        elif events is not None:
            events.append((PASSED, seat))
        if self.bases_due:
            self.bases_due -= 1
            self.mover = (self.seats - (self.bases_due + 1) // 2) % self.seats
            self.turn = self.mover if self.bases_due else CHANCE
        elif not self.doubles_left:
            self.turn = OVER
        elif self.filled[seat] == SPACES:
            self.turn = OVER
            if events is not None:
                events.append((FILLED, seat))
        else:
            self.mover = (seat + 1) % self.seats
            self.turn = CHANCE
            self.dice = 0

    def _draw(self, seat: int, part: int, column: int, events: "Events | None") -> None:
        index = 6 * seat + column
        room = HEIGHTS[column] if part == BASE else self.rooms[index]
        lowest = HEIGHTS[column] - room
        taken, gain = size(part), self.gain(part)
        self.rooms[index] = CLOSED if part == HEAD else room - taken
        self.spaces[6 * index + lowest] = part + 1
        self.filled[seat] += taken
        self.points[seat] += gain
        if events is not None:
            events.append((DREW, seat, column, lowest, part, gain))

    def scores(self) -> list[int]:
        return list(self.points)

    def won_by_filling(self) -> bool:
        """Whether the mover has ended the game with a full sheet, before the sixth double."""
        return self.turn == OVER and self.doubles_left > 0

    def winners(self) -> list[int]:
        return [self.mover] if self.won_by_filling() else super().winners()


def start(seats: int, options: dict[str, str]) -> Snowstack:
    return Snowstack(seats, options["grid"], options["scoring"] == "snowballs")
