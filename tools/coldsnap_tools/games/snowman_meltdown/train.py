"""Learn the weights of `duel.Duel` by temporal differences, from games that it plays against itself.

Only correctly rounded arithmetic is used, so that a seed gives the same table on every computer.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING

from coldsnap.games.snowman_meltdown import duel, rules
from coldsnap.games.snowman_meltdown.duel import GONE, LAYOUT_WEIGHTS, TEMPO, TEMPO_WEIGHTS, Duel
from coldsnap.rng import Random

if TYPE_CHECKING:
    from coldsnap.games.snowman_meltdown.duel import Position

WEIGHTS = LAYOUT_WEIGHTS + TEMPO + 2 * TEMPO_WEIGHTS

_GAMES = 12_000
_REFRESH_EVERY = 20
_RATE = 0.1
_TRACE = 0.6  # how far a position learns from the game's end, rather than from the next judgement
_EXPLORE_ONE_IN = 16
_UNIT = 64
_SIZE, _COIN = 0, 1
_STREAM = 0x5A0  # far from the streams that a match uses

Terms = list[tuple[int, int]]


def train(seed: int, progress: Callable[[int, int], None], effort: int = 100) -> str:
    random = Random(seed, _STREAM)
    learner = _Learner()
    games = max(1, _GAMES * effort // 100)
    for game in range(games):
        if game % _REFRESH_EVERY == 0:
            table = learner.table()
        learner.study(*_play(table, random), _RATE * (1 - 0.9 * game / games))
        progress(game + 1, games)
    made = f"coldsnap train snowman-meltdown --seed {seed}" + f" --effort {effort}" * (effort != 100)
    return _source(learner.table(), made)


def split(table: bytes) -> tuple[bytes, ...]:
    """All the weights, as the four tables that a duel takes."""
    cuts = (0, LAYOUT_WEIGHTS, LAYOUT_WEIGHTS + TEMPO, WEIGHTS - TEMPO_WEIGHTS, WEIGHTS)
    return tuple(table[start:end] for start, end in pairwise(cuts))


def _source(table: bytes, made: str) -> str:
    text = f'"""Weights for duel.py. Made by `{made}`; do not edit."""\n\nTABLES = (\n'
    for part in split(table):
        rows = ["".join(f"\\x{byte:02x}" for byte in part[at : at + 24]) for at in range(0, len(part), 24)]
        text += "    (\n" + "".join(f'        b"{row}"\n' for row in rows) + "    ),\n"
    return text + ")\n"


def terms(pair: Duel, position: "Position") -> Terms:
    """Each weight in the judgement of a position, and how many times it counts. Empty if it is decided."""
    used: list[int] = []
    pair.judge(position, used)
    if not used:
        return []
    used = [LAYOUT_WEIGHTS + index for index in used]
    other, theirs, their_coins, _, team, coins, _, _ = position
    for snowman in team:
        if snowman != GONE:
            row = pair.relations(1 - other, snowman >> 2)
            used += [row[rival >> 2] for rival in theirs if rival != GONE]
    found = [(index, 1) for index in used]
    lead = 0
    for side, snowmen, sign in ((1 - other, team, 1), (other, theirs, -1)):
        for snowman in snowmen:
            if size := snowman & 3:
                tile, reach, near, exposed = pair.traits(side, snowman >> 2)
                found += [(tile + size - 1, sign), (reach, sign), (near, sign), (exposed + size - 1, sign)]
                lead += sign * size
    return [*found, (_SIZE, lead), (_COIN, coins - their_coins)]


def _chance(log_odds: float) -> float:
    odds = 1 + max(-20.0, min(20.0, log_odds)) / 1024
    for _ in range(10):  # math.exp differs in its last digit between C libraries
        odds *= odds
    return odds / (1 + odds)


def _play(table: bytes, random: Random) -> tuple[list[tuple[Terms, int, bool]], bool]:
    """Each turn's terms, best judgement and whether it explored, and whether the last mover won."""
    state = rules.start(2, {})
    while state.phase != rules.ACTING:
        steps = state.legal()
        state.apply(steps[random.below(len(steps))])
    pair = Duel(split(table))
    for _ in pair.survey(state, 0, 1):
        pass
    position = duel.position_of(state, 0, 0, 1)
    line = []
    while True:
        ranked = sorted([(-pair.judge(after), after) for after in pair.turns(position)])
        rank = 0 if random.below(_EXPLORE_ONE_IN) else random.below(min(6, len(ranked)))
        position = ranked[rank][1]
        line.append((terms(pair, position), -ranked[0][0], rank > 0))
        if not line[-1][0]:
            return line, ranked[rank][0] < 0


class _Learner:
    """Logistic regression, in which a weight that has been corrected often takes smaller steps."""

    def __init__(self) -> None:
        self.weights = [0.0] * WEIGHTS
        self.weights[_SIZE] = self.weights[_COIN] = 0.5
        self.corrected = [1.0] * WEIGHTS

    def table(self) -> bytes:
        return bytes(max(0, min(255, 128 + round(weight * _UNIT))) for weight in self.weights)

    def study(self, line: list[tuple[Terms, int, bool]], won: bool, rate: float) -> None:
        weights, corrected = self.weights, self.corrected
        target = float(won)
        for found, best, explored in reversed(line):
            error = target - _chance(math.fsum([weights[index] * times for index, times in found]))
            for index, times in found:
                change = error * times
                corrected[index] += change * change
                weights[index] += rate * change / math.sqrt(corrected[index])
            hoped = _chance(best / _UNIT)
            target = 1 - (hoped if explored else _TRACE * target + (1 - _TRACE) * hoped)
