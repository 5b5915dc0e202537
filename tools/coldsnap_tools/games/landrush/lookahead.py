"""A baseline that looks at its own turn only, and judges the result with weights found by reasoning."""

from collections.abc import Iterator
from functools import lru_cache

from coldsnap.game import OVER
from coldsnap.games.landrush.rules import (
    OPENING,
    PLAY_OUT_BONUS,
    ROW,
    SQUARES,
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
_BESIDE = {at: [at + way for way in (-ROW, -1, 1, ROW) if at + way in list(SQUARES)] for at in SQUARES}
_TILE_OF = {at: at // ROW // 2 * 4 + at % ROW // 2 for at in SQUARES}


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
        sizes = [state.board[member] & 3 for member in tract]
        counts = (sizes.count(1), sizes.count(2), sizes.count(3))
        worth = tract_score(*counts)
        promise = _promise(
            counts, bytes(state.stashes[4 * seat + 1 : 4 * seat + 4]), turns_left * growing / TILES
        )
        # Half of the threats come to nothing, as the owner may strike or grow first.
        risk = _chance(turns_left * threatened / TILES) / 2
        standings[seat] += (worth + promise) * (1 - risk) - risk * 2 * _RACE * len(tract)
    return standings.pop(mover) - max(standings)


def _tiles_beside(state: Landrush, tract: list[int], seat: int) -> tuple[int, int]:
    """How many tiles let a tract grow, and how many let a rival take it."""
    board = state.board
    growing: set[int] = set()
    threatened: set[int] = set()
    for member in tract:
        for square in _BESIDE[member]:
            if not board[square]:
                owners = {board[at] >> 2 for at in _BESIDE[square] if board[at]}
                for owner in owners:
                    if len(owners) == 1 or not state.refusal(square, owner):
                        (growing if owner == seat else threatened).add(_TILE_OF[square])
    return len(growing), len(threatened)


@lru_cache(maxsize=50_000)
def _promise(held: tuple[int, int, int], stash: bytes, draws: float) -> float:
    """What a tract should gain, when its tiles are expected to be drawn that often."""
    best = 0.0
    for size in (1, 2, 3):
        counts = list(held)
        expected, chance = 0.0, 1.0
        for added in range(1, min(3, stash[size - 1]) + 1):
            before = tract_score(*counts)
            counts[size - 1] += 1
            chance *= _chance(draws / added)
            expected += chance * (tract_score(*counts) - before)
        best = max(best, expected)
    return best


def _chance(expected: float) -> float:
    """Roughly how likely it is that something expected this often happens at all."""
    return expected / (1 + expected / 2) if expected < 1 else expected / (expected + 0.5)
