"""The baseline: a player that plans its own whole turn, with a judgement written by reasoning alone.

A family is worth its score, and a share of a point for each chick that could still get home in time: more
the fewer moves it needs, by walking round the holes or by sailing.
"""

from coldsnap.games.melt_away import rules
from coldsnap.games.melt_away.rules import DIRECTIONS, OPEN, SKIP, VACANT, Floe, distance
from coldsnap.rng import Random

_POINT = 100
_ROOM = 5  # for each free tile beside the mother
_HOPE = (0, 60, 42, 30, 21, 14, 9, 5, 2)  # by the moves that a chick needs
_WIN = 10_000
_FOLLOWED = 6
_DISTANCES = [[distance(cell, other) for other in range(rules.CELLS)] for cell in range(rules.CELLS)]


def _standing(state: Floe, seat: int, score: int) -> int:
    home, *chicks = state.family(seat)
    if not home:
        return 0
    cells = state.cells
    walks = {home: -1}
    queue = [home]
    for cell in queue:
        for way in DIRECTIONS:
            to = cell + way
            if cells[to] >= VACANT and to not in walks:
                walks[to] = walks[cell] + 1
                if cells[to] == VACANT:
                    queue.append(to)
    turns = (state.vacant + state.seats - 1) // state.seats
    hope = _ROOM * sum(cells[home + way] == VACANT for way in DIRECTIONS)
    for cell in chicks:
        afloat = _DISTANCES[home][cell] + (0 if OPEN[state.around[cell]] else 2)
        needs = min(walks.get(cell, afloat), afloat)
        if needs <= turns and needs < len(_HOPE):
            hope += _HOPE[needs]
    return _POINT * score + hope * min(turns, 4) // 4


def _ended(state: Floe) -> bool:
    return not state.vacant or any(state.beside(seat)[0] == state.chicks for seat in range(state.seats))


def _worth(state: Floe, seat: int) -> int:
    counts = [state.beside(each) for each in range(state.seats)]
    scores = [own - (others if state.chicks == 5 else 0) for own, others in counts]
    if not state.vacant or max(counts)[0] == state.chicks:
        lead = scores.pop(seat) - max(scores)
        return _POINT * lead + _WIN * ((lead > 0) - (lead < 0))
    standings = [_standing(state, each, score) for each, score in enumerate(scores)]
    return standings.pop(seat) - max(standings)


def _worth_after(state: Floe, seat: int, move: int) -> int:
    if move == SKIP:
        return _worth(state, seat)
    state.shift(move >> 8, move & 255)
    worth = _worth(state, seat)
    state.shift(move & 255, move >> 8)
    return worth


def _ranked(state: Floe, seat: int, moves: list[int]) -> list[tuple[int, int]]:
    return sorted(((_worth_after(state, seat, move), move) for move in moves), reverse=True)


def _melts(state: Floe, plan: bool) -> dict[int, int]:
    """Each melt, followed by the moves that were best before it and by every sail that it opens."""
    seat = state.mover
    moves = state.moves(seat)
    poor = {move for _, move in _ranked(state, seat, moves)[_FOLLOWED:]} if plan else set()
    worths = {}
    for cell in state.legal():
        state.melt(cell)
        moves = state.moves(seat) if plan and state.vacant else []
        moves = [move for move in moves if move not in poor or move & 255 == cell] or moves
        worths[cell] = _ranked(state, seat, moves or [SKIP])[0][0]
        state.freeze(cell)
    return worths


def _travels(state: Floe, plan: bool) -> dict[int, int]:
    """Each drop, swim or move. Where the turn goes on, the best few, with the move that follows."""
    seat, moves = state.mover, state.legal()
    if state.phase == rules.HUNTING:
        drops = [cell for cell in state.area if state.cells[cell] == VACANT]
        moves = [prey << 8 | to for prey in moves[1:] for to in drops] + [SKIP]
    elif state.phase == rules.DROPPING:
        moves = [state.prey << 8 | to for to in moves]
    ranked = _ranked(state, seat, moves)
    goes_on = state.phase < rules.MOVING or (state.phase == rules.MOVING and state.face == rules.FISH)
    if not (plan and goes_on):
        return {move: worth for worth, move in ranked}
    worths = {}
    for worth, move in ranked[: 2 * _FOLLOWED]:
        after = state.copy()
        if move != SKIP:
            after.shift(move >> 8, move & 255)
        follow = after.moves(seat) + [SKIP] * (state.phase == rules.MOVING)
        worths[move] = worth if _ended(after) else _ranked(after, seat, follow or [SKIP])[0][0]
    return worths


def _starts(state: Floe) -> dict[int, int]:
    worths = {}
    for cell in state.legal():
        after = state.copy()
        after.apply(cell)
        home, *chicks = after.family(state.mover)
        together = -sum(_DISTANCES[cell][chick] for chick in chicks if chick)
        worths[cell] = _worth(after, state.mover) if home else together
    return worths


def choose(state: Floe, random: Random, plan: bool = True) -> int:
    """Without `plan` it judges each step alone, which makes it a quick sparring partner for training."""
    phase = state.phase
    if phase == rules.SAVING:
        return next(step for step in state.legal() if step != rules.KEEP)
    if phase == rules.PLACING:
        worths = _starts(state)
    else:
        worths = (_melts if phase == rules.REMOVING else _travels)(state, plan)
    most = max(worths.values())
    best = sorted(step for step, worth in worths.items() if worth == most)
    step = best[random.below(len(best))]
    return step >> 8 or step if phase == rules.HUNTING else step & 255 if phase == rules.DROPPING else step
