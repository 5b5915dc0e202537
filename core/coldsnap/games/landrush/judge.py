"""Rates a position with the learnt network, in whole numbers."""

from array import array

from coldsnap import const
from coldsnap.games.landrush.rules import TILES, Landrush
from coldsnap.games.landrush.survey import Survey
from coldsnap.games.landrush.tables import INPUT_WEIGHTS, OUTPUT_WEIGHTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

CERTAIN = const(61440)  # a chance of 1; any number of winners can split it evenly

_INPUTS = const(150)
_SEAT_FEATURES = const(60)
_INPUTS_A_TABLE = const(10)  # the weights are split up, as a board's heap may have no large block
_HIDDEN = const(24)
_STAGES = b"\0\0\1\2\3\3\4\4\4\5\5\5\6\6\6\6"  # the smaller stash picks the output weights
# The chance for log-odds of 0, -0.5, -1 and so on.
_CHANCES = (30720, 23196, 16524, 11208, 7324, 4661, 2914, 1801, 1105, 675, 411, 250, 152, 92, 56, 34, 21)


class Judge:
    """Rates the ends of one seat's turn by its chance of winning."""

    def __init__(self, state: Landrush) -> None:
        self._state = state
        self._survey = Survey(state.turn)
        # The network's inputs and sums against each rival are kept, as few differ from one try to the next.
        self._inputs = [bytearray(_INPUTS) for _ in range(state.seats - 1)]
        self._sums = [array("i", bytes(4 * _HIDDEN)) for _ in range(state.seats - 1)]

    def prepare(self) -> "Generator[None, None, None]":
        state = self._state
        for seat in range(state.seats):
            for squares in state.tracts(seat):
                self._survey.add(state.board, squares)
            yield

    def rate(self, after: Landrush, grown: list[int]) -> "Generator[None, None, int]":
        """The chance after a turn that does not end the game, and made the tract `grown`."""
        survey = self._survey
        # Any tract that touched a newly filled square has joined the new one, or been taken by it.
        numbers = bytes([survey.numbers[square] for square in grown])
        survey.add(after.board, grown)
        yield from survey.run(after)
        survey.last -= 1
        for square, number in zip(grown, numbers):
            survey.numbers[square] = number
        guess = CERTAIN
        for rival in range(after.seats - 1):
            odds = yield from self._log_odds(survey.inputs(rival + (rival >= survey.judge)), rival)
            guess = guess * (_chance(odds) >> 2) // (CERTAIN >> 2)
        return (survey.sixtieths * (CERTAIN // 60) + (TILES - survey.settled) * guess) // TILES

    def _log_odds(self, inputs: bytearray, rival: int) -> "Generator[None, None, int]":
        """The log-odds of beating one rival, in 16,384ths."""
        last, sums = self._inputs[rival], self._sums[rival]
        self._inputs[rival] = inputs
        for index in range(_INPUTS):
            if inputs[index] != last[index]:
                change = inputs[index] - last[index]
                weights, first = INPUT_WEIGHTS[index // _INPUTS_A_TABLE], index % _INPUTS_A_TABLE * _HIDDEN
                for unit in range(_HIDDEN):
                    sums[unit] += change * (weights[first + unit] - 128)
                yield
        first = _STAGES[min(inputs[0], inputs[_SEAT_FEATURES])] * _HIDDEN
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
