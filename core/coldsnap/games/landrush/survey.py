"""Counts what each seat holds in a position, and what each of the 24 tiles would let it do."""

from array import array

from coldsnap import const
from coldsnap.games.landrush.rules import BOARD_BYTES, PLAY_OUT_BONUS, SQUARES, TILES, Landrush, tract_score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_ROW = const(9)
_OFF_BOARD = const(24)
_TILE_OF = bytes(
    square // 18 * 4 + square % _ROW // 2 if square % _ROW < 8 and square < 108 else _OFF_BOARD
    for square in range(BOARD_BYTES)
)

# Where each count stands in a seat's features. The trainer's features.py says what each one means.
_STASH = const(0)
_LAST_FEW = const(4)
_SCARCE = const(11)
_SCORE = const(17)
_TRACTS = const(18)
_GROWS = const(30)
_CLOSED = const(48)
_SWINGS = const(49)
_TAKES = const(56)
_SPOILS = const(59)
_SEAT_FEATURES = const(60)
_MOST_SWING = const(15)
_SWING_BANDS = b"\0\1\1\2\3\3\4\4\4\5\5\5\6\6\6\6"

_MOST_TRACTS = const(62)

# A seat's flags for a tile. The low bits are the kinds of tract that it can grow, in the features' order.
_JOINS = const(1 << 12)
_ONE_SHORT = const(1 << 13)
_STALKS = const(1 << 14)
_STRAYS = const(1 << 15)
_BRIDGES = const(1 << 16)
_FINISHES = const(1 << 17)

# The 18 flags leave 18 different remainders from 19, which finds a flag's bit without a loop.
_BIT_OF = b"\x00\x00\x01\x0d\x02\x10\x0e\x06\x03\x08\x11\x0c\x0f\x05\x07\x0b\x04\x0a\x09"

# A square's marks: bit `seat` if it is beside that seat's lone pyramid, and five bits up for a longer tract.
_LONE = const(31)
_LONGER = const(31 << 5)
_EITHER = const(33)


def tract_kind(smalls: int, mediums: int, larges: int) -> int:
    """Smalls are 0-1, mediums 2-4 and larges 5-8, by length until they score. Mixed tracts are 9-11."""
    length = smalls + mediums + larges
    if smalls == length:
        return 1 if length > 1 else 0
    if mediums == length:
        return 1 + min(length, 3)
    if larges == length:
        return 4 + min(length, 4)
    return 9 if length == 2 else 10 if length == 3 and larges else 11


class Tracts:
    """The tracts of a position, numbered from 1. A column for each figure spares the heap."""

    def __init__(self) -> None:
        self.count = 0
        self.numbers = bytearray(BOARD_BYTES)  # by square
        self.members = bytearray(_MOST_TRACTS)  # one of its squares
        self.owners = bytearray(_MOST_TRACTS)
        self.lengths = bytearray(_MOST_TRACTS)
        self.points = bytearray(_MOST_TRACTS)
        self.sizes = bytearray(_MOST_TRACTS)  # a bit for each
        self.worths = bytearray(_MOST_TRACTS)
        self.kinds = bytearray(_MOST_TRACTS)

    def add(self, board: bytearray, squares: list[int]) -> None:
        """Any earlier tract on these squares is passed over from now on."""
        self.count = number = self.count + 1
        counts = [0, 0, 0, 0]
        for square in squares:
            counts[board[square] & 3] += 1
            self.numbers[square] = number
        _, smalls, mediums, larges = counts
        self.members[number] = squares[0]
        self.owners[number] = board[squares[0]] >> 2
        self.lengths[number] = len(squares)
        self.points[number] = smalls + 2 * mediums + 3 * larges
        self.sizes[number] = (smalls > 0) + 2 * (mediums > 0) + 4 * (larges > 0)
        self.worths[number] = tract_score(smalls, mediums, larges)
        self.kinds[number] = tract_kind(smalls, mediums, larges)


class Survey:
    """A position between turns. `run` fills it in.

    `counts` has each seat's features. `settled` is how many tiles let the next seat end the game
    by winning, or force it to end it, and `sixtieths` is what `judge` wins from those, in sixtieths of a win.
    """

    def __init__(self, state: Landrush, tracts: Tracts, judge: int) -> None:
        self.state = state
        self.tracts = tracts
        self.judge = judge
        self.counts = [bytearray(_SEAT_FEATURES) for _ in range(state.seats)]
        self.settled = self.sixtieths = 0
        self._flags = [array("i", bytes(4 * TILES)) for _ in range(state.seats)]  # by seat, then tile
        # These are by 24 * seat + tile. A swing is stored plus one, so that 0 means no tract can grow.
        self._swings = bytearray(TILES * state.seats)
        self._takes = bytearray(TILES * state.seats)
        self._spoils = bytearray(TILES * state.seats)
        self._endings = bytearray(TILES)  # the next seat's best part of a win by playing out, and the judge's
        self._judged = bytearray(TILES)

    def run(self) -> "Generator[None, None, None]":
        state, board, tracts = self.state, self.state.board, self.tracts
        numbers, owners = tracts.numbers, tracts.owners
        marks = array("H", bytes(2 * BOARD_BYTES))
        for square in SQUARES:
            if number := numbers[square]:
                if tracts.members[number] == square:
                    counts = self.counts[owners[number]]
                    counts[_SCORE] += tracts.worths[number]
                    counts[_TRACTS + tracts.kinds[number]] += 1
                mark = (1 if tracts.lengths[number] == 1 else 32) << owners[number]
                for beside in (square - _ROW, square - 1, square + 1, square + _ROW):
                    if not board[beside] and _TILE_OF[beside] != _OFF_BOARD:
                        marks[beside] |= mark
            if square % 27 == 25:  # every third row
                yield
        free = [-1] * TILES  # the marks around a tile's squares that touch nothing, or -1 if it has none
        for square in SQUARES:
            if not board[square]:
                near = marks[square - _ROW] | marks[square - 1] | marks[square + 1] | marks[square + _ROW]
                tile = _TILE_OF[square]
                if marks[square]:
                    touching = []
                    for beside in (square - _ROW, square - 1, square + 1, square + _ROW):
                        if board[beside] and numbers[beside] not in touching:
                            touching.append(numbers[beside])
                    tried = 0
                    for tract in touching:
                        if not tried >> owners[tract] & 1:
                            tried |= 1 << owners[tract]
                            self._try(owners[tract], tile, touching, near)
                    yield
                else:
                    free[tile] = near if free[tile] < 0 else free[tile] | near
        for seat in range(state.seats):
            self._count(seat, free)
            yield
        self._settle(free)

    def inputs(self, rival: int) -> bytearray:
        """For the network: the judge's counts, a rival's, and flags for the leads in race and score."""
        own, theirs = self.counts[self.judge], self.counts[rival]
        leads = bytearray(9 + 21)
        leads[4 + min(max(theirs[_STASH] - own[_STASH], -4), 4)] = 1
        leads[19 + min(max(own[_SCORE] - theirs[_SCORE], -10), 10)] = 1
        return own + theirs + leads

    def _try(self, seat: int, tile: int, touching: list[int], near: int) -> None:
        """Note what `seat` could do on a square that touches these tracts."""
        length = points = sizes = worth = flags = longest = taken = lost = joined = 0
        tracts = self.tracts
        for tract in touching:
            if tracts.owners[tract] == seat:
                length += tracts.lengths[tract]
                points += tracts.points[tract]
                sizes |= tracts.sizes[tract]
                worth += tracts.worths[tract]
                flags |= 1 << tracts.kinds[tract]
                joined += 1
            else:
                taken += tracts.lengths[tract]
                lost += tracts.worths[tract]
                longest = max(longest, tracts.lengths[tract])
        slot = TILES * seat + tile
        stashes = self.state.stashes
        if length < longest or taken >= stashes[4 * seat]:
            if length + 1 == longest:
                self._flags[seat][tile] |= _ONE_SHORT
            return
        gain = _best_worth(length, points, sizes, taken + 1, stashes, 4 * seat) - worth
        swing = min(max(gain + lost, 0), _MOST_SWING)
        if swing >= self._swings[slot]:
            self._swings[slot] = swing + 1
        if taken:
            self._takes[slot] = max(self._takes[slot], min(taken, 3))
            self._spoils[slot] = max(self._spoils[slot], swing)
        if joined > 1:
            flags |= _JOINS
        near &= ~(_EITHER << seat)
        if near & _LONE:
            flags |= _STALKS
        if near & _LONGER:
            flags |= _STRAYS
        if taken + 1 == stashes[4 * seat]:
            flags |= _FINISHES
            if seat == self.state.mover:
                self._play_out(tile, touching, gain)
        self._flags[seat][tile] |= flags

    def _play_out(self, tile: int, touching: list[int], gain: int) -> None:
        """Note how the game ends if the next seat lays its last pyramids beside these tracts."""
        mover, tracts = self.state.mover, self.tracts
        scores = [counts[_SCORE] for counts in self.counts]
        held = [sum(counts[_TRACTS:_GROWS]) for counts in self.counts]
        scores[mover] += gain
        held[mover] += 1
        for tract in touching:
            held[tracts.owners[tract]] -= 1
            if tracts.owners[tract] != mover:
                scores[tracts.owners[tract]] -= tracts.worths[tract]
        for seat in range(len(scores)):
            if held[seat] == 1 and scores[seat]:
                scores[seat] += self.state.tract_bonus
        scores[mover] += PLAY_OUT_BONUS
        best = max(scores)
        part = 60 // scores.count(best)
        ending = 1 + (part if scores[mover] == best else 0)
        judged = part if scores[self.judge] == best else 0
        if (ending, -judged) > (self._endings[tile], -self._judged[tile]):
            self._endings[tile] = ending
            self._judged[tile] = judged

    def _count(self, seat: int, free: list[int]) -> None:
        counts, stash = self.counts[seat], self.state.stashes[4 * seat : 4 * seat + 4]
        counts[_STASH:_LAST_FEW] = stash
        if stash[0] < 8:
            counts[_LAST_FEW + stash[0] - 1] = 1
        for size in range(3):
            if stash[size + 1] < 2:
                counts[_SCARCE + 2 * size + stash[size + 1]] = 1
        for tile in range(TILES):
            slot = TILES * seat + tile
            flags = self._flags[seat][tile]
            if self._swings[slot]:
                counts[_SWINGS + _SWING_BANDS[self._swings[slot] - 1]] += 1
                if self._takes[slot]:
                    counts[_TAKES + self._takes[slot] - 1] += 1
                    counts[_SPOILS] = min(counts[_SPOILS] + self._spoils[slot], 255)
            elif free[tile] < 0:
                counts[_CLOSED] += 1
            if free[tile] >= 0:
                if free[tile] & _EITHER << seat:
                    flags |= _BRIDGES
                if stash[0] == 1:
                    flags |= _FINISHES
            while flags:
                lowest = flags & -flags
                counts[_GROWS + _BIT_OF[lowest % 19]] += 1
                flags ^= lowest

    def _settle(self, free: list[int]) -> None:
        forced = self.state.stashes[4 * self.state.mover] == 1
        for tile in range(TILES):
            if forced and free[tile] >= 0:
                self._play_out(tile, [], 0)
            if self._endings[tile] > (0 if forced else 60):
                self.settled += 1
                self.sixtieths += self._judged[tile]


def _best_worth(length: int, points: int, sizes: int, laid: int, stashes: bytearray, first: int) -> int:
    """The most that a tract can score with `laid` more: the largest that it may hold, or all of one size."""
    length += laid
    best = 0
    if length > 3 or sizes < 2 or (length > 2 and sizes < 4):
        larges = min(stashes[first + 3], laid) if length > 3 else 0
        mediums = min(stashes[first + 2], laid - larges) if length > 2 else 0
        if laid - larges - mediums <= stashes[first + 1]:
            best = points + laid + mediums + 2 * larges
    size = b"\0\1\2\0\3\0\0\0"[sizes]
    if size and length > size and laid <= stashes[first + size]:
        return max(best, size * length + b"\0\1\3\4"[size])
    return best
