"""A baseline for Snowstack, written by reasoning alone: it tries each step and weighs its gain and cost."""

from coldsnap.game import OVER
from coldsnap.games.snowstack.rules import BASE, HEAD, PASS, Snowstack
from coldsnap.rng import Random


def choose(state: Snowstack, random: Random) -> int:
    worth = {step: _worth(state, step) for step in state.legal()}
    most = max(worth.values())
    best = [step for step in worth if worth[step] == most]
    return best[random.below(len(best))]


def _worth(state: Snowstack, step: int) -> int:
    """In tenths of a point."""
    seat, after = state.turn, state.copy()
    after.apply(step)
    gain = 10 * (after.points[seat] - state.points[seat])
    if after.turn == OVER:
        return gain + (1000 // len(after.winners()) if seat in after.winners() else 0)
    if step == PASS:
        return 0
    part, column = divmod(step, 6)
    if part == BASE:
        return gain + column  # taller columns take more of the rolls to come
    spare = state.rooms[6 * seat + column] - 1
    if part == HEAD:
        # Heads are scarce, but each space that one shuts off might have scored in any turn to come.
        return gain + 4 - spare * (6 * state.doubles_left // state.seats)
    # A middle uses up space, but one that fits exactly leaves a column that wants only its head.
    return gain - part + (3 if part == spare else 0)
