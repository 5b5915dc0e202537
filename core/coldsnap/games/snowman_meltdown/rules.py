"""The rules of Snowman Meltdown.

A cell is 0 to 15 in reading order. A tile is `suit * 4 + n`, where n counts through the values
0, 1, 2 and 5. A snowman is `cell * 4 + size`, and 0 once it is gone. A set of cells is a 16-bit mask.

A step is its kind plus a detail, and saves hold these numbers:

    MOVE + snowman * 16 + cell    MELT + snowman * 16     DRY + suit * 4 + size    ROB + suit * 4 + size
    PAY    REFUSE    END    FIELD + cell    SUIT + suit    TILE + tile
"""

from coldsnap import const
from coldsnap.game import CHANCE, OVER, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Events

MOVE = const(0x0000)
MELT = const(0x0400)
DRY = const(0x0800)
ROB = const(0x0C00)
PAY = const(0x1000)
REFUSE = const(0x1400)
END = const(0x1800)
FIELD = const(0x1C00)
SUIT = const(0x2000)
TILE = const(0x2400)
KIND = const(0xFC00)

# Phases.
PICKING = const(0)
LAYING = const(1)
ACTING = const(2)
ATTACKING = const(3)
ANSWERING = const(4)
SHIELDING = const(5)

# Events. Each is followed by the seat that it concerns and what the comment lists.
PICKED = const(0)  # suit
LAID = const(1)  # cell; the seat is the tile's owner, or -1
MOVED = const(2)  # snowman as it was, cell reached, price, east, south (the way it went, in tiles)
MELTED = const(3)  # snowman as it was, the seat that did it
HELD_UP = const(4)  # snowman, the robber
PAID = const(5)  # cell, the robber
RAISED = const(6)  # cell
LIFTED = const(7)  # cell
OUT = const(8)  # the seat that did it

NOWHERE = const(16)
CLOCK_LIMIT = const(3)
SUITS = ("suns", "moons", "crowns", "arms")
VALUES = b"\x00\x01\x02\x05"
CELL_OF_BIT = b"\0\0\1\15\2\0\16\6\3\10\0\14\17\5\7\13\4\12\11"  # by bit % 19
_EAST = b"\1\2\2\0"  # each suit's axis, plus 1
_SOUTH = b"\2\1\2\2"


def shifted(cell: int, east: int, south: int) -> int:
    return (cell + east) & 3 | (cell + 4 * south) & 12


def ring(cell: int) -> int:
    """A cell's eight neighbours: all but itself and the farthest row and column."""
    return 0xFFFF & ~(0x1111 << (cell + 2 & 3) | 15 << (cell + 8 & 12) | 1 << cell)


def _along(cell: int, tile: int, change: int) -> int:
    """Where a tile leads, either way, when its value is changed so."""
    distance = VALUES[tile & 3] + change
    if distance < 1:
        return 0
    east, south = (_EAST[tile >> 2] - 1) * distance, (_SOUTH[tile >> 2] - 1) * distance
    return 1 << shifted(cell, east, south) | 1 << shifted(cell, -east, -south)


class Meltdown(State):
    most_copies = 3  # steps replay quickly, and the search needs the room

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.turn = 0
        self.phase = PICKING
        self.mover = 0  # whose turn it is, even while a held-up seat answers
        self.target = 0  # the cell under attack; during a hold-up, the victim's place in `snowmen`
        self.snowmen = bytearray(4 * seats)  # four places a seat
        self.coins = bytearray(b"\x06" * seats)
        self.clocks = bytearray(seats)
        self.fields = bytearray(b"\x10" * seats)
        # Fixed by the set-up, so copies share them.
        self.suits = b""
        self.tiles = b""
        # Two sets for each cell: where its tile's value leads, and where it leads if it may change by 1.
        self.leads: tuple[int, ...] = ()

    def copy(self) -> "Meltdown":
        other = Meltdown(0)
        other.seats = self.seats
        other.turn = self.turn
        other.phase = self.phase
        other.mover = self.mover
        other.target = self.target
        other.snowmen = self.snowmen[:]
        other.coins = self.coins[:]
        other.clocks = self.clocks[:]
        other.fields = self.fields[:]
        other.suits = self.suits
        other.tiles = self.tiles
        other.leads = self.leads
        return other

    def scores(self) -> list[int]:
        return [sum([snowman & 3 for snowman in self.team(seat)]) for seat in range(self.seats)]

    def team(self, seat: int) -> list[int]:
        """A seat's snowmen, rising."""
        return sorted([snowman for snowman in self.snowmen[4 * seat : 4 * seat + 4] if snowman])

    def free_reach(self, seat: int, cell: int) -> int:
        """Where a seat's snowman goes from a cell for nothing, fields aside."""
        return self.leads[2 * cell + (self.tiles[cell] >> 2 == self.suits[seat])]

    def reach(self, seat: int, cell: int) -> int:
        """Where it can go with the coins that the seat has, fields aside."""
        return self.leads[2 * cell + 1] | ring(cell) if self.coins[seat] else self.free_reach(seat, cell)

    def price(self, step: int) -> int:
        """The coins that a move costs the mover."""
        return 1 - (self.free_reach(self.mover, step >> 6) >> (step & 15) & 1)

    def legal(self) -> list[int]:
        phase, seat = self.phase, self.turn
        if seat == OVER:
            return []
        if phase == ACTING:
            return self._actions(seat)
        if phase == ATTACKING:
            return self._attacks()
        if phase == ANSWERING:
            return [PAY, REFUSE]
        if phase == SHIELDING:
            return [END] + sorted({FIELD + (snowman >> 2) for snowman in self.team(seat)})
        if phase == PICKING:
            return [SUIT + suit for suit in range(4) if bytes((suit,)) not in self.suits]
        return [TILE + tile for tile in range(16) if bytes((tile,)) not in self.tiles]

    def _actions(self, seat: int) -> list[int]:
        steps = []
        melts = []
        allowed = 0xFFFF if self.clocks[seat] < CLOCK_LIMIT else 0
        for cell in self.fields:
            if cell < NOWHERE:
                allowed &= ~(1 << cell)
        reach = self.reach if self.coins[seat] else self.free_reach
        last = 0
        for snowman in sorted(self.snowmen[4 * seat : 4 * seat + 4]):
            if snowman != last:
                last = snowman
                step = snowman << 4
                melts.append(MELT + step)
                cells = allowed and allowed & reach(seat, snowman >> 2)
                while cells:
                    steps.append(step + CELL_OF_BIT[(cells & -cells) % 19])
                    cells &= cells - 1
        steps += melts
        return steps

    def _attacks(self) -> list[int]:
        steps = set()
        for place, snowman in enumerate(self.snowmen):
            seat = place >> 2
            if snowman and snowman >> 2 == self.target and seat != self.mover:
                victim = self.suits[seat] * 4 + (snowman & 3)
                steps.add(DRY + victim)
                if self.coins[seat]:
                    steps.add(ROB + victim)
        return sorted(steps)

    def apply(self, step: int, events: "Events | None" = None) -> None:
        kind, seat = step & KIND, self.mover
        if kind == MOVE:
            self._move(step, events)
            if self.phase == ATTACKING:
                return
        elif kind == MELT:
            self.clocks[seat] = (self.clocks[seat] + 1) % (CLOCK_LIMIT + 1)
            self._melt(self._place(seat, step >> 4 & 63), events)
        elif kind == DRY:
            self._melt(self._victim(step), events)
        elif kind == ROB:
            self.target = place = self._victim(step)
            self.phase, self.turn = ANSWERING, place >> 2
            if events is not None:
                events.append((HELD_UP, self.turn, self.snowmen[place], seat))
            return
        elif kind == PAY:
            self.coins[self.turn] -= 1
            self.coins[seat] += 1
            if events is not None:
                events.append((PAID, self.turn, self.snowmen[self.target] >> 2, seat))
        elif kind == REFUSE:
            self._melt(self.target, events)
        elif kind == FIELD:
            self.coins[seat] -= 1
            self.fields[seat] = step & 15
            if events is not None:
                events.append((RAISED, seat, step & 15))
        elif kind != END:
            self._set_up(step, events)
            return
        self.target = 0
        if self.turn == OVER:
            return
        if kind < END and self.coins[seat]:
            self.phase, self.turn = SHIELDING, seat
        else:
            self._pass_turn(events)

    def _stands(self, seat: int) -> int:
        snowmen, first = self.snowmen, 4 * seat
        return snowmen[first] or snowmen[first + 1] or snowmen[first + 2] or snowmen[first + 3]

    def _place(self, seat: int, snowman: int) -> int:
        place = 4 * seat
        while self.snowmen[place] != snowman:
            place += 1
        return place

    def _victim(self, step: int) -> int:
        return self._place(self.suits.find(bytes((step >> 2 & 3,))), self.target * 4 + (step & 3))

    def _move(self, step: int, events: "Events | None") -> None:
        seat, snowmen = self.mover, self.snowmen
        snowman, cell, price = step >> 4, step & 15, self.coins[seat] and self.price(step)
        self.coins[seat] -= price
        snowmen[self._place(seat, snowman)] = cell * 4 + (snowman & 3)
        if events is not None:
            events.append((MOVED, seat, snowman, cell, price) + self._way(snowman >> 2, cell, price))
        place = 0
        for other in snowmen:
            if other >> 2 == cell and other and place >> 2 != seat:
                self.phase, self.target = ATTACKING, cell
                self.clocks[seat] = 0
                return
            place += 1
        self.clocks[seat] += 1

    def _way(self, start: int, cell: int, price: int) -> tuple[int, int]:
        """The path that explains a move: the tile's own value if that leads there, else the shortest."""
        if price and ring(start) >> cell & 1:
            return (cell - start + 1 & 3) - 1, ((cell >> 2) - (start >> 2) + 1 & 3) - 1
        tile = self.tiles[start]
        way = (0, 0)
        for change in (0, -1, 1):
            length = VALUES[tile & 3] + change
            for distance in (length, -length) if length > 0 and way == (0, 0) else ():
                east, south = (_EAST[tile >> 2] - 1) * distance, (_SOUTH[tile >> 2] - 1) * distance
                # Where both directions arrive, prefer the one that stays on the board.
                if shifted(start, east, south) == cell and (
                    way == (0, 0) or start + east + 4 * south == cell
                ):
                    way = (east, south)
        return way

    def _melt(self, place: int, events: "Events | None") -> None:
        seat, snowman = place >> 2, self.snowmen[place]
        self.snowmen[place] = snowman - 1 if snowman & 3 > 1 else 0
        if events is not None:
            events.append((MELTED, seat, snowman, self.mover))
        if snowman & 3 == 1 and not self._stands(seat):
            self.coins[seat] = 0
            if events is not None:
                events.append((OUT, seat, self.mover))
            if self.scores().count(0) == self.seats - 1:
                self.turn = OVER

    def _pass_turn(self, events: "Events | None") -> None:
        seat = (self.mover + 1) % self.seats
        while not self._stands(seat):
            seat = (seat + 1) % self.seats
        self.turn = self.mover = seat
        self.phase = ACTING
        if events is not None and self.fields[seat] != NOWHERE:
            events.append((LIFTED, seat, self.fields[seat]))
        self.fields[seat] = NOWHERE

    def _set_up(self, step: int, events: "Events | None") -> None:
        detail = step & 15
        if step < TILE:
            if events is not None:
                events.append((PICKED, self.turn, detail))
            self.suits += bytes((detail,))
            self.turn += 1
            if self.turn == self.seats:
                self.phase, self.turn = LAYING, CHANCE
            return
        cell, owner = len(self.tiles), self.suits.find(bytes((detail >> 2,)))
        self.tiles += bytes((detail,))
        plain = _along(cell, detail, 0)
        self.leads += (plain, plain | _along(cell, detail, -1) | _along(cell, detail, 1))
        if owner >= 0:
            self.snowmen[4 * owner + (detail & 3)] = cell * 4 + 3
        if events is not None:
            events.append((LAID, owner, cell))
        if cell == 15:
            self.phase, self.turn = ACTING, 0


def start(seats: int, options: dict[str, str]) -> Meltdown:
    return Meltdown(seats)
