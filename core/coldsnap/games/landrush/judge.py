"""Rates a position with the learnt network, in whole numbers."""

from coldsnap import const
from coldsnap.games.landrush import features as at
from coldsnap.games.landrush.rules import TILES, Landrush
from coldsnap.games.landrush.survey import Survey, describe
from coldsnap.games.landrush.tables import INPUT_WEIGHTS, OUTPUT_WEIGHTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

CERTAIN = const(61440)  # a chance of 1; any number of winners can split it evenly

_HIDDEN = const(24)
# The chance for log-odds of 0, -0.5, -1 and so on.
_CHANCES = (30720, 23196, 16524, 11208, 7324, 4661, 2914, 1801, 1105, 675, 411, 250, 152, 92, 56, 34, 21)


class Judge:
    """Rates the ends of one seat's turn by its chance of winning."""

    def __init__(self, state: Landrush) -> None:
        self._state = state
        self._seat = state.turn
        # The network's inputs and sums against each rival are kept, as few differ from one try to the next.
        self._inputs = [[0] * at.INPUTS for _ in range(state.seats)]
        self._sums = [[0] * _HIDDEN for _ in range(state.seats)]

    def prepare(self) -> "Generator[None, None, None]":
        self._tracts = []
        for squares in self._state.tracts():
            self._tracts.append((squares[0], describe(self._state.board, squares)))
            yield

    def rate(self, after: Landrush, grown: list[int]) -> "Generator[None, None, int]":
        """The chance after a turn that does not end the game, and made the tract `grown`."""
        seat = self._seat
        # Any tract that touched a newly filled square has joined the new one, or been taken by it.
        tracts = [tract for square, tract in self._tracts if square not in grown]
        tracts.append(describe(after.board, grown))
        survey = Survey(after, tracts, seat)
        yield from survey.run()
        guess = CERTAIN
        for rival in range(after.seats):
            if rival != seat:
                odds = yield from self._log_odds(survey.counts[seat], survey.counts[rival], rival)
                guess = guess * (_chance(odds) >> 2) // (CERTAIN >> 2)
        return (survey.sixtieths * (CERTAIN // 60) + (TILES - survey.settled) * guess) // TILES

    def _log_odds(self, own: list[int], theirs: list[int], rival: int) -> "Generator[None, None, int]":
        """The log-odds of beating one rival, in 16,384ths."""
        inputs = own + theirs + [0] * (at.INPUTS - 2 * at.SEAT_FEATURES)
        race, lead = theirs[at.STASH] - own[at.STASH], own[at.SCORE] - theirs[at.SCORE]
        inputs[at.RACE_LEAD + min(max(race, -at.MOST_RACE_LEAD), at.MOST_RACE_LEAD)] = 1
        inputs[at.SCORE_LEAD + min(max(lead, -at.MOST_SCORE_LEAD), at.MOST_SCORE_LEAD)] = 1
        last, sums = self._inputs[rival], self._sums[rival]
        self._inputs[rival] = inputs
        for index in range(at.INPUTS):
            if inputs[index] != last[index]:
                change, first = inputs[index] - last[index], index * _HIDDEN
                for unit in range(_HIDDEN):
                    sums[unit] += change * (INPUT_WEIGHTS[first + unit] - 128)
                yield
        first = at.STAGES[min(own[at.STASH], theirs[at.STASH])] * _HIDDEN
        odds = 0
        for unit in range(_HIDDEN):
            if sums[unit] > 0:
                odds += sums[unit] * (OUTPUT_WEIGHTS[first + unit] - 128)
        return odds


def _chance(odds: int) -> int:
    """The logistic function, from 16,384ths to parts of CERTAIN."""
    index, rest = divmod(min(abs(odds) >> 2, 32767), 2048)
    lesser = _CHANCES[index] + (_CHANCES[index + 1] - _CHANCES[index]) * rest // 2048
    return lesser if odds < 0 else CERTAIN - lesser
