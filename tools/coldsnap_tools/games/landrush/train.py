"""Learns Landrush's network by TD(lambda), from games against itself."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coldsnap.games.landrush.features import HIDDEN, INPUTS, SCORE, SEAT_FEATURES, SPOILS, STAGES, STASH
from coldsnap.games.landrush.rules import ROW, SQUARES, TILES
from coldsnap_tools.games.landrush.batch import Positions, Survey

Floats = NDArray[np.float32]

_ROUNDS = 400
_GAMES_A_ROUND = 192
_LAMBDA = 0.6
_EXPLORE = 0.03
_ROUNDS_KEPT = 20
_LESSONS_A_ROUND = 64
_MINIBATCH = 256
_LEARNING_RATE = 0.003
_SCALE = 64  # a stored weight is a byte, in 64ths


class Network:
    """One hidden layer, which gives the log-odds that the seat that has just moved will win."""

    def __init__(self, random: np.random.Generator) -> None:
        stages = max(STAGES) + 1
        self.weights: list[Floats] = [
            random.normal(0, 0.05, (INPUTS, HIDDEN)).astype(np.float32),
            np.tile(random.normal(0, 0.2, HIDDEN), (stages, 1)).astype(np.float32),
        ]
        # Counts that run large learn more slowly, so that no one step upsets every unit.
        pace = np.ones((INPUTS, 1), np.float32)
        for first in (0, SEAT_FEATURES):
            pace[[first + STASH, first + SCORE, first + SPOILS]] = 0.3
        self.weights[0] *= pace
        self._paces = [pace, np.float32(1)]
        self._means = [np.zeros_like(weights) for weights in self.weights]
        self._squares = [np.zeros_like(weights) for weights in self.weights]
        self._steps = 0

    def stored(self) -> list[NDArray[Any]]:
        """The weights as the tables will hold them."""
        return [np.round(weights * _SCALE) / _SCALE for weights in self.weights]

    def values(self, survey: Survey) -> Floats:
        """The chance of a win: exact for the tiles whose draw ends the game, and a guess for the rest."""
        guess = self._forward(survey.inputs.T.astype(np.float32), survey.stages)[1]
        return ((survey.half_wins / 2 + (TILES - survey.settled) * guess) / TILES).astype(np.float32)

    def learn(self, inputs: Floats, stages: NDArray[np.uint8], targets: Floats, rate: float) -> None:
        """One step of Adam on the cross-entropy."""
        hidden, guess = self._forward(inputs, stages)
        error = (guess - targets)[:, None]
        stage_of = (stages == np.arange(len(self.weights[1]))[:, None]).astype(np.float32)
        slopes = (inputs.T @ (error * self.weights[1][stages] * (hidden > 0)), stage_of @ (error * hidden))
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5
        for weights, slope, mean, square, pace in zip(
            self.weights, slopes, self._means, self._squares, self._paces
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weights -= rate * pace * mean / (np.sqrt(square) + 1e-3)
            weights.clip(-127 / _SCALE, 127 / _SCALE, out=weights)

    def _forward(self, inputs: Floats, stages: NDArray[np.uint8]) -> tuple[Floats, Floats]:
        first, second = self.stored()
        hidden = np.maximum(inputs @ first, 0)
        odds = np.einsum("ij,ij->i", hidden, second[stages])
        return hidden, (1 + np.tanh(odds / 2)) / 2


def train(seed: int, progress: Callable[[int, int], None], effort: int = 100) -> str:
    return _tables(learn(seed, progress, effort), seed)


def learn(seed: int, progress: Callable[[int, int], None], effort: int) -> Network:
    random = np.random.default_rng(seed)
    network = Network(random)
    rounds = max(1, _ROUNDS * effort // 100)
    recent: deque[tuple[Floats, NDArray[np.uint8], Floats]] = deque(maxlen=_ROUNDS_KEPT)
    for done in range(rounds):
        recent.append(_play_round(network, random))
        # The earliest games are played badly, so they are forgotten sooner.
        inputs, stages, targets = (np.concatenate(column[-1 - done // 8 :]) for column in zip(*recent))
        rate = _LEARNING_RATE * (1.01 - done / rounds)
        for chosen in random.integers(len(targets), size=(_LESSONS_A_ROUND, _MINIBATCH)):
            network.learn(inputs[chosen], stages[chosen], targets[chosen], rate)
        progress(done + 1, rounds)
    return network


def openings(count: int, random: np.random.Generator) -> Positions:
    squares = random.choice(list(SQUARES), (4 * count, 2))
    apart = np.maximum(np.ptp(squares // ROW, 1), np.ptp(squares % ROW, 1)) > 1
    positions = Positions.empty(count)
    for column in squares[apart][:count].T:
        positions = positions.after(
            np.arange(count), column, np.tile(np.array([0, 1, 0], np.int8), (count, 1))
        )
    return positions


def _play_round(network: Network, random: np.random.Generator) -> tuple[Floats, NDArray[np.uint8], Floats]:
    """Play some games side by side, and return each position with what its guess should have been."""
    positions = openings(_GAMES_A_ROUND, random)
    survey = Survey(positions)
    going = np.arange(_GAMES_A_ROUND)  # the survey's positions whose games go on
    turns = []
    while len(going):
        tiles = random.integers(TILES, size=len(going))
        before = (survey.inputs.T[going], survey.stages[going], ~survey.ends[tiles, going])
        positions = positions.pick(going)
        parents, squares, mixes = positions.turns(survey.laid[going], tiles)
        positions = positions.after(parents, squares, mixes)
        survey = Survey(positions)
        values = network.values(survey)
        firsts = np.flatnonzero(np.diff(parents, prepend=-1))
        explores = random.random(len(going)) < _EXPLORE
        merits = np.where(explores[parents], random.random(len(parents)), values)
        chosen = np.lexsort((-merits, parents))[firsts]
        alive = ~survey.over[chosen]
        turns.append((before, np.maximum.reduceat(values, firsts), alive, explores))
        going = chosen[alive]

    samples = []
    later = np.zeros(0)
    for (inputs, stages, guessed), best, alive, explores in reversed(turns):
        # What came after an exploring move says nothing about best play.
        returns = best.copy()
        returns[alive] += _LAMBDA * ~explores[alive] * (later - best[alive])
        later = 1 - returns
        samples.append((inputs[guessed], stages[guessed], later[guessed]))
    inputs, stages, targets = (np.concatenate(column) for column in zip(*samples))
    return inputs.astype(np.float32), stages, targets.astype(np.float32)


def _tables(network: Network, seed: int) -> str:
    lines = [
        f'"""Made by `coldsnap train landrush --seed {seed}`. Each byte is a weight in 64ths, plus 128."""',
        "",
    ]
    for name, weights in zip(("INPUT_WEIGHTS", "OUTPUT_WEIGHTS"), network.stored()):
        rows = (weights * _SCALE + 128).astype(np.uint8)
        lines += [
            f"{name} = (",
            *('    b"' + "".join(f"\\x{byte:02x}" for byte in row) + '"' for row in rows),
            ")",
        ]
    return "\n".join(lines) + "\n"
