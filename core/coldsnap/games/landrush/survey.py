"""Counts what each seat holds in a position, and what each of the 24 tiles would let it do."""

from array import array

from coldsnap import const
from coldsnap.games.landrush.rules import (
    BOARD_BYTES,
    PLAY_OUT_BONUS,
    SQUARES,
    TILES,
    Landrush,
    tile_squares,
    tract_score,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_ROW = const(9)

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


class Survey:
    """Surveys positions between turns, for the seat `judge`. Give it each tract by `add`, and then `run` it.

    `counts` has each seat's features. `settled` is how many tiles let the next seat end the game by
    winning, or force it to end it, and `sixtieths` is what `judge` wins from those, in sixtieths of a win.
    """

    def __init__(self, judge: int) -> None:
        self.judge = judge
        # Tracts are numbered from 1. A column for each figure takes less heap than an object for each tract.
        self.last = 0
        self.numbers = bytearray(BOARD_BYTES)  # by square
        self._members = bytearray(_MOST_TRACTS)  # one of its squares
        self._pieces = bytearray(_MOST_TRACTS)  # 8 * points, and a bit for each size in it
        self._worths = bytearray(_MOST_TRACTS)
        self._kinds = bytearray(_MOST_TRACTS)
        self._lengths = bytearray(_MOST_TRACTS)
        self._marks = array("H", bytes(2 * BOARD_BYTES))

    def add(self, board: bytearray, squares: list[int]) -> None:
        """Any earlier tract on these squares is passed over from now on."""
        self.last = number = self.last + 1
        counts = [0, 0, 0, 0]
        for square in squares:
            counts[board[square] & 3] += 1
            self.numbers[square] = number
        _, smalls, mediums, larges = counts
        self._members[number] = squares[0]
        self._pieces[number] = (smalls + 2 * mediums + 3 * larges) << 3 | (
            (smalls > 0) + 2 * (mediums > 0) + 4 * (larges > 0)
        )
        self._worths[number] = tract_score(smalls, mediums, larges)
        self._kinds[number] = tract_kind(smalls, mediums, larges)
        self._lengths[number] = len(squares)

    def run(self, state: Landrush) -> "Generator[None, None, None]":
        self._state = state
        self.counts = [_stash_counts(state.stashes, 4 * seat) for seat in range(state.seats)]
        self.settled = self.sixtieths = 0
        for square in SQUARES:
            self._marks[square] = 0
        yield
        self._count_tracts()
        for tile in range(TILES):
            yield
            self._count_tile(tile)

    def inputs(self, rival: int) -> bytearray:
        """For the network: the judge's counts, a rival's, and flags for the leads in race and score."""
        own, theirs = self.counts[self.judge], self.counts[rival]
        leads = bytearray(9 + 21)
        leads[4 + min(max(theirs[_STASH] - own[_STASH], -4), 4)] = 1
        leads[19 + min(max(own[_SCORE] - theirs[_SCORE], -10), 10)] = 1
        return own + theirs + leads

    def _count_tracts(self) -> None:
        board, marks = self._state.board, self._marks
        for square in SQUARES:
            if board[square]:
                tract, seat = self.numbers[square], board[square] >> 2
                if self._members[tract] == square:
                    self.counts[seat][_SCORE] += self._worths[tract]
                    self.counts[seat][_TRACTS + self._kinds[tract]] += 1
                mark = (1 if self._lengths[tract] == 1 else 32) << seat
                for beside in (square - _ROW, square - 1, square + 1, square + _ROW):
                    if not board[beside] and 0 <= beside < 12 * _ROW and beside % _ROW < 8:
                        marks[beside] |= mark

    def _count_tile(self, tile: int) -> None:
        state, marks, numbers = self._state, self._marks, self.numbers
        board = state.board
        # For each seat: its flags, its best swing plus one (0 if no tract can grow), take and spoils.
        chances = [0] * (4 * state.seats)
        self._ending = 0
        free = -1  # the marks around the squares that touch nothing, if there are any
        for square in tile_squares(tile):
            if not board[square]:
                near = marks[square - _ROW] | marks[square - 1] | marks[square + 1] | marks[square + _ROW]
                if not marks[square]:
                    free = near if free < 0 else free | near
                    continue
                touching = []
                for beside in (square - _ROW, square - 1, square + 1, square + _ROW):
                    if board[beside] and numbers[beside] not in touching:
                        touching.append(numbers[beside])
                for seat in range(state.seats):
                    if marks[square] & _EITHER << seat:
                        self._try(seat, touching, near, chances)
        for seat, counts in enumerate(self.counts):
            flags, swing = chances[4 * seat], chances[4 * seat + 1]
            if swing:
                counts[_SWINGS + _SWING_BANDS[swing - 1]] += 1
                if taken := chances[4 * seat + 2]:
                    counts[_TAKES + min(taken, 3) - 1] += 1
                    counts[_SPOILS] = min(counts[_SPOILS] + chances[4 * seat + 3], 255)
            elif free < 0:
                counts[_CLOSED] += 1
            if free >= 0:
                if free & _EITHER << seat:
                    flags |= _BRIDGES
                if counts[_STASH] == 1:
                    flags |= _FINISHES
                    self._play_out(seat, [], 0)
            while flags:
                lowest = flags & -flags
                counts[_GROWS + _BIT_OF[lowest % 19]] += 1
                flags ^= lowest
        if self._ending >> 6 > (0 if state.stashes[4 * state.mover] == 1 else 60):
            self.settled += 1
            self.sixtieths += 60 - (self._ending & 63)

    def _try(self, seat: int, touching: list[int], near: int, chances: list[int]) -> None:
        """Note what `seat` could do on a square that touches these tracts."""
        length = points = sizes = worth = flags = longest = taken = lost = 0
        board, stashes, first = self._state.board, self._state.stashes, 4 * seat
        for tract in touching:
            if board[self._members[tract]] >> 2 == seat:
                flags |= 1 << self._kinds[tract] | (_JOINS if length else 0)
                length += self._lengths[tract]
                points += self._pieces[tract] >> 3
                sizes |= self._pieces[tract] & 7
                worth += self._worths[tract]
            else:
                taken += self._lengths[tract]
                lost += self._worths[tract]
                longest = max(longest, self._lengths[tract])
        if length < longest or taken >= stashes[first]:
            if length + 1 == longest:
                chances[first] |= _ONE_SHORT
            return
        gain = _best_worth(length, points, sizes, taken + 1, stashes, first) - worth
        swing = min(max(gain + lost, 0), _MOST_SWING)
        if swing >= chances[first + 1]:
            chances[first + 1] = swing + 1
        if taken:
            chances[first + 2] = max(chances[first + 2], taken)
            chances[first + 3] = max(chances[first + 3], swing)
        near &= ~(_EITHER << seat)
        if near & _LONE:
            flags |= _STALKS
        if near & _LONGER:
            flags |= _STRAYS
        if taken + 1 == stashes[first]:
            flags |= _FINISHES
            self._play_out(seat, touching, gain)
        chances[first] |= flags

    def _play_out(self, mover: int, touching: list[int], gain: int) -> None:
        """Note how the game ends if the next seat lays its last pyramids beside these tracts."""
        state = self._state
        if mover != state.mover:
            return
        scores = [counts[_SCORE] for counts in self.counts]
        held = [sum(counts[_TRACTS:_GROWS]) for counts in self.counts]
        scores[mover] += gain
        held[mover] += 1
        for tract in touching:
            seat = state.board[self._members[tract]] >> 2
            held[seat] -= 1
            if seat != mover:
                scores[seat] -= self._worths[tract]
        for seat in range(state.seats):
            if held[seat] == 1 and scores[seat]:
                scores[seat] += state.tract_bonus
        scores[mover] += PLAY_OUT_BONUS
        best = max(scores)
        part = 60 // scores.count(best)
        # The mover wants most for itself, and then least for the judge.
        ending = 64 * (1 + part * (scores[mover] == best)) + 60 - part * (scores[self.judge] == best)
        self._ending = max(self._ending, ending)


def _stash_counts(stashes: bytearray, first: int) -> bytearray:
    counts = bytearray(_SEAT_FEATURES)
    counts[_STASH:_LAST_FEW] = stashes[first : first + 4]
    if counts[_STASH] < 8:
        counts[_LAST_FEW + counts[_STASH] - 1] = 1
    for size in range(3):
        if counts[_STASH + size + 1] < 2:
            counts[_SCARCE + 2 * size + counts[_STASH + size + 1]] = 1
    return counts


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
