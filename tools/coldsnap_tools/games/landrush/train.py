"""Learns Landrush's network by TD(lambda), from games against itself.

The coin's luck would drown the small differences between moves. So each position's target is an average over
the tiles: one tile of each fortune is played out, and weighted by how many there are like it.
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from coldsnap.games.landrush.rules import ROW, SQUARES, TILES
from coldsnap_tools.games.landrush.batch import ENDS, Positions, Survey
from coldsnap_tools.games.landrush.features import INPUTS
from coldsnap_tools.games.landrush.network import SCALE, Floats, Network, Stages

Lessons = tuple[Floats, Stages, Floats]  # inputs, stages and targets

_ROUNDS = 800
_GAMES_A_ROUND = 48
_ROUNDS_KEPT = 60
_STEPS_A_ROUND = 32
_MINIBATCH = 256
_LEARNING_RATE = 0.003
_LAMBDA = 0.7
_EXPLORE = 0.08
_INPUTS_A_TABLE = 10  # as the core's judge.py expects


def train(seed: int, progress: Callable[[int, int], None], effort: int = 100) -> str:
    return _tables(learn(seed, progress, effort), seed)


def learn(seed: int, progress: Callable[[int, int], None], effort: int) -> Network:
    random = np.random.default_rng(seed)
    network = Network(random)
    network.whiten(_play_round(network, random)[0])
    rounds = max(1, _ROUNDS * effort // 100)
    recent: deque[Lessons] = deque(maxlen=_ROUNDS_KEPT)
    for done in range(rounds):
        recent.append(_play_round(network, random))
        # The earliest games are played badly, so they are forgotten sooner.
        inputs, stages, targets = (np.concatenate(column[-1 - done // 8 :]) for column in zip(*recent))
        rate = _LEARNING_RATE * (1.01 - done / rounds)
        for chosen in random.integers(len(targets), size=(_STEPS_A_ROUND, _MINIBATCH)):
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


def _play_round(network: Network, random: np.random.Generator) -> Lessons:
    """Play some games side by side, and return each position with what its guess should have been."""
    positions = openings(_GAMES_A_ROUND, random)
    survey = Survey(positions)
    guesses = network.guesses(survey)
    going = np.arange(_GAMES_A_ROUND)  # which of the survey's positions the games have reached
    turns = []
    while len(going):
        inputs, stages, guessed = survey.inputs.T[going], survey.stages[going], guesses[going]
        # With the tiles shuffled, the first is the real draw, and the first of each fortune stands for all.
        tiles = random.permuted(np.tile(np.arange(TILES), (len(going), 1)), axis=1)
        fortunes = np.take_along_axis(survey.fortunes.T[going], tiles, 1)
        alike = fortunes[:, None] == np.arange(ENDS)[:, None]
        counts = alike.sum(2)
        games, kinds = np.nonzero(counts)
        drawn = positions.pick(going[games])
        parents, squares, mixes = drawn.turns(
            survey.laid[going[games]], tiles[games, alike.argmax(2)[games, kinds]]
        )
        positions = drawn.after(parents, squares, mixes)
        survey = Survey(positions)
        guesses, values = network.guesses(survey), network.values(survey)
        firsts = np.flatnonzero(np.diff(parents, prepend=-1))
        open_tiles = counts.sum(1)
        lost = np.bincount(games, counts[games, kinds] * np.maximum.reduceat(values, firsts), len(going))
        expected = 1 - lost / np.maximum(open_tiles, 1)

        explores = random.random(len(games)) < _EXPLORE
        merits = np.where(explores[parents], random.random(len(parents)), values)
        chosen = np.lexsort((-merits, parents))[firsts]
        real = (kinds == fortunes[games, 0]) & ~survey.over[chosen] & (survey.settled[chosen] < TILES)
        turns.append((inputs, stages, guessed, expected, open_tiles, games[real]))
        going = chosen[real]

    lessons = []
    surprises = np.zeros(0)  # how much better each position of the turn after proved than its value
    for inputs, stages, guessed, expected, open_tiles, went_on in reversed(turns):
        later = np.zeros(len(expected))
        later[went_on] = _LAMBDA * surprises
        lessons.append((inputs, stages, expected - later))
        surprises = (expected - guessed) * open_tiles / TILES - later
    inputs, stages, targets = (np.concatenate(column) for column in zip(*lessons))
    return inputs.astype(np.float32), stages, targets.astype(np.float32)


def _tables(network: Network, seed: int) -> str:
    first, second = network.weights
    blocks = ",\n".join(
        _literal(first[start : start + _INPUTS_A_TABLE]) for start in range(0, INPUTS, _INPUTS_A_TABLE)
    )
    return (
        f'"""Made by `coldsnap train landrush --seed {seed}`. A byte is a weight in 128ths, plus 128."""\n\n'
        f"INPUT_WEIGHTS = (\n{blocks},\n)\nOUTPUT_WEIGHTS = (\n{_literal(second)}\n)\n"
    )


def _literal(weights: Floats) -> str:
    rows = (weights * SCALE + 128).astype(np.uint8)
    return "\n".join('    b"' + "".join(f"\\x{byte:02x}" for byte in row) + '"' for row in rows)
