"""Many two-seat games at once, as numpy arrays. It is many times faster than the board's own code.

It plays with no bonus for one tract, which is seldom won. A test holds it to the rules and to `survey`.
"""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coldsnap.games.landrush.rules import (
    BOARD_BYTES,
    PLAY_OUT_BONUS,
    ROW,
    SQUARES,
    TILES,
    tile_squares,
    tract_score,
)
from coldsnap.games.landrush.survey import tract_kind
from coldsnap_tools.games.landrush import features as at

Bytes = NDArray[np.int8]
Indices = NDArray[np.intp]

# A position's planes. Each square holds the figures of the whole tract that it is in.
LABEL, OWNER, LENGTH, POINTS, SIZES, WORTH, KIND, SMALLS, MEDIUMS = range(9)
_PLANES = 9
ENDS = 5  # the fortune of a draw that ends the game
_WAYS = (-ROW, -1, 1, ROW)
_LABELS = np.arange(1, BOARD_BYTES + 1, dtype=np.int8)
_ON_BOARD = np.isin(np.arange(BOARD_BYTES), list(SQUARES))
_TILE_SQUARES = np.array([tile_squares(tile) for tile in range(TILES)])
_COUNTS = list(itertools.product(range(6), repeat=3))
_WORTHS = np.array([tract_score(*counts) for counts in _COUNTS]).reshape(6, 6, 6)
_KINDS = np.array([tract_kind(*counts) for counts in _COUNTS]).reshape(6, 6, 6)
_BANDS = np.frombuffer(at.SWING_BANDS, np.uint8)
# Every mix of each number of pyramids, padded with one that no stash holds.
_MIXES = np.array(
    [([mix for mix in _COUNTS if sum(mix) == count] + [(9, 9, 9)] * 27)[:27] for count in range(16)], np.int8
)


@dataclass
class Positions:
    """Positions after a turn. Seat 0 has just moved, and seat 1 draws next."""

    planes: Bytes  # plane, position, square; an owner is its seat + 1
    stashes: Bytes  # position, seat, size - 1

    @classmethod
    def empty(cls, count: int) -> "Positions":
        return cls(np.zeros((_PLANES, count, BOARD_BYTES), np.int8), np.full((count, 2, 3), 5, np.int8))

    def pick(self, indices: Indices) -> "Positions":
        return Positions(self.planes.take(indices, 1), self.stashes[indices])

    def after(self, parents: Indices, squares: Indices, mixes: Bytes) -> "Positions":
        """Seat 1 plays on each square, laying that mix in all, and becomes seat 0. An empty mix passes."""
        owners = self.planes[OWNER]
        turned = Positions(self.planes.copy(), self.stashes[:, ::-1])
        turned.planes[OWNER] = (owners >> 1) | (owners & 1) << 1
        planes, stashes = (child := turned.pick(parents)).planes, child.stashes
        rows = np.arange(len(parents))
        plays = mixes.any(1)
        counts = mixes.copy()
        stashes[:, 0] -= mixes
        joined = np.zeros(planes.shape[1:], bool)
        joined[rows, squares] = plays
        for way in _WAYS:
            beside = planes[:, rows, squares + way]
            fresh = plays & (beside[LABEL] > 0) & ~joined[rows, squares + way]
            larges = beside[LENGTH] - beside[SMALLS] - beside[MEDIUMS]
            held = np.stack([beside[SMALLS], beside[MEDIUMS], larges], 1)
            counts += held * (fresh & (beside[OWNER] == 1))[:, None]
            stashes[:, 1] += held * (fresh & (beside[OWNER] == 2))[:, None]
            joined[fresh] |= planes[LABEL, fresh] == beside[LABEL, fresh, None]
        smalls, mediums, larges = counts.T
        figures = [
            squares + 1,
            np.ones_like(smalls),
            smalls + mediums + larges,
            smalls + 2 * mediums + 3 * larges,
            (smalls > 0) + 2 * (mediums > 0) + 4 * (larges > 0),
            _WORTHS[smalls, mediums, larges],
            _KINDS[smalls, mediums, larges],
            smalls,
            mediums,
        ]
        members = np.flatnonzero(joined)
        planes.reshape(_PLANES, -1)[:, members] = np.array(figures, np.int8)[:, members // BOARD_BYTES]
        return child

    def turns(self, laid: Bytes, tiles: Indices) -> tuple[Indices, Indices, Bytes]:
        """The arguments of `after` for every turn open to seat 1, in order of position."""
        squares = _TILE_SQUARES[tiles]
        counts = np.take_along_axis(laid, squares, 1)
        mixes = _MIXES[counts]
        room = self.stashes[:, 1, None, None] - mixes
        possible = ((room[..., 0] | room[..., 1] | room[..., 2]) >= 0) & (counts > 0)[..., None]
        possible[:, 0, 0] |= ~counts.any(1)
        parents, corners, choices = np.nonzero(possible)
        return parents, squares[parents, corners], mixes[parents, corners, choices]


class Survey:
    """The network's inputs for each position, and what the next draw can settle."""

    laid: Bytes  # position, square: how many pyramids seat 1 would lay by playing there, or 0 if it cannot
    fortunes: Bytes  # tile, position: 0 to 4 as a draw is worse or better for seat 1, or ENDS
    settled: Indices  # how many tiles end the game
    half_wins: Indices  # what seat 0 gets from those

    def __init__(self, positions: Positions) -> None:
        planes = positions.planes
        self._count = count = planes.shape[1]
        self._stashes = positions.stashes
        self._counts = counts = np.zeros((2, at.SEAT_FEATURES, count), np.int16)
        self._empty = (planes[LABEL] == 0) & _ON_BOARD
        heads = np.flatnonzero(planes[LABEL] == _LABELS)
        owners, kinds, worths = (planes[plane].take(heads).astype(np.intp) for plane in (OWNER, KIND, WORTH))
        rows = heads // BOARD_BYTES
        counts[:, at.SCORE] = np.bincount((owners - 1) * count + rows, worths, 2 * count).reshape(2, -1)
        slots = ((owners - 1) * at.KINDS + kinds) * count + rows
        counts[:, at.TRACTS : at.GROWS] = np.bincount(slots, None, 2 * at.KINDS * count).reshape(2, -1, count)

        labels = _around(planes[LABEL])
        firsts = [  # whether each neighbour after the first is in a tract that no earlier one is in
            np.logical_and.reduce([labels[way] != other for other in labels[:way]]).view(np.int8)
            for way in (1, 2, 3)
        ]
        kind_bits = np.left_shift(np.int16(1), planes[KIND], dtype=np.int16)
        sides = [_Side(planes, kind_bits, seat, firsts, self._empty) for seat in (0, 1)]
        for seat in (0, 1):
            self._count_stash(seat)
            self._count_tiles(seat, sides[seat], sides[1 - seat])

        totals, scores = counts[:, at.STASH], counts[:, at.SCORE]
        self.stages = np.frombuffer(at.STAGES, np.uint8)[totals.min(0)]
        self.inputs = np.zeros((at.INPUTS, count), np.int16)
        self.inputs[: 2 * at.SEAT_FEATURES] = counts.reshape(-1, count)
        race = (totals[1] - totals[0]).clip(-at.MOST_RACE_LEAD, at.MOST_RACE_LEAD)
        lead = scores[0] - scores[1]
        self.inputs[at.RACE_LEAD + race, np.arange(count)] = 1
        self.inputs[at.SCORE_LEAD + lead.clip(-at.MOST_SCORE_LEAD, at.MOST_SCORE_LEAD), np.arange(count)] = 1
        self.over = totals[0] == 0
        self.settled = np.where(self.over, TILES, self.settled)
        self.half_wins = np.where(self.over, TILES * (np.sign(lead + PLAY_OUT_BONUS) + 1), self.half_wins)

    def _count_stash(self, seat: int) -> None:
        counts, sizes = self._counts[seat], self._stashes[:, seat].T
        counts[at.STASH] = sizes.sum(0)
        counts[at.STASH + 1 : at.LAST_FEW] = sizes
        counts[at.LAST_FEW : at.SCARCE] = counts[at.STASH] == np.arange(1, 8)[:, None]
        counts[at.SCARCE : at.SCORE : 2] = sizes == 0
        counts[at.SCARCE + 1 : at.SCORE : 2] = sizes == 1

    def _count_tiles(self, seat: int, own: "_Side", rival: "_Side") -> None:
        counts = self._counts[seat]
        stash = [np.repeat(row, BOARD_BYTES).reshape(-1, BOARD_BYTES) for row in self._stashes[:, seat].T]
        total = stash[0] + stash[1] + stash[2]
        laid = rival.length + 1
        legal = self._empty & (own.length >= rival.longest) & (laid <= total)
        touching = own.length > 0
        grows = legal & touching
        swing = _best_worth(own, laid, stash) - own.worth + rival.worth
        finishes = legal & (laid == total)

        grown = _by_tile(own.kinds * legal, np.bitwise_or)
        counts[at.GROWS : at.JOINS] = [(grown >> kind & 1).sum(0, np.int16) for kind in range(at.KINDS)]
        for feature, squares in (
            (at.JOINS, grows & (own.length > own.longest)),
            (at.ONE_SHORT, touching & (own.length + 1 == rival.longest)),
            (at.STALKS, grows & _near(rival.lone)),
            (at.STRAYS, grows & _near(rival.longest > 1)),
            (at.BRIDGES, legal & ~touching & _near(touching)),
            (at.FINISHES, finishes),
        ):
            counts[feature] = _by_tile(squares, np.logical_or).sum(0, np.int16)
        open_tiles = _by_tile(legal, np.logical_or)
        counts[at.CLOSED] = TILES - open_tiles.sum(0, np.int16)
        capped = swing.clip(0, at.MOST_SWING)
        bands = np.append(-1, _BANDS).astype(np.int8)[
            _by_tile((capped + 1) * grows.view(np.int8), np.maximum)
        ]
        counts[at.SWINGS : at.TAKES] = [
            (bands == band).sum(0, np.int16) for band in range(at.TAKES - at.SWINGS)
        ]
        taken = _by_tile(rival.length * legal.view(np.int8), np.maximum).clip(0, 3)
        counts[at.TAKES : at.SPOILS] = [(taken == number).sum(0, np.int16) for number in (1, 2, 3)]
        counts[at.SPOILS] = _by_tile(capped * (legal & (laid > 1)).view(np.int8), np.maximum).sum(0, np.int16)

        if seat == 1:
            self.laid = laid * legal.view(np.int8)
            behind = (self._counts[0, at.SCORE] - counts[at.SCORE] - PLAY_OUT_BONUS).astype(np.int8)[:, None]
            # 1 to 3 where seat 1 could play out and lose, tie or win.
            ending = (swing >= behind).view(np.int8) + (swing > behind).view(np.int8) + 1
            endings = _by_tile(ending * finishes.view(np.int8), np.maximum)
            settled = (endings == 3) | (endings > 0) & (counts[at.STASH] == 1)
            fortunes = np.where(taken > 0, 4, open_tiles.view(np.int8) + (bands >= 0) + (bands >= 2))
            self.fortunes = np.where(settled, ENDS, fortunes)
            self.settled = settled.sum(0)
            self.half_wins = ((3 - endings) * settled).sum(0)


class _Side:
    """For each empty square, the figures of one seat's tracts beside it."""

    def __init__(
        self,
        planes: Bytes,
        kind_bits: NDArray[np.int16],
        seat: int,
        firsts: list[Bytes],
        empty: NDArray[np.bool_],
    ) -> None:
        owned = (planes[OWNER] == seat + 1).view(np.int8)

        def total(values: list[Bytes]) -> Bytes:
            return values[0] + values[1] * firsts[0] + values[2] * firsts[1] + values[3] * firsts[2]

        lengths = _around(planes[LENGTH] * owned)
        self.length = total(lengths) * empty.view(np.int8)
        self.longest = np.maximum(np.maximum(*lengths[:2]), np.maximum(*lengths[2:])) * empty.view(np.int8)
        self.lone = _near(planes[LENGTH] * owned == 1) & empty
        self.points = total(_around(planes[POINTS] * owned))
        self.worth = total(_around(planes[WORTH] * owned))
        self.sizes = _near(planes[SIZES] * owned)
        self.kinds = _near(kind_bits * owned)


def _best_worth(own: _Side, laid: Bytes, stash: list[Bytes]) -> Bytes:
    """The most that the new tract can score: the largest pyramids that it may hold, or all of one size."""
    length = own.length + laid
    larges = np.minimum(stash[2], laid) * (length > 3).view(np.int8)
    mediums = np.minimum(stash[1], laid - larges) * (length > 2).view(np.int8)
    scores = (laid - larges - mediums <= stash[0]) & (length > 1)
    scores &= (length > 3) | (own.sizes < 2) | (length > 2) & (own.sizes < 4)
    best = (own.points + laid + mediums + 2 * larges) * scores.view(np.int8)
    for size, bonus in ((1, 1), (2, 3), (3, 4)):
        uniform = (own.sizes == 1 << size - 1) & (laid <= stash[size - 1]) & (length > size)
        best = np.maximum(best, (size * length + bonus) * uniform.view(np.int8))
    return best


def _around(plane: NDArray[Any]) -> list[NDArray[Any]]:
    """A plane moved by one square each way. The boards lie end to end, kept apart by their empty margins."""
    padded = np.zeros(plane.size + 2 * ROW, plane.dtype)
    padded[ROW:-ROW] = plane.ravel()
    return [padded[ROW + way : ROW + way + plane.size].reshape(plane.shape) for way in _WAYS]


def _near(plane: NDArray[Any]) -> NDArray[Any]:
    above, left, right, below = _around(plane)
    return above | left | right | below


def _by_tile(plane: NDArray[Any], merge: np.ufunc) -> NDArray[Any]:
    """A plane merged to one value a tile: tile, position."""
    flat = plane.ravel()
    merged = np.empty_like(flat)
    pairs = merge(flat[:-1], flat[1:])
    merge(pairs[:-ROW], pairs[ROW:], out=merged[: -ROW - 1])
    return merged.reshape(plane.shape).T[_TILE_SQUARES[:, 0]]
