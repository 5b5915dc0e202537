"""Remake Snowstack's tables: solve many settings exactly, then fit the network to the choices that matter.

Every matrix product is of whole numbers, so its result does not depend on the order of its sums,
and a seed gives the same tables on every machine.
"""

from collections.abc import Callable, Iterator

import numpy as np

from coldsnap.games.snowstack import facts, player
from coldsnap.games.snowstack.player import FIRST_UNITS, POINT, SECOND_UNITS, SETTING_INPUTS, SHEET_INPUTS
from coldsnap.games.snowstack.rules import BASE, DOUBLES
from coldsnap_tools.games.snowstack.solver import Floats, Integers, Setting, Sheets, solve

_OTHER_GRIDS = 600
_SOLVED_AT_ONCE = 50
_ROUNDS = 70_000
_BATCH = 192
_GAMES_AT_ONCE = 8192
_FIRST_RATE = 0.35
_STRAY_ONE_IN = 16  # turns played at random, so that a person's sheet gets good hints too
_CLEAR_GAP = 0.4  # points: beyond this the network need only know which is better
_WORST_ERROR = 0.15


class _Dice:
    """Random numbers straight from the bit generator, which alone is fixed across numpy's versions."""

    def __init__(self, seed: int) -> None:
        self._bits = np.random.PCG64(seed % 2**64)

    def below(self, limit: int | Integers, count: int) -> Integers:
        return (self._bits.random_raw(count) >> np.uint64(8)).astype(np.int64) % limit


def _settings(dice: _Dice, other_grids: int) -> list[Setting]:
    """The default grid at each seat count and scoring, then grids from even mixtures to a single size."""
    settings = [Setting(seats, facts.OPTIONS[1].default, by) for by in (False, True) for seats in range(2, 7)]
    for _ in range(other_grids):
        shares = dice.below(7, 4) * (dice.below(2 + dice.below(6, 1), 4) > 0)
        shares[dice.below(4, 1)] += 1 + dice.below(2, 1) * dice.below(60, 1)
        sizes = np.repeat(np.arange(1, 5), shares)
        grid = "".join(map(str, sizes[dice.below(len(sizes), 24)]))
        settings.append(Setting(max(2, 1 + int(dice.below(6, 1)[0])), grid, bool(dice.below(2, 1)[0])))
    return settings


def _choices(
    sheets: Sheets, settings: list[Setting], worth: Floats, dice: _Dice
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Batches of choices from well-played games.

    Each gives the inputs for the best sheets and then for rival ones, the points by which the best step
    leads at once, and the points by which it leads in the end.
    """
    count, games = _GAMES_AT_ONCE, np.arange(_GAMES_AT_ONCE)
    sheet_inputs = np.array([player.sheet_inputs(*sheet) for sheet in sheets.all], float)
    setting_inputs = np.array([_inputs_by_doubles(setting) for setting in settings], float)
    gains = np.array([setting.gains() for setting in settings])
    rolls = np.array([setting.rolls() for setting in settings], np.int64)
    seats = np.array([setting.seats for setting in settings])
    setting, sheet, left, turn = np.zeros((4, count), np.int64)
    while True:
        over = (left <= 0) | (sheet == sheets.full)
        # A quarter of the games have the default set-up, and a quarter more its grid.
        fresh = dice.below(np.array([1, 10, len(settings), len(settings)])[games % 4], count)
        setting[over], sheet[over], left[over], turn[over] = fresh[over], 0, DOUBLES, 0
        opening = turn < 2
        one, other, double = np.where(opening, BASE, rolls[setting, dice.below(36, count)].T)
        left -= double
        steps = np.hstack([sheets.moves[sheet, one], sheets.moves[sheet, other], sheet[:, None]])
        steps[one == other, 5:10] = -1
        steps[opening, 10] = -1
        points = np.repeat(np.stack([gains[setting, one], gains[setting, other], 0 * one], 1), (5, 5, 1), 1)
        totals = np.where(steps < 0, -1000, points + worth[left[:, None], steps, setting[:, None]])
        best = totals.argmax(axis=1)
        lots = np.where(steps < 0, 0, 1 + dice.below(1000, steps.size).reshape(steps.shape))
        stray = lots.argmax(axis=1)
        lots[games, best] = 0
        totals_of_others = np.where(lots > 0, totals, -1000)
        rival = np.where(dice.below(3, count) > 0, totals_of_others.argmax(axis=1), lots.argmax(axis=1))
        real = np.flatnonzero((lots.max(axis=1) > 0) & (left > 0))
        for first in range(0, len(real) - _BATCH + 1, _BATCH):
            some = real[first : first + _BATCH]
            both, picks = np.tile(some, 2), np.concatenate([best[some], rival[some]])
            inputs = [sheet_inputs[steps[both, picks]], setting_inputs[setting[both], left[both] - 1]]
            yield np.hstack(inputs), _gaps(points[both, picks]), _gaps(totals[both, picks])
        sheet = steps[games, np.where(dice.below(_STRAY_ONE_IN, count) == 0, stray, best)]
        for seat in range(1, 6):
            left -= (turn > 1) & (seat < seats[setting]) & (dice.below(6, count) == 0)
        turn += 1


def _inputs_by_doubles(setting: Setting) -> list[list[int]]:
    offered = player.middles_offered(setting.grid)
    lefts = range(1, DOUBLES + 1)
    return [player.setting_inputs(setting.seats, left, setting.by_snowballs, offered) for left in lefts]


def _gaps(values: Floats) -> Floats:
    return values[:_BATCH] - values[_BATCH:]


class _Learner:
    """The board's network, with a fraction kept beside each weight, learning by Adam."""

    def __init__(self, dice: _Dice) -> None:
        shapes = (
            (SHEET_INPUTS + SETTING_INPUTS, FIRST_UNITS),
            (FIRST_UNITS + 1, SECOND_UNITS),
            (SECOND_UNITS, 1),
        )
        self.fine = [dice.below(33, rows * units).reshape(rows, units) - 16.0 for rows, units in shapes]
        self._mean = [np.zeros(shape) for shape in shapes]
        self._square = [np.full(shape, 1e9) for shape in shapes]

    def weights(self) -> list[Floats]:
        return [np.rint(layer) for layer in self.fine]

    def learn(self, inputs: Floats, gap_now: Floats, true_gap: Floats, rate: float) -> None:
        first, second, last = self.weights()
        lower = np.floor(np.maximum(inputs @ first, 0) * (1 / (1 << player.FIRST_SHIFT)))
        upper = lower @ second[:-1] + player.SECOND_BIAS * second[-1]
        upper = np.floor(np.maximum(upper, 0) * (1 / (1 << player.SECOND_SHIFT)))
        gap = gap_now + _gaps(upper @ last[:, 0]) / POINT
        error = np.minimum(gap, np.where(true_gap > _CLEAR_GAP, _CLEAR_GAP, 1000))
        error = np.clip(error - np.minimum(true_gap, _CLEAR_GAP), -_WORST_ERROR, _WORST_ERROR)
        blame = np.rint(1024 * np.concatenate([error, -error]))[:, None]
        upper_blame = blame * last.T * (upper > 0)
        lower_blame = upper_blame @ second[:-1].T * (lower > 0)
        bias_slope = player.SECOND_BIAS * upper_blame.sum(axis=0)
        slopes = inputs.T @ lower_blame, np.vstack([lower.T @ upper_blame, bias_slope]), upper.T @ blame
        for layer, mean, square, slope in zip(self.fine, self._mean, self._square, slopes):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            layer -= rate * mean / np.sqrt(square + 1)
            np.clip(layer, -127, 127, out=layer)


def train(seed: int, progress: Callable[[int, int], None], effort: int = 100) -> str:
    """The text of tables.py."""
    dice, sheets = _Dice(seed), Sheets()
    settings = _settings(dice, _OTHER_GRIDS * effort // 100)
    rounds = _ROUNDS * effort // 100
    total = 20 * len(settings) + rounds  # solving a setting takes about as long as 20 rounds
    worth = np.zeros((DOUBLES + 1, len(sheets.all), len(settings)))
    for first in range(0, len(settings), _SOLVED_AT_ONCE):
        progress(20 * first, total)
        worth[..., first : first + _SOLVED_AT_ONCE] = solve(sheets, settings[first : first + _SOLVED_AT_ONCE])
    learner = _Learner(dice)
    for done, batch in zip(range(rounds), _choices(sheets, settings, worth, dice)):
        to_go = 1 - done / rounds
        learner.learn(*batch, rate=_FIRST_RATE * to_go * to_go)
        if done % 100 == 0:
            progress(total - rounds + done, total)
    progress(total, total)
    return _source(seed, learner.weights())


def _source(seed: int, weights: list[Floats]) -> str:
    first, second, last = weights
    lines = [
        f'"""Weights for player.py, made by `coldsnap train snowstack --seed {seed}`. Do not edit."""',
        "",
    ]
    tables = {"SHEET": first[:SHEET_INPUTS], "SETTING": first[SHEET_INPUTS:], "SECOND": second[:-1]}
    tables |= {"BIAS": second[-1], "LAST": last}
    for name, table in tables.items():
        lines.append(f"{name} = (")
        for start in range(0, table.size, player.BLOCK):
            escaped = "".join(
                f"\\x{int(weight) + 128:02x}" for weight in table.flat[start : start + player.BLOCK]
            )
            lines += [f'    b"{escaped[at : at + 96]}"' for at in range(0, len(escaped), 96)]
            lines[-1] += ","
        lines.append(")")
    return "\n".join([*lines, ""])
