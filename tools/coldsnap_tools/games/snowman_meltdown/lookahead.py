"""The baseline: try every whole turn, and judge the result by rules of thumb. Nothing here is trained."""

from typing import Protocol

from coldsnap.game import OVER
from coldsnap.games.snowman_meltdown import rules
from coldsnap.games.snowman_meltdown.rules import CLOCK_LIMIT, Meltdown

_WIN = 100_000
_SIZE = 100
# A coin buys one attack or stops one, so it is worth a size: spend it only for something more.
_COIN = 100
_SNOWMAN = 30  # one more body to attack with
_FREE_MOVE = 6
_TRAPPED = 40
# Three quiet turns and a fourth spent melting cost a size and a turn.
_CLOCK = (0, 20, 50, 120)


class _Dice(Protocol):
    def below(self, limit: int) -> int: ...


def choose(state: Meltdown, random: _Dice) -> int:
    seat = state.turn
    steps = _worth_trying(state)
    if len(steps) == 1:
        return steps[0]
    if state.phase == rules.PICKING:
        return steps[random.below(len(steps))]
    worths = [_worth_of(state, step, seat) for step in steps]
    most = max(worths)
    best = [step for step, worth in zip(steps, worths) if worth == most]
    return best[random.below(len(best))]


def _worth_of(state: Meltdown, step: int, seat: int) -> float:
    """The worth to `seat` of the turn's end, if it finishes the turn as well as it can."""
    after = state.copy()
    after.apply(step)
    if after.turn == OVER or after.phase == rules.ACTING:
        return _judge(after, seat)
    # Only after an answer to a hold-up is it another seat that finishes the turn.
    pick = max if after.turn == seat else min
    return pick(_worth_of(after, then, seat) for then in _worth_trying(after))


def _worth_trying(state: Meltdown) -> list[int]:
    """The legal steps, less those that `_judge` could never prefer."""
    steps, seat = state.legal(), state.turn
    if state.phase == rules.ATTACKING:
        # A victim can always refuse, so a hold-up can only give it a better choice.
        return [step for step in steps if step & rules.KIND == rules.DRY]
    if state.phase == rules.SHIELDING:
        # A field repays its coin only by stopping the worst attack.
        team = state.team(seat)
        rivals = [rival for rival in range(state.seats) if rival != seat]
        gain, cell = max(_best_attack(state, rival, state.team(rival), seat, team) for rival in rivals)
        return [rules.END, rules.FIELD + cell] if gain > _COIN else [rules.END]
    return steps


def _judge(state: Meltdown, seat: int) -> float:
    teams = [state.team(each) for each in range(state.seats)]
    if not teams[seat]:
        return -_WIN
    if state.turn == OVER:
        return _WIN
    rivals = [each for each in range(state.seats) if each != seat and teams[each]]
    worth = _strength(state, seat, teams[seat])
    worth -= sum(_strength(state, rival, teams[rival]) for rival in rivals) / (state.seats - 1)
    danger, _ = max(_best_attack(state, rival, teams[rival], seat, teams[seat]) for rival in rivals)
    promise, _ = max(_best_attack(state, seat, teams[seat], rival, teams[rival]) for rival in rivals)
    # Whoever moves next gets the attack for sure; the other's may yet be dodged.
    if state.turn == seat:
        return worth + promise - min(danger, 2 * _SIZE) / 2
    return worth - danger + min(promise, 2 * _SIZE) / 2


def _strength(state: Meltdown, seat: int, team: list[int]) -> float:
    worth = _COIN * state.coins[seat] - _CLOCK[state.clocks[seat]]
    for snowman in team:
        moves = bin(state.free_reach(seat, snowman >> 2)).count("1")
        worth += _SNOWMAN + _SIZE * (snowman & 3) + _FREE_MOVE * moves - (0 if moves else _TRAPPED)
    return worth


def _best_attack(
    state: Meltdown, seat: int, team: list[int], rival: int, victims: list[int]
) -> tuple[int, int]:
    """What the seat's best attack on a rival would gain, and its cell."""
    best = (0, 0)
    if state.clocks[seat] == CLOCK_LIMIT:
        return best
    free = reach = 0
    for snowman in team:
        free |= state.free_reach(seat, snowman >> 2)
        reach |= state.reach(seat, snowman >> 2)
    for victim in victims:
        cell = victim >> 2
        if reach >> cell & 1 and state.fields[rival] != cell:
            gain = _SIZE + _CLOCK[state.clocks[seat]] - (0 if free >> cell & 1 else _COIN)
            if victim & 3 == 1:
                gain += _SNOWMAN if len(victims) > 1 else _WIN // 2
            best = max(best, (gain, cell))
    return best
