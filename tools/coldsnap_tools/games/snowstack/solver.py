"""Exact dynamic programming for one Snowstack sheet, in many settings at once.

Seats share only the doubles, so a sheet can be solved alone: for the most points expected, with a bonus
for filling it. Sheets whose columns differ only in order are the same, which leaves 3,156.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from coldsnap.games.snowstack import rules
from coldsnap.games.snowstack.rules import BASE, DOUBLES, EMPTY, HEAD, HEIGHTS

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Sheet = tuple[tuple[int, ...], bool]  # the columns as player.kinds gives them, and whether it can be filled

# What a full sheet is worth beyond its points. It wins outright, but mostly in games that were won anyway.
FULL_SHEET_BONUS = 2.5
BLANK: Sheet = (tuple(height + 3 for height in HEIGHTS), True)
FULL: Sheet = ((0,) * 6, True)
_MOST_KINDS = 5  # the different columns that one part can fit
_PAIRS = [(one, other) for one in range(6) for other in range(one, 6)]


@dataclass(frozen=True)
class Setting:
    seats: int
    grid: str
    by_snowballs: bool

    def gains(self) -> list[int]:
        state = rules.Snowstack(self.seats, self.grid, self.by_snowballs)
        return [state.gain(part) for part in range(6)]

    def rolls(self) -> list[tuple[int, int, bool]]:
        """The 36 rolls: the two parts offered, rising, and whether it is a double."""
        dice = [(one, other) for one in range(1, 7) for other in range(1, 7)]
        parts = [(rules.part_at(self.grid, *roll), rules.part_at(self.grid, *roll[::-1])) for roll in dice]
        return [(min(pair), max(pair), one == other) for pair, (one, other) in zip(parts, dice)]


def _after(sheet: Sheet, part: int) -> list[Sheet]:
    columns, fillable = sheet
    sheets = []
    for kind in sorted(set(columns)):
        if rules.fits(part, min(kind, EMPTY)):
            rest = list(columns)
            rest[rest.index(kind)] = kind - 4 if part == BASE else 0 if part == HEAD else kind - part
            sheets.append((tuple(sorted(rest)), fillable and (part != HEAD or kind == 1)))
    return sheets


class Sheets:
    """Every sheet, numbered from the blank one, and where each part can take it."""

    def __init__(self) -> None:
        self.all = [BLANK]
        self.number = {BLANK: 0}
        rows = []
        for sheet in self.all:
            for part in range(6):
                row = _after(sheet, part)
                for found in row:
                    if found not in self.number:
                        self.number[found] = len(self.all)
                        self.all.append(found)
                rows.append([self.number[found] for found in row] + [-1] * (_MOST_KINDS - len(row)))
        # [sheet, part] lists the sheets that follow, padded with -1.
        self.moves: Integers = np.array(rows, np.int64).reshape(-1, 6, _MOST_KINDS)
        self.full = self.number[FULL]
        # Every part lowers the sum of the kinds, so each layer needs only the layers before it.
        sums = np.array([sum(columns) for columns, _ in self.all])
        self.layers = [np.flatnonzero(sums == total) for total in np.unique(sums)]


def solve(sheets: Sheets, settings: list[Setting]) -> Floats:
    """[doubles left, sheet, setting]: the points to come, with best play, once a seat has had its turn.

    The sums are spelt out term by term, so that every machine rounds alike.
    """
    gains = np.array([setting.gains() for setting in settings]).T
    rolls = [setting.rolls() for setting in settings]
    plain = {pair: np.array([some.count((*pair, False)) / 36 for some in rolls]) for pair in _PAIRS}
    double = [np.array([some.count((part, part, True)) / 36 for some in rolls]) for part in range(6)]
    rivals = [setting.seats - 1 for setting in settings]
    # The chance that the rivals roll so many doubles between one seat's turns.
    lost = [np.array([math.comb(n, k) * 5 ** max(n - k, 0) / 6**n for n in rivals]) for k in range(DOUBLES)]
    # One more sheet stands for the padding in `moves`.
    after_turn = np.zeros((DOUBLES + 1, len(sheets.all) + 1, len(settings)))
    before_turn = np.zeros_like(after_turn)
    after_turn[:, -1] = -1000
    after_turn[1:, sheets.full] = FULL_SHEET_BONUS
    for left in range(1, DOUBLES + 1):
        for layer in sheets.layers[1:]:
            moves = sheets.moves[layer]
            drawn = after_turn[left][moves].max(axis=2) + gains
            drawn_on_double = after_turn[left - 1][moves].max(axis=2) + gains
            passed_on_double = after_turn[left - 1, layer]
            doubles = sum(
                double[part] * np.maximum(drawn_on_double[:, part], passed_on_double) for part in range(6)
            )
            later = sum(lost[count] * before_turn[left - count, layer] for count in range(1, left))
            offers = [
                (plain[one, other], np.maximum(drawn[:, one], drawn[:, other])) for one, other in _PAIRS
            ]
            passed = _worth_of_passing(offers, lost[0], lost[0] * doubles + later)
            after_turn[left, layer] = passed
            before_turn[left, layer] = (passed - later) / lost[0]
    return after_turn[:, :-1]


def _worth_of_passing(offers: list[tuple[Floats, Floats]], same: Floats, otherwise: Floats) -> Floats:
    """Solve x = otherwise + same * sum(chance * max(offer, x)): a pass can lead back to the same position.

    Each round refuses the offers that are below the last answer, and so it rises to the exact one.
    """
    worth = np.zeros_like(offers[0][1])
    while True:
        taken = sum(np.where(offer > worth, chance * offer, 0) for chance, offer in offers)
        refused = sum(np.where(offer > worth, 0, chance) for chance, offer in offers)
        better = np.maximum(worth, (otherwise + same * taken) / (1 - same * refused))
        if (better == worth).all():
            return worth
        worth = better
