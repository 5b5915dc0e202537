"""Why a Melt Away step is good, in a few words. Each reason is checked by playing the step."""

from coldsnap.game import OVER
from coldsnap.games.melt_away import rules
from coldsnap.games.melt_away.rules import Floe, distance


def _spread(state: Floe, seat: int) -> int:
    family = state.family(seat)
    return sum(distance(family[0], cell) for cell in family)


def _melting(state: Floe, after: Floe, cell: int) -> str:
    seat = state.turn
    others = [other for other in range(state.seats) if other != seat]
    for other in others:
        if distance(cell, state.family(other)[0]) == 1:
            return "melts a spot by mother %d" % (other + 1)
    for move in after.moves(seat):
        if not rules.OPEN[state.around[move >> 8]] and after.cells[move & 255] == rules.WATER:
            return "frees your tile to sail"
    for other in others:
        if any(distance(cell, place) == 1 for place in state.family(other)):
            return "takes a step from seat %d" % (other + 1)
    if all(distance(cell, place) > 1 for place in state.family(seat)):
        return "costs you no step"
    return "the tile you can best spare"


def _moving(state: Floe, after: Floe) -> str:
    seat, old, new = state.turn, state.scores(), after.scores()
    gain = new[seat] - old[seat]
    if gain > 0:
        return "gains %d point%s" % (gain, "s" * (gain > 1))
    for other in range(state.seats):
        if other != seat and new[other] < old[other]:
            return "costs seat %d %s" % (other + 1, "a point" if old[other] - new[other] == 1 else "points")
    for other in range(state.seats):
        closer = _spread(state, other) - _spread(after, other)
        if other == seat and closer > 0:
            return "draws your family closer"
        if other != seat and closer < 0:
            return "scatters family %d" % (other + 1)
    return "gives up points for now" if gain else "keeps your score as it is"


def reason(state: Floe, steps: list[int]) -> str:
    seat, step, after = state.turn, steps[0], state.copy()
    after.apply(step)
    if after.turn == OVER:
        winners = after.winners()
        return (
            "ends the game"
            if seat not in winners
            else "wins the game"
            if winners == [seat]
            else "shares the win"
        )
    if step == rules.SKIP:
        return "nothing here looks better"
    if state.phase == rules.SAVING:
        return "may be worth more later" if step == rules.KEEP else "this tile can help now"
    if state.phase == rules.REMOVING:
        return _melting(state, after, step)
    if state.phase == rules.PLACING:
        if after.family(seat)[0]:
            return "starts with %d beside her" % after.beside(seat)[0]
        apart = [distance(step, cell) for cell in state.family(seat) if cell]
        return "%d from your nearest chick" % min(apart) if apart else "any edge is a fair start"
    if state.phase == rules.HUNTING:
        owner = state.cells[step] >> 3
        if distance(step, state.family(seat)[0]) == 1:
            return "it stands by your mother"
        if distance(step, state.family(owner - 1)[0]) == 1:
            return "it scores for seat %d" % owner
        return "sets back a chick of seat %d" % owner
    return _moving(state, after)
