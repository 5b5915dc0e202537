"""The computer player.

`easy` grabs points now, on one of the few piles that it notices. `medium` saves its colour for the end.
`hard` guesses the secrets and trusts the trained judge, and later in the game it plays out a round of
replies to each of its best turns. Budgets are in the planner's units of work.
"""

from coldsnap import const
from coldsnap.game import OVER
from coldsnap.games.bottoms_up.judges import Plain, Trained
from coldsnap.games.bottoms_up.planner import MOST_SENT, Planner, quick_choice
from coldsnap.games.bottoms_up.rules import ON, START, TAKE, Position
from coldsnap.games.bottoms_up.tables import WEIGHTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from coldsnap.game import Thinking
    from coldsnap.games.bottoms_up.planner import Line
    from coldsnap.rng import Random

_NOTICED = const(3)
_BLUFF_ODDS = const(6)
_LATE = const(24)  # pieces left when bluffing stops and the replies start to count
_TAKE_WORK = const(7000)
_ON_WORK = const(2400)
_CHOICE_WORK = const(2400)


def choose(state: Position, level: str, random: "Random") -> "Thinking":
    legal = state.legal()
    if state.phase == START or len(legal) == 1:
        # The first piece hardly matters, and any preference would be a clue.
        return legal[random.below(len(legal))]
    planner = Planner()
    if level == "hard":
        return (yield from _study(state, planner))

    colour = state.secrets[state.turn]
    if state.phase == TAKE and state.left > _LATE and not random.below(_BLUFF_ODDS):
        colour = random.below(6)
    judge = Plain(state, colour, level == "medium")
    state.favour = None
    if state.phase > ON:
        return quick_choice(state, judge)
    if level == "medium":
        lines = yield from planner.shortlist(state, judge, 6)
    else:
        lines = [(legal[random.below(len(legal))],) for _ in range(_NOTICED)]
        if state.phase == TAKE:
            return max([(judge.top[step - TAKE] + random.below(1200), step) for step in legal])[1]
    return (yield from planner.best(state, judge, lines, _ON_WORK))[0][1][0]


def _study(state: Position, planner: Planner) -> "Thinking":
    judge = Trained(state, WEIGHTS)
    state.favour = None
    work = _TAKE_WORK if state.phase == TAKE else _ON_WORK
    if state.sweep:
        # However long a chain of choices grows, the turn stays short.
        if state.sweep[6] >= MOST_SENT:
            return quick_choice(state, judge)
        work = _CHOICE_WORK // (1 + state.sweep[3] + 2 * state.sweep[6])
    yield
    if state.left == (state.phase == TAKE):
        return (yield from _last_turn(state, planner, judge))
    lines = yield from planner.shortlist(state, judge, 32 if state.phase == TAKE else 12)
    found = yield from planner.best(state, judge, lines, work // 2)
    if state.left > _LATE or len(found) == 1:
        return found[0][1][0]
    best, most = 0, -1
    for value, line in found:
        after = yield from planner.play(state, line, judge)
        value += 2 * (yield from _after_replies(after, planner, judge))
        if value > most:
            best, most = line[0], value
        if planner.work > work:
            break
    return best


def _after_replies(state: Position, planner: Planner, judge: Trained) -> "Generator[None, None, int]":
    """The value once each rival has played patiently for its likeliest colour, and we have played again."""
    for _ in range(state.seats):
        if state.turn == OVER:
            break
        mover = judge if state.turn == judge.seat else Plain(state, judge.guess[state.turn], True)
        lines = yield from planner.shortlist(state, mover, 4)
        found = yield from planner.best(state, mover, lines, planner.work + 200)
        state = yield from planner.play(state, found[0][1], mover)
    return judge.value(state)


def _last_turn(state: Position, planner: Planner, judge: Trained) -> "Thinking":
    """Try every pile, and then every place that yellow can send a piece to, as far as the budget goes."""
    lines: list[Line] = yield from planner.shortlist(state, judge, 49)
    best, most = 0, -1
    for line in lines:
        value = judge.value((yield from planner.play(state, line, judge)))
        if value > most:
            best, most = line[0], value
        if planner.work > (_CHOICE_WORK if state.sweep else _TAKE_WORK):
            break
        if len(lines) < 200:
            after = state.copy()
            for step in line:
                after.apply(step)
            lines += [line + (step,) for step in after.legal()]
    return best
