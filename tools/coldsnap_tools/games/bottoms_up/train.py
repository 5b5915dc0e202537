"""Learns the trained judge's weights by playing.

Each round plays games with the weights so far, against itself and against plain players. Then, from the
last stage of the game back to the first, a logistic regression fits the chance of ending above a rival
to TD(lambda) returns.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coldsnap.game import OVER
from coldsnap.games.bottoms_up import rules
from coldsnap.games.bottoms_up.judges import FEATURES, STAGES, Plain, Trained
from coldsnap.games.bottoms_up.planner import Planner
from coldsnap_tools.games.bottoms_up.lookahead import finished

_ROUNDS = 6
_GAMES_A_ROUND = 500
_ROUNDS_REMEMBERED = 4
_SEATS = (4, 2, 4, 3, 4, 5, 4, 6)
_SHORTLIST = 10
_LAMBDA = 0.6
_RIDGE = 4.0  # pulls each stage's weights towards those of the stage after it
_SCALE = 64

Floats = NDArray[np.float64]


class Races(NamedTuple):
    """One row for each turn of a learner and each of its rivals. A race's rows follow one another."""

    features: NDArray[np.int8]
    left: NDArray[np.int8]
    result: Floats  # 1, 0.5 or 0 on a race's last row, and NaN on the others


def train(seed: int, progress: Callable[[int, int], None], effort: int = 100) -> str:
    dice = random.Random(f"training {seed}")
    games = max(1, _GAMES_A_ROUND * effort // 100)
    table = b""
    rounds: list[Races] = []
    for round_number in range(_ROUNDS):
        played = []
        for game in range(games):
            played.append(_play(table, _SEATS[game % len(_SEATS)], dice))
            progress(round_number * games + game + 1, _ROUNDS * games)
        rounds.append(_joined(played))
        weights = _fit(_joined(rounds[-_ROUNDS_REMEMBERED:]))
        table = (np.clip(np.rint(weights * _SCALE), -127, 127) + 128).astype(np.uint8).tobytes()
    return _source(table)


def _joined(parts: list[Races]) -> Races:
    return Races(*(np.concatenate(column) for column in zip(*parts)))


def _play(table: bytes, seats: int, dice: random.Random) -> Races:
    """One game. With no table yet, the learners play as patient plain players."""
    state = rules.start(seats, {"lone-pieces": "scored" if dice.random() < 0.1 else "ignored"})
    while state.phase != rules.TAKE:
        state.apply(dice.choice(state.legal()))
    learners = dice.sample(range(seats), (seats + 1) // 2)
    patient = [seat in learners or dice.random() < 0.8 for seat in range(seats)]
    turns: dict[int, list[tuple[int, list[list[int]]]]] = {seat: [] for seat in learners}
    planner = Planner()
    while state.turn != OVER:
        seat = state.turn
        # Nobody bluffs in training, so there is no cause to doubt a guess.
        learner = Trained(state, table or bytes(FEATURES * len(STAGES)), 0) if seat in turns else None
        judge = learner if learner and table else Plain(state, state.secrets[seat], patient[seat])
        lines = finished(planner.shortlist(state, judge, _SHORTLIST))
        finished(planner.best(state, judge, lines, 1 << 29))
        state = finished(planner.play(state, lines[0], judge))
        if learner and state.left:
            turns[seat].append((state.left, list(learner.features(state, state.left))))

    features, left, result = [], [], []
    scores = state.scores()
    for seat, history in turns.items():
        for rival in range(seats):
            if rival != seat:
                features += [rows[state.secrets[rival]] for _, rows in history]
                left += [count for count, _ in history]
                result += [np.nan] * (len(history) - 1) + [(np.sign(scores[seat] - scores[rival]) + 1) / 2]
    return Races(np.array(features, np.int8), np.array(left, np.int8), np.array(result))


def _fit(races: Races) -> Floats:
    stages = np.searchsorted(list(STAGES), races.left)
    returns = races.result.copy()
    weights = np.zeros((len(STAGES), FEATURES))
    for stage in range(len(STAGES)):
        rows = np.flatnonzero(stages == stage)
        prior = weights[stage - 1].copy()
        weights[stage] = prior
        # A long stage leads into itself, so its returns improve with its own weights.
        for _ in range(3):
            for count in np.unique(races.left[rows]):
                now = rows[(races.left[rows] == count) & np.isnan(races.result[rows])]
                guess = _logistic((races.features[now + 1] * weights[stages[now + 1]]).sum(axis=1))
                returns[now] = _LAMBDA * returns[now + 1] + (1 - _LAMBDA) * guess
            weights[stage] = _regress(races.features[rows].astype(np.float64), returns[rows], prior)
    return weights


def _regress(features: Floats, targets: Floats, prior: Floats) -> Floats:
    """Logistic regression by Newton's method."""
    weights = np.zeros(FEATURES)
    for _ in range(6):
        chance = _logistic(features @ weights)
        curvature = (features.T * (chance * (1 - chance))) @ features + _RIDGE * np.eye(FEATURES)
        slope = features.T @ (targets - chance) - _RIDGE * (weights - prior)
        weights = weights + np.linalg.solve(curvature, slope)
    return weights


def _logistic(lead: Floats) -> Floats:
    return (1 + np.tanh(lead / 2)) / 2


def _source(table: bytes) -> str:
    stages = [table[start : start + FEATURES] for start in range(0, len(table), FEATURES)]
    lines = ['    b"%s"\n' % "".join(f"\\x{byte:02x}" for byte in stage) for stage in stages]
    return (
        '"""Made by `coldsnap train bottoms-up`. Do not edit."""\n\n'
        f"# A line for each stage and a byte for each feature: its weight times {_SCALE}, plus 128.\n"
        f"WEIGHTS = (\n{''.join(lines)})\n"
    )
