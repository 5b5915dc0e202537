"""What a position is worth to one colour, by plain reasoning or by the trained weights.

A judge has `value(state)` for the end of a turn, and a rough price for each piece on `top` of a stack
and `kept` in the stash, from which the planner picks the plays that deserve a closer look.
"""

from coldsnap import const
from coldsnap.games.bottoms_up.rules import TAKE, Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

FEATURES = const(20)
# Each stage of the game has its own weights. These are the most pieces left in each.
STAGES = b"\1\2\3\4\6\x08\x0c\x10\x18\x24\x38\x5a"
CERTAIN = const(65536)
_SURE = const(256)


def left_after(state: Position) -> int:
    """The pieces left once the mover has taken one."""
    return state.left - (state.phase == TAKE)


class Plain:
    """Stay ahead of the best other colour. To a patient judge, the stash holds points still to come."""

    work = 3

    def __init__(self, state: Position, colour: int, patient: bool) -> None:
        left = left_after(state)
        self.colour = colour
        # The more turns there are to come, the likelier it is that today's tops will be covered.
        self.now = now = 86400 // (1350 + left * (45 + left)) if patient else 64
        self.later = later = 64 if patient else 0
        standings = [now * state.points[each] + later * state.reserve[each] for each in range(6)]
        standings[colour] = -1000
        near = max(standings) - 64
        leaders = sum([standing >= near for standing in standings])
        self.top: list[int] = []
        self.kept: list[int] = []
        for each in range(6):
            price = 10 if each == colour else -1 - 10 * (standings[each] >= near) // leaders
            top, kept = price * now, price * later
            self.top += (0, top, 2 * top, 3 * top)
            self.kept += (0, kept, 2 * kept, 3 * kept)

    def value(self, state: Position) -> int:
        points, reserve, now, later = state.points, state.reserve, self.now, self.later
        standings = [now * points[each] + later * reserve[each] for each in range(6)]
        mine = standings.pop(self.colour)
        value = 10 * (mine - max(standings)) - sum(standings)
        if not state.left:
            value += 4000 * (3 - sum([(other > mine) + (other >= mine) for other in standings]))
        return value


class Trained:
    """The chance of beating every colour that a rival may hold, out of CERTAIN."""

    work = 30

    def __init__(self, state: Position, weights: bytes) -> None:
        self.seat = seat = state.turn
        self.colour = mine = state.secrets[seat]
        self.table = weights
        self.stage = -1
        self.weights: list[int] = []
        self._guess(state)
        self.top, self.kept = [0] * 24, [0] * 24
        for colour, risk in enumerate(self._risks(state, max(1, left_after(state)))):
            # A point counts most against a likely rival whose race with us is close.
            stake = 1 + (self.held[colour] * ((risk + 200) * (4296 - risk) >> 16) >> 9)
            if colour != mine:
                self._price(mine, 0, stake)
                self._price(colour, 6, stake)

    def _guess(self, state: Position) -> None:
        """Work out how likely each colour is to be `held`, its likeliest `owner`, and each seat's `guess`."""
        assert state.favour
        odds = []
        for seat in range(state.seats):
            favour = list(state.favour[seat * 6 : seat * 6 + 6])
            favour[self.colour] = -9999
            most = max(favour)
            # The floor allows for a bluff.
            row = [4 + (_SURE >> min(9, (most - each) // 4)) for each in favour]
            row[self.colour] = 0
            odds.append([0] * 6 if seat == self.seat else row)
        for _ in range(2):
            odds = [[each * _SURE // total for each in row] for row in odds for total in (sum(row) or 1,)]
            claims = [max(_SURE, sum(column)) for column in zip(*odds)]
            odds = [[each * _SURE // claim for each, claim in zip(row, claims)] for row in odds]
        self.held = [sum(column) for column in zip(*odds)]
        self.owner = [column.index(max(column)) for column in zip(*odds)]
        self.guess = [row.index(max(row)) for row in odds]

    def _price(self, colour: int, first: int, stake: int) -> None:
        point, top, pip, piece = self.weights[first : first + 4]
        for size in range(1, 4):
            self.top[colour << 2 | size] += stake * (point * size + top)
            self.kept[colour << 2 | size] += stake * (pip * size + piece)

    def features(self, state: Position, left: int) -> "Iterator[list[int]]":
        """For each colour, FEATURES numbers about our race with it, just after our turn."""
        points, reserve, stash, seats, mine = (
            state.points,
            state.reserve,
            state.stash,
            state.seats,
            self.colour,
        )
        facts = []
        for colour in range(6):
            pieces = stash[colour * 4 + 1] + stash[colour * 4 + 2] + stash[colour * 4 + 3]
            facts.append([points[colour], 0, reserve[colour], pieces, 0, pieces > 0])
        least = state.least
        for pile in state.piles:
            if len(pile) >= least:
                fact = facts[pile[-1] >> 2]
                fact[1] += 1
                if pile[-1] & 3 > fact[4]:
                    fact[4] = pile[-1] & 3
        standings = [fact[0] + fact[2] for fact in facts]
        third, second, first = sorted(standings)[3:]
        ours = standings[mine]
        our_wait = left % seats  # turns that follow our last
        for colour in range(6):
            theirs = standings[colour]
            their_wait = (left + self.seat - self.owner[colour]) % seats
            # Whoever leads draws everyone's fire, so it helps to have another colour out in front.
            shield = first if max(ours, theirs) < first else second if min(ours, theirs) < second else third
            race = [
                (ours == first) * (first - second),
                (theirs == first) * (first - second),
                ours == first,
                theirs == first,
                shield,
                their_wait == 0,
                our_wait < their_wait,
                1,
            ]
            yield facts[mine] + facts[colour] + race

    def _risks(self, state: Position, left: int) -> list[int]:
        """For each colour, the chance out of 4,096 that it ends above ours."""
        stage = 0
        while STAGES[stage] < left:
            stage += 1
        if stage != self.stage:
            self.stage = stage
            self.weights = [each - 128 for each in self.table[stage * FEATURES : (stage + 1) * FEATURES]]
        weights = self.weights
        risks = [0] * 6
        for colour, row in enumerate(self.features(state, left)):
            if self.held[colour]:
                lead = sum([feature * weight for feature, weight in zip(row, weights)])
                # Close to the logistic curve of lead / 64.
                tail = 0x1000000 // (8192 + abs(lead) * (64 + abs(lead)))
                risks[colour] = tail if lead > 0 else 4096 - tail
        return risks

    def value(self, state: Position) -> int:
        if state.left:
            risks = self._risks(state, state.left)
        else:
            ours = state.points[self.colour]
            risks = [2048 * ((theirs > ours) + (theirs >= ours)) for theirs in state.points]
        chance = CERTAIN
        for risk, held in zip(risks, self.held):
            chance = chance * (4096 - (risk * held >> 8)) >> 12
        return chance
