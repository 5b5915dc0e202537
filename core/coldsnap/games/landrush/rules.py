"""Landrush's rules.

A square is `9 * row + column`, so a1 is 0 and h12 is 106. The ninth column and a thirteenth row stay
empty, which lets any square read its four neighbours unchecked (a negative index lands in that row).
A tile is `4 * (row // 2) + column // 2`. Sizes are 1 (small), 2 (medium) and 3 (large).

Steps, which saves hold:

    0                                              pass
    4 * square + size                              place a pyramid, in the opening too
    512 + tile                                     a coin
    1024 + 64 * smalls + 8 * mediums + larges      the replacements after a take-over
"""

from coldsnap import const
from coldsnap.game import CHANCE, OVER, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from coldsnap.game import Events

SMALL = const(1)
MEDIUM = const(2)
LARGE = const(3)

ROW = const(9)
BOARD_BYTES = const(117)
TILES = const(24)
SQUARES = bytes(square for square in range(12 * ROW) if square % ROW < 8)
PLAY_OUT_BONUS = const(5)

PASS = const(0)
COIN = const(512)
SWAP = const(1024)

# Phases.
OPENING = const(0)
DRAWING = const(1)
PLACING = const(2)
SWAPPING = const(3)

# Events.
DREW = const(0)  # seat, tile
PLACED = const(1)  # seat, square, size
LOST = const(2)  # seat, square, size: the pyramid goes back to that seat's stash
REPLACED = const(3)  # seat, square, size
PASSED = const(4)  # seat
PLAYED_OUT = const(5)  # seat
BLOCKED = const(6)  # nobody has a legal square

# Why a square is closed to a seat.
OCCUPIED = const(1)
TOO_SHORT = const(2)
TOO_FEW = const(3)


def tile_squares(tile: int) -> tuple[int, int, int, int]:
    corner = (tile >> 2) * 2 * ROW + (tile & 3) * 2
    return corner, corner + 1, corner + ROW, corner + ROW + 1


def swap_sizes(step: int) -> list[int]:
    """The pyramids that a swap lays, smallest first."""
    return [SMALL] * (step >> 6 & 7) + [MEDIUM] * (step >> 3 & 7) + [LARGE] * (step & 7)


def tract_score(smalls: int, mediums: int, larges: int) -> int:
    length = smalls + mediums + larges
    if length < (4 if larges else 3 if mediums else 2):
        return 0
    uniform = 1 if smalls == length else 3 if mediums == length else 4 if larges == length else 0
    return smalls + 2 * mediums + 3 * larges + uniform


class Landrush(State):
    most_copies = 3  # replay is cheap, and thinking needs the room

    def __init__(self, seats: int, tract_bonus: int, board: bytearray, stashes: bytearray) -> None:
        self.seats = seats
        self.tract_bonus = tract_bonus
        self.board = board  # 0 for an empty square, else 4 * seat + size
        self.stashes = stashes  # each seat's total at 4 * seat, then its smalls, mediums and larges
        self.turn = 0
        self.mover = 0  # whose turn it is, also while the coin is drawn
        self.phase = OPENING
        self.tile = 0  # the last one drawn
        self.vacated = b""  # the squares that a swap will fill, rising

    def copy(self) -> "Landrush":
        twin = Landrush(self.seats, self.tract_bonus, bytearray(self.board), bytearray(self.stashes))
        twin.turn = self.turn
        twin.mover = self.mover
        twin.phase = self.phase
        twin.tile = self.tile
        twin.vacated = self.vacated
        return twin

    def legal(self) -> list[int]:
        seat = self.turn
        if seat < 0:
            return list(range(COIN, COIN + TILES)) if seat == CHANCE else []
        if self.phase == OPENING:
            return self._openings()
        if self.phase == SWAPPING:
            return self._swaps()
        stashes = self.stashes
        steps = []
        for square in tile_squares(self.tile):
            if not self.refusal(square, seat):
                for size in (SMALL, MEDIUM, LARGE):
                    if stashes[4 * seat + size]:
                        steps.append(4 * square + size)
        return steps or [PASS]

    def refusal(self, square: int, seat: int) -> int:
        """Why `seat` cannot play on a square, whatever the coin says, or 0 if it can."""
        board = self.board
        if board[square]:
            return OCCUPIED
        friend = rival = False
        for piece in (board[square - ROW], board[square - 1], board[square + 1], board[square + ROW]):
            if piece:
                if piece >> 2 == seat:
                    friend = True
                else:
                    rival = True
        if not rival:
            return 0
        if not friend:
            return TOO_SHORT
        length, longest, taken = self.contest(square, seat)
        if length <= longest:
            return TOO_SHORT
        return TOO_FEW if len(taken) >= self.stashes[4 * seat] else 0

    def contest(self, square: int, seat: int) -> tuple[int, int, list[int]]:
        """If `seat` played here: its new tract's length, the longest rival's, and all the rivals' squares."""
        board = self.board
        longest = 0
        taken: list[int] = []
        for beside in (square - ROW, square - 1, square + 1, square + ROW):
            if board[beside] and board[beside] >> 2 != seat and beside not in taken:
                tract = self.tract(beside, board[beside] >> 2)
                longest = max(longest, len(tract))
                taken += tract
        return len(self.tract(square, seat)), longest, taken

    def tract(self, square: int, seat: int) -> list[int]:
        """A square, and every pyramid of `seat`'s that is joined to it."""
        board = self.board
        tract = [square]
        for square in tract:
            for beside in (square - ROW, square - 1, square + 1, square + ROW):
                piece = board[beside]
                if piece and piece >> 2 == seat and beside not in tract:
                    tract.append(beside)
        return tract

    def tracts(self, seat: int = -1) -> list[list[int]]:
        """A seat's tracts, or everyone's. Rivals' tracts never touch."""
        unseen = bytearray(self.board)
        found = []
        for square in SQUARES:
            piece = unseen[square]
            if piece and (seat < 0 or piece >> 2 == seat):
                tract = self.tract(square, piece >> 2)
                for member in tract:
                    unseen[member] = 0
                found.append(tract)
        return found

    def worth(self, tract: "Sequence[int]") -> int:
        """What the pyramids on these squares score as a tract."""
        counts = [0, 0, 0, 0]
        for square in tract:
            counts[self.board[square] & 3] += 1
        return tract_score(counts[SMALL], counts[MEDIUM], counts[LARGE])

    def score(self, seat: int) -> int:
        tracts = self.tracts(seat)
        score = sum([self.worth(tract) for tract in tracts if len(tract) > 1])
        if score and len(tracts) == 1:
            score += self.tract_bonus
        return score if self.stashes[4 * seat] else score + PLAY_OUT_BONUS

    def scores(self) -> list[int]:
        return [self.score(seat) for seat in range(self.seats)]

    def apply(self, step: int, events: "Events | None" = None) -> None:
        seat = self.mover
        if self.phase == DRAWING:
            self.tile = step - COIN
            self.phase = PLACING
            self.turn = seat
            if events is not None:
                events.append((DREW, seat, self.tile))
            return
        if step >= SWAP:
            for square, size in zip(self.vacated, swap_sizes(step)):
                self._lay(square, size, REPLACED, events)
            self.vacated = b""
        elif step:
            self._lay(step >> 2, step & 3, PLACED, events)
            if self.phase == OPENING and seat + 1 < self.seats:
                self.turn = self.mover = seat + 1
                return
            if self._take_over(step >> 2, events):
                self.phase = SWAPPING
                return
        elif events is not None:
            events.append((PASSED, seat))
        self.phase = DRAWING
        self.turn = OVER
        if not self.stashes[4 * seat]:
            if events is not None:
                events.append((PLAYED_OUT, seat))
        elif self.seats > 2 and self._blocked():  # two seats have too few pyramids to block the board
            if events is not None:
                events.append((BLOCKED,))
        else:
            self.turn = CHANCE
            self.mover = (seat + 1) % self.seats

    def _openings(self) -> list[int]:
        closed = bytearray(BOARD_BYTES)
        for square in SQUARES:
            if self.board[square]:
                for middle in (square - ROW, square, square + ROW):
                    closed[middle - 1] = closed[middle] = closed[middle + 1] = 1
        return [4 * square + MEDIUM for square in SQUARES if not closed[square]]

    def _swaps(self) -> list[int]:
        count = len(self.vacated)
        stashes, first = self.stashes, 4 * self.mover
        return [
            SWAP + 64 * smalls + 8 * mediums + count - smalls - mediums
            for smalls in range(stashes[first + SMALL] + 1)
            for mediums in range(stashes[first + MEDIUM] + 1)
            if 0 <= count - smalls - mediums <= stashes[first + LARGE]
        ]

    def _lay(self, square: int, size: int, event: int, events: "Events | None") -> None:
        first = 4 * self.mover
        self.board[square] = first + size
        self.stashes[first] -= 1
        self.stashes[first + size] -= 1
        if events is not None:
            events.append((event, self.mover, square, size))

    def _take_over(self, square: int, events: "Events | None") -> bool:
        """Send home every rival's tract that touches a square. Returns whether there was one."""
        board, stashes, seat = self.board, self.stashes, self.mover
        vacated = []
        for beside in (square - ROW, square - 1, square + 1, square + ROW):
            if board[beside] and board[beside] >> 2 != seat:
                rival = board[beside] >> 2
                for member in self.tract(beside, rival):
                    if events is not None:
                        events.append((LOST, rival, member, board[member] & 3))
                    stashes[4 * rival] += 1
                    stashes[board[member]] += 1
                    board[member] = 0
                    vacated.append(member)
        if not vacated:
            return False
        self.vacated = bytes(sorted(vacated))
        return True

    def _blocked(self) -> bool:
        # A square that touches at most one seat is open to somebody. One is nearly always found at once,
        # which keeps replay cheap.
        board = self.board
        for square in SQUARES:
            if not board[square]:
                owner = -1
                for piece in (board[square - ROW], board[square - 1], board[square + 1], board[square + ROW]):
                    if piece:
                        if 0 <= owner != piece >> 2:
                            break
                        owner = piece >> 2
                else:
                    return False
        # Only take-overs are left, and they need two pyramids.
        for seat in range(self.seats):
            if self.stashes[4 * seat] > 1 and not all(self.refusal(square, seat) for square in SQUARES):
                return False
        return True


def start(seats: int, options: dict[str, str]) -> Landrush:
    each = 5 if seats < 4 else 4
    stashes = bytearray(bytes((3 * each, each, each, each)) * seats)
    return Landrush(seats, int(options["tract-bonus"]), bytearray(BOARD_BYTES), stashes)
