"""The computer players.

`hard` searches whole turns under the learnt judgement of duel.py, as a duel with the next rival.
`medium` judges only its own turn, and roughly. `easy` grabs at what it notices, as a beginner does.
"""

from array import array

from coldsnap import const
from coldsnap.game import OVER
from coldsnap.games.snowman_meltdown import rules
from coldsnap.games.snowman_meltdown.duel import WIN, Duel, position_of
from coldsnap.games.snowman_meltdown.rules import DRY, END, KIND, MELT, ROB
from coldsnap.games.snowman_meltdown.tables import LAYOUT, SITUATION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from coldsnap.game import Thinking
    from coldsnap.games.snowman_meltdown.duel import Position
    from coldsnap.rng import Random

    # A whole turn: minus its worth, a tie-break, its first step, its worth in other duels, and its result.
    Plan = tuple[int, int, int, int, Position]

_BUDGET = const(600)  # positions judged for a move; a later step of the turn gets a third
_ENDING_WORK = const(2)  # playing a turn by the full rules costs as much as judging two positions
_PLANS = const(8)
_WIDTH = const(3)
_DEEPEST = const(4)
_DECIDED = const(19000)
_SAFE_LEAD = const(448)  # odds of a thousand to one need no long thought
_BLUR = const(128)  # how far medium's judgement strays


def choose(state: rules.Meltdown, level: str, random: "Random") -> "Thinking":
    if state.phase == rules.PICKING:  # the tiles are not laid yet, so no suit is better
        return state.legal()[random.below(4 - state.turn)]
    if level == "easy" or level == "medium" and state.phase == rules.ANSWERING and random.below(2):
        step = yield from _grab(state, random)
    elif state.phase != rules.ACTING and len(_sensible(state)) == 1:
        step = _sensible(state)[0]
    else:
        step = yield from _plan(state, level == "hard", random)
    # A hold-up never melts more than the dryer does, so hard tries one only where the coin would help
    # against a third seat. Robbing only the richer evens out the purses, and so cannot go on for ever.
    if step & KIND == DRY and step & 3 > 1 and step + ROB - DRY in state.legal():
        victim = state.suits.find(bytes((step >> 2 & 3,)))
        if level != "hard":
            return step if random.below(4) else step + ROB - DRY
        if state.coins[victim] > state.coins[state.turn] + 1 and len(_rivals(state)) > 1:
            return step + ROB - DRY
    return step


def _rivals(state: rules.Meltdown) -> list[int]:
    """Those still standing, with the next to move last."""
    seats = [(state.turn - back) % state.seats for back in range(1, state.seats)]
    return [seat for seat in seats if state.team(seat)]


def _grab(state: rules.Meltdown, random: "Random") -> "Thinking":
    """Attack whatever it costs, overlook half of the ways round the edge, and never see a trap."""
    prey = 0
    for seat in _rivals(state):
        for snowman in state.team(seat):
            prey |= 1 << (snowman >> 2)
    best, most = 0, -WIN
    for step in state.legal():
        yield None
        kind, worth = step & KIND, random.below(10)
        if kind == rules.MOVE:
            near = abs((step >> 6 & 3) - (step & 3)) < 3 and abs((step >> 8) - (step >> 2 & 3)) < 3
            worth += 40 * (prey >> (step & 15) & 1 and (near or random.below(2))) - 12 * state.price(step)
        elif kind == MELT:
            worth += 10 * (step >> 4 & 3) - 60
        elif kind == DRY:
            worth -= 4 * (step & 3)
        elif kind == ROB:
            worth -= 60
        elif kind == END:
            worth += 6
        elif kind == rules.PAY:
            worth += 60 if state.snowmen[state.target] & 3 == 1 else 2
        if worth > most:
            best, most = step, worth
    return best


def _sensible(state: rules.Meltdown) -> list[int]:
    """The legal steps, less hold-ups and fields that leave another way in that is as easy."""
    steps = state.legal()
    if state.phase != rules.SHIELDING:
        return [step for step in steps if step & KIND != ROB]
    near = far = 0
    for place, snowman in enumerate(state.snowmen):
        if snowman and place >> 2 != state.turn:
            near |= state.free_reach(place >> 2, snowman >> 2)
            far |= state.reach(place >> 2, snowman >> 2)
    fields = [step for step in steps[1:] if far >> (step & 15) & 1]
    fields = [step for step in fields if near >> (step & 15) & 1] or fields
    return [END] + fields if len(fields) == 1 else [END]


def _endings(state: rules.Meltdown) -> "Iterator[tuple[int, rules.Meltdown]]":
    """Each sensible way to finish the turn: its first step, and the position that it leaves."""
    for step in _sensible(state):
        after = state.copy()
        after.apply(step)
        if after.turn != state.turn or after.phase == rules.ACTING:
            yield step, after
        else:
            for _, end in _endings(after):
                yield step, end


def _plan(state: rules.Meltdown, hard: bool, random: "Random") -> "Thinking":
    seat, rivals = state.turn, _rivals(state)
    # Among several rivals, a great lead over one is not yet a win.
    most = _SAFE_LEAD if len(rivals) > 1 else 2 * WIN
    duel = Duel(LAYOUT, SITUATION)
    others = array("i")  # each ending's worth against the rivals judged so far
    plans: list[Plan] = []
    # The heap holds one duel at a time. The last, which is searched, is with the rival who moves next.
    for rival in rivals:
        yield from duel.survey(state, seat, rival)
        duel.forget_routes()
        for index, (step, after) in enumerate(_endings(state)):
            yield None
            if after.turn == OVER and after.team(seat):
                return step
            if state.phase == rules.ANSWERING:  # the robber's turn is all but over
                after.mover = seat
                position = position_of(after, 0, seat, rival)
                worth = -duel.judge(position)
            else:
                position = position_of(after, 1, rival, seat)
                worth = duel.judge(position)
            duel.work += _ENDING_WORK
            if index == len(others):
                others.append(0 if hard else random.below(_BLUR))
            worth = others[index] + min(worth, most)
            if rival != rivals[-1]:
                others[index] = worth
            else:
                plans.append((-worth, index, step, others[index], position))
                plans.sort()
                del plans[_PLANS:]
    if hard and abs(plans[0][0]) < _DECIDED:
        plans = [plan for plan in plans if plan[0] < _DECIDED]
        yield from _deepen(duel, plans, most, _BUDGET if state.phase == rules.ACTING else _BUDGET // 3)
    return plans[0][2]


def _deepen(duel: Duel, plans: "list[Plan]", most: int, budget: int) -> "Generator[None, None, None]":
    """Search the plans one turn deeper at a time, and leave the best first."""
    for depth in range(1, _DEEPEST + 1):
        if all([plan[2] == plans[0][2] for plan in plans]) or depth > 2 and plans[0][0] < -_SAFE_LEAD:
            return
        best = -4 * WIN
        for index in range(len(plans)):
            if index and duel.work > budget:
                del plans[index:]
                break
            _, _, step, others, position = plans[index]
            if position[0]:
                worth = -(yield from _search(duel, position, depth, -2 * WIN, others - best))
            else:
                worth = yield from _search(duel, position, depth, best - others, 2 * WIN)
            worth = others + min(worth, most)
            best = max(best, worth)
            plans[index] = (-worth, index, step, others, position)
        plans.sort()
        del plans[_PLANS - depth :]
        if duel.work > budget * 3 // 4:
            return


def _search(
    duel: Duel, position: "Position", depth: int, alpha: int, beta: int
) -> "Generator[None, None, int]":
    """Alpha-beta over the few turns that look best at once. The result is for the side to move."""
    best = -2 * WIN
    ranked = []
    for after in duel.turns(position):
        worth = duel.judge(after)
        if not duel.work & 7:
            yield None
        if worth > _DECIDED:
            return worth + 2 * depth  # the sooner the better
        if depth > 1 and worth > -_DECIDED:
            ranked.append((-worth, duel.work, after))
            if len(ranked) > _WIDTH:
                ranked.remove(max(ranked))
        elif worth > best:
            best = worth
            if best >= beta:
                return best
    ranked.sort()
    for _, _, after in ranked:
        best = max(best, -(yield from _search(duel, after, depth - 1, -beta, -max(alpha, best))))
        if best >= beta:
            break
    return best
