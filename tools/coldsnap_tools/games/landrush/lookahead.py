"""A baseline that looks at its own turn only, and judges the result with weights found by reasoning."""

from collections.abc import Iterator

from coldsnap.game import OVER
from coldsnap.games.landrush.rules import (
    OPENING,
    PLAY_OUT_BONUS,
    ROW,
    SWAPPING,
    TILES,
    Landrush,
    tract_score,
)
from coldsnap.rng import Random

_WIN = 1000.0
# A pyramid's lead in the race is worth about half of the 10-point swing between playing out and not.
_RACE = PLAY_OUT_BONUS / 2
_OPENINGS_TRIED = 24


def choose(state: Landrush, random: Random) -> int:
    steps = state.legal()
    if state.phase == OPENING:
        steps = [steps[random.below(len(steps))] for _ in range(_OPENINGS_TRIED)]
    rated = [
        (max(_value(after, state.turn) for after in _turn_ends(state, step)), random.below(1000), step)
        for step in steps
    ]
    return max(rated)[2]


def _turn_ends(state: Landrush, step: int) -> Iterator[Landrush]:
    after = state.copy()
    after.apply(step)
    if after.phase != SWAPPING:
        yield after
        return
    for swap in after.legal():
        yield from _turn_ends(after, swap)


def _value(state: Landrush, mover: int) -> float:
    """The mover's standing less the best rival's: score, race, room to grow, and threats either way."""
    if state.turn == OVER:
        winners = state.winners()
        return _WIN / len(winners) if mover in winners else -_WIN
    turns_left = min(state.stashes[::4])
    standings = [-_RACE * left for left in state.stashes[::4]]
    for tract in state.tracts():
        seat = state.board[tract[0]] >> 2
        growing, threatened = _tiles_beside(state, tract, seat)
        worth = state.worth(tract)
        promise = _promise(state, tract, seat, turns_left * growing / TILES)
        # Half of the threats come to nothing, as the owner may strike or grow first.
        risk = _chance(turns_left * threatened / TILES) / 2
        standings[seat] += (worth + promise) * (1 - risk) - risk * 2 * _RACE * len(tract)
    return standings.pop(mover) - max(standings)


def _tiles_beside(state: Landrush, tract: list[int], seat: int) -> tuple[int, int]:
    """How many tiles let a tract grow, and how many let a rival take it."""
    board = state.board
    growing: set[tuple[int, int]] = set()
    threatened: set[tuple[int, int]] = set()
    for square in {member + way for member in tract for way in (-ROW, -1, 1, ROW)}:
        if 0 <= square < 12 * ROW and square % ROW < 8 and not board[square]:
            tile = (square // ROW // 2, square % ROW // 2)
            for near in {board[square + way] >> 2 for way in (-ROW, -1, 1, ROW) if board[square + way]}:
                if not state.refusal(square, near):
                    (growing if near == seat else threatened).add(tile)
    return len(growing), len(threatened)


def _promise(state: Landrush, tract: list[int], seat: int, draws: float) -> float:
    """What a tract should gain, when its tiles are expected to be drawn that often."""
    best = 0.0
    for size in (1, 2, 3):
        counts = [sum(state.board[member] & 3 == each for member in tract) for each in (1, 2, 3)]
        expected, chance = 0.0, 1.0
        for added in range(1, min(3, state.stashes[4 * seat + size]) + 1):
            before = tract_score(*counts)
            counts[size - 1] += 1
            chance *= _chance(draws / added)
            expected += chance * (tract_score(*counts) - before)
        best = max(best, expected)
    return best


def _chance(expected: float) -> float:
    """Roughly how likely it is that something expected this often happens at all."""
    return expected / (1 + expected / 2) if expected < 1 else expected / (expected + 0.5)
