"""Two seats against each other, stripped down for speed: their whole turns, and a learnt judgement.

A position is the tuple (side, team, coins, clock, their team, their coins, their clock, barred). `side`
is 0 or 1, for the one to move, and `barred` is the set of cells where it may not land. A team is always
four snowmen, with GONE for a lost one, so that a sum over it needs no loop: loops are slow on a board.
The snowmen or cells of one team are a, b, c and d, and those of the other are w, x, y and z.
"""

from array import array

from coldsnap import const
from coldsnap.games.snowman_meltdown.rules import CELL_OF_BIT, ring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from coldsnap.games.snowman_meltdown.rules import Meltdown

    Team = tuple[int, ...]
    Position = tuple[int, Team, int, int, Team, int, int, int]

GONE = const(64)  # size 0, on a 17th cell from which nothing leads
WIN = const(20000)

# Where each kind of weight starts, and how it is indexed. A weight is a byte, less 128. There are four
# tables, as a board may have no large block free. First, the layout:
_SIZE = const(0)  # for each unit of size
_COIN = const(1)  # for each coin
_TILE = const(2)  # a snowman's tile: own, theirs or neither; its value (4); the snowman's size (3)
_RANGE = const(38)  # cells that its free moves can ever reach (17)
_NEAR = const(55)  # cells within two free moves (12)
_EXPOSED = const(67)  # cells from which they land on it free (5); stuck or not; size (3)
_PAIR = const(97)  # two rivals: on one cell or not; for each, moves to the other (5) and its exits (3)
LAYOUT_WEIGHTS = const(547)
# Then the situation:
_SIZES = const(0)  # total size (13), and theirs
_PURSES = const(169)  # coins (7), and theirs
_KILLS = const(218)  # they can finish a snowman: no, for a coin or free; total size (13)
_MOBILE = const(257)  # snowmen with a free move (5); coins (4)
_THEIR_MOBILE = const(277)
TEMPO = const(297)
# Last, the tempo, in one table for a side without a coin and one for a side with some. Its index is:
# they have a coin or not; threats (3), and theirs (4); clock (4), and theirs.
TEMPO_WEIGHTS = const(384)


class Duel:
    def __init__(self, tables: tuple[bytes, ...]) -> None:
        self.tables = tables
        self.work = 0  # positions judged
        # Made first and once, before a survey's litter breaks up the heap. Each list has one for a side.
        self.pairs = [bytearray(289), bytearray(289)]  # by 17 * cell + a rival's cell
        # By 16 * cell + another: 3 * (free moves between them - 1), with 9 for far and 12 for never.
        self.routes = [bytearray(256), bytearray(256)]
        self.worth = [array("h", bytes(130)), array("h", bytes(130))]  # by snowman

    def survey(self, state: "Meltdown", seat: int, rival: int) -> "Generator[None, None, None]":
        """Work out all that depends only on the tiles. `seat` becomes side 0."""
        weights = self.tables[0]
        self.tiles = state.tiles
        self.suits = (state.suits[seat], state.suits[rival])
        self.paid = array("H", [state.leads[2 * cell + 1] | ring(cell) for cell in range(16)] + [0])
        self.free = [
            array("H", [state.free_reach(each, cell) for cell in range(16)] + [0]) for each in (seat, rival)
        ]
        self.exits = [bytes([(cells > 0) + (cells & cells - 1 > 0) for cells in free]) for free in self.free]
        for side in range(2):
            for cell in range(16):
                self._walk(side, cell)
                yield None
        for side in range(2):
            for cell in range(16):
                tile, reach, near, exposed = self.traits(side, cell)
                total = weights[reach] + weights[near] - 512
                for size in range(3):
                    total += weights[_SIZE] - 128
                    self.worth[side][4 * cell + size + 1] = (
                        total + weights[tile + size] + weights[exposed + size]
                    )
                row = [weights[index] for index in self.relations(side, cell)]
                self.pairs[side][17 * cell : 17 * cell + 17] = bytes(row) + b"\x80"
                yield None
            self.pairs[side][272:] = b"\x80" * 17

    def _walk(self, side: int, start: int) -> None:
        free, routes = self.free[side], self.routes[side]
        routes[16 * start : 16 * start + 16] = b"\x0c" * 16
        seen = cells = free[start]
        length = 0
        while cells:
            beyond = 0
            while cells:
                cell = CELL_OF_BIT[(cells & -cells) % 19]
                cells &= cells - 1
                routes[16 * start + cell] = length
                beyond |= free[cell]
            cells = beyond & ~seen
            seen |= cells
            length = min(9, length + 3)

    def traits(self, side: int, cell: int) -> tuple[int, int, int, int]:
        """The weights of a size 1 on a cell. For larger sizes, the first and last move on by one each."""
        tile = self.tiles[cell]
        owner = 0 if tile >> 2 == self.suits[side] else 1 if tile >> 2 == self.suits[1 - side] else 2
        row = bytes(self.routes[side][16 * cell : 16 * cell + 16])
        exposed = sum([cells >> cell & 1 for cells in self.free[1 - side]])
        return (
            _TILE + 12 * owner + 3 * (tile & 3),
            _RANGE + 16 - row.count(b"\x0c"),
            _NEAR + min(11, row.count(b"\0") + row.count(b"\3")),
            _EXPOSED + 6 * min(4, exposed) + 3 * (not self.exits[side][cell]),
        )

    def relations(self, side: int, cell: int) -> list[int]:
        """The weight of a snowman on this cell against a rival on each cell."""
        routes, back, exits = self.routes[side], self.routes[1 - side], self.exits[1 - side]
        first = _PAIR + 15 * self.exits[side][cell]
        row = [first + 15 * routes[16 * cell + to] + back[16 * to + cell] + exits[to] for to in range(16)]
        row[cell] += 225
        return row

    def judge(self, position: "Position", used: "list[int] | None" = None) -> int:
        """How good a position is for the side that has just moved, in 64ths of its log odds of winning.

        Training passes `used`, to learn which weights beyond the layout's counted.
        """
        self.work += 1
        other, (w, x, y, z), their_coins, their_clock, (a, b, c, d), coins, clock, barred = position
        side = 1 - other
        size = (a & 3) + (b & 3) + (c & 3) + (d & 3)
        their_size = (w & 3) + (x & 3) + (y & 3) + (z & 3)
        if not size or not their_size:
            return WIN if size else -WIN
        table = self.worth[side]
        total = table[a] + table[b] + table[c] + table[d]
        table = self.worth[other]
        total -= table[w] + table[x] + table[y] + table[z]
        heads = (a & 3 == 1) << (a >> 2) | (b & 3 == 1) << (b >> 2)
        heads |= (c & 3 == 1) << (c >> 2) | (d & 3 == 1) << (d >> 2)
        a, b, c, d = a >> 2, b >> 2, c >> 2, d >> 2
        w, x, y, z = w >> 2, x >> 2, y >> 2, z >> 2
        pairs = self.pairs[side]
        for row in (17 * a, 17 * b, 17 * c, 17 * d):
            total += pairs[row + w] + pairs[row + x] + pairs[row + y] + pairs[row + z]

        exposed = (1 << a | 1 << b | 1 << c | 1 << d) & ~barred
        table = self.free[other]
        their_mobile = (table[w] > 0) + (table[x] > 0) + (table[y] > 0) + (table[z] > 0)
        cells = (table[w] | table[x] | table[y] | table[z]) & exposed
        threats = cells and (3 if cells & cells - 1 else 2)
        kills = cells & heads and 2
        if their_coins and not kills:
            table = self.paid
            cells = (table[w] | table[x] | table[y] | table[z]) & exposed
            threats = threats or cells and 1
            kills = cells & heads and 1
        if their_clock == 3:
            if their_size == 1:
                return WIN - 1
            kills = 0
        if kills and size == 1:
            return 1 - WIN
        table = self.free[side]
        mobile = (table[a] > 0) + (table[b] > 0) + (table[c] > 0) + (table[d] > 0)
        cells = (table[a] | table[b] | table[c] | table[d]) & (1 << w | 1 << x | 1 << y | 1 << z)
        if cells:
            threats += 8 if cells & cells - 1 else 4

        indexes = (
            _SIZES + 13 * size + their_size,
            _PURSES + 7 * (coins if coins < 6 else 6) + (their_coins if their_coins < 6 else 6),
            _KILLS + 13 * kills + size,
            _MOBILE + 4 * mobile + (coins if coins < 3 else 3),
            _THEIR_MOBILE + 4 * their_mobile + (their_coins if their_coins < 3 else 3),
        )
        tempo = ((their_coins and 12) + threats) * 16 + 4 * clock + their_clock
        if used is not None:
            used += indexes + (TEMPO + (coins and TEMPO_WEIGHTS) + tempo,)
        total += self.tables[3 if coins else 2][tempo]
        weights = self.tables[1]
        for index in indexes:
            total += weights[index]
        return total + (self.tables[0][_COIN] - 128) * (coins - their_coins) - 22 * 128

    def turns(self, position: "Position") -> "Iterator[Position]":
        """The positions after each turn worth a look, attacks first.

        Left out are hold-ups, a melt by choice, a paid quiet move by a snowman that has a free one, and a
        field that leaves another tile as easy to attack.
        """
        side, team, coins, clock, theirs, their_coins, their_clock, barred = position
        other = 1 - side
        free, paid, table = self.free[side], self.paid, self.free[other]
        w, x, y, z = theirs
        w, x, y, z = w >> 2, x >> 2, y >> 2, z >> 2
        prey = 1 << w | 1 << x | 1 << y | 1 << z
        danger = table[w] | table[x] | table[y] | table[z]
        far_danger = their_coins and paid[w] | paid[x] | paid[y] | paid[z]
        moved = None
        # Free attacks, free quiet moves, paid attacks, paid quiet moves.
        for kind in range(0 if clock == 3 else 4 if coins else 2):
            left = coins - (kind >> 1)
            wanted = (~prey if kind & 1 else prey) & ~barred
            for place in range(4):
                snowman = team[place]
                cells = free[snowman >> 2]
                if kind > 1:
                    cells = 0 if kind & 1 and cells else paid[snowman >> 2] & ~cells
                cells &= wanted
                while cells:
                    cell = CELL_OF_BIT[(cells & -cells) % 19]
                    cells &= cells - 1
                    moved = team[:place] + (4 * cell + (snowman & 3),) + team[place + 1 :]
                    field = 0
                    if left:
                        a, b, c, d = moved
                        field = 1 << (a >> 2) | 1 << (b >> 2) | 1 << (c >> 2) | 1 << (d >> 2)
                        field = field & danger or field & far_danger
                        if field & field - 1:
                            field = 0
                    if kind & 1:
                        yield other, theirs, their_coins, their_clock, moved, left, clock + 1, 0
                        if field:
                            yield other, theirs, their_coins, their_clock, moved, left - 1, clock + 1, field
                        continue
                    for victim in range(4):
                        if theirs[victim] >> 2 == cell:
                            hit = _melted(theirs, victim)
                            yield other, hit, their_coins, their_clock, moved, left, 0, 0
                            if field:
                                yield other, hit, their_coins, their_clock, moved, left - 1, 0, field
        if not moved:
            for place in range(4):
                if team[place] != GONE:
                    yield (
                        other,
                        theirs,
                        their_coins,
                        their_clock,
                        _melted(team, place),
                        coins,
                        clock + 1 & 3,
                        0,
                    )


def _melted(team: "Team", place: int) -> "Team":
    snowman = team[place]
    return team[:place] + (snowman - 1 if snowman & 2 else GONE,) + team[place + 1 :]


def position_of(state: "Meltdown", side: int, seat: int, rival: int) -> "Position":
    """The position with `seat` to move, as that side, under the fields that will still stand by then."""
    barred = 0
    for other in range(state.seats):
        if (other - state.mover) % state.seats > (seat - state.mover) % state.seats:
            barred |= 1 << state.fields[other] & 0xFFFF
    team = tuple([snowman or GONE for snowman in state.snowmen])
    coins, clocks = state.coins, state.clocks
    mine, theirs = team[4 * seat : 4 * seat + 4], team[4 * rival : 4 * rival + 4]
    return side, mine, coins[seat], clocks[seat], theirs, coins[rival], clocks[rival], barred
