"""Landrush's network while it learns: floating point, but always judged with its weights rounded."""

import numpy as np
from numpy.typing import NDArray

from coldsnap.games.landrush.rules import TILES
from coldsnap_tools.games.landrush import features as at
from coldsnap_tools.games.landrush.batch import Survey

Floats = NDArray[np.float32]
Stages = NDArray[np.uint8]

SCALE = 128  # a stored weight is a byte, in 128ths
_MOST = 127 / SCALE
_SHARING = 0.8
_DAMPING = 1.0
_DECAY = 0.01

# Where each input goes when the seats change places, and each hidden unit's twin.
_SEAT = np.arange(at.SEAT_FEATURES)
_MIRRORED_INPUTS = np.concatenate(
    [
        _SEAT + at.SEAT_FEATURES,
        _SEAT,
        at.RACE_LEAD - np.arange(-at.MOST_RACE_LEAD, at.MOST_RACE_LEAD + 1),
        at.SCORE_LEAD - np.arange(-at.MOST_SCORE_LEAD, at.MOST_SCORE_LEAD + 1),
    ]
)
_TWINS = np.roll(np.arange(at.HIDDEN), at.HIDDEN // 2)


class Network:
    """One hidden layer, which gives the log-odds that the seat that has just moved will win."""

    def __init__(self, random: np.random.Generator) -> None:
        first = random.normal(0, 0.02, (at.INPUTS, at.HIDDEN))
        second = np.tile(random.normal(0, 0.15, at.HIDDEN), (max(at.STAGES) + 1, 1))
        self._learnt = [
            (first + _mirror(first)).astype(np.float32),
            (second - second[:, _TWINS]).astype(np.float32),
        ]
        self._means = [np.zeros_like(weights) for weights in self._learnt]
        self._squares = [np.zeros_like(weights) for weights in self._learnt]
        self._whitener = np.eye(at.INPUTS, dtype=np.float32)
        self._steps = 0
        self._round()

    def whiten(self, inputs: Floats) -> None:
        """Learn in a space where these inputs are uncorrelated. Raw, they kill half the units."""
        both = np.concatenate([inputs, inputs[:, _MIRRORED_INPUTS]]).astype(float)
        spreads, axes = np.linalg.eigh(both.T @ both / len(both))
        self._whitener = (axes / np.sqrt(spreads + _DAMPING) @ axes.T).astype(np.float32)
        self._round()

    def guesses(self, survey: Survey) -> Floats:
        """The chance of a win if the next draw does not end the game."""
        return self._forward(survey.inputs.T.astype(np.float32), survey.stages)[1]

    def values(self, survey: Survey) -> Floats:
        """The chance of a win: exact for the tiles whose draw ends the game, and a guess for the rest."""
        wins = survey.half_wins / 2 + (TILES - survey.settled) * self.guesses(survey)
        return (wins / TILES).astype(np.float32)

    def learn(self, inputs: Floats, stages: Stages, targets: Floats, rate: float) -> None:
        """One step of AdamW on the cross-entropy."""
        hidden, guesses = self._forward(inputs, stages)
        errors = (guesses - targets)[:, None]
        first = self._whitener @ (inputs.T @ (errors * self.weights[1][stages] * (hidden > 0)))
        second = (stages == np.arange(len(self.weights[1]))[:, None]).astype(np.float32) @ (errors * hidden)
        # What helps one seat helps the other, so each unit also learns most of its twin's lesson.
        slopes = (first + _SHARING * _mirror(first), second)
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5
        for weights, slope, mean, square in zip(self._learnt, slopes, self._means, self._squares):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-3) + _DECAY * weights)
        self._round()

    def _round(self) -> None:
        exact = (self._whitener @ self._learnt[0], self._learnt[1])
        self.weights: list[Floats] = [np.round(each.clip(-_MOST, _MOST) * SCALE) / SCALE for each in exact]

    def _forward(self, inputs: Floats, stages: Stages) -> tuple[Floats, Floats]:
        hidden = np.maximum(inputs @ self.weights[0], 0)
        odds = np.einsum("ij,ij->i", hidden, self.weights[1][stages])
        return hidden, (1 + np.tanh(odds / 2)) / 2


def _mirror(weights: NDArray[np.floating]) -> NDArray[np.floating]:
    return weights[_MIRRORED_INPUTS][:, _TWINS]
