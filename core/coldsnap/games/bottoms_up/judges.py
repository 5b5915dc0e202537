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
_CHANCE_LEAD = const(6)  # aimless play often leaves a colour this far above the average in favour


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
        standings = self._standings(state)
        standings[colour] = -1000
        near = max(standings) - 64
        leaders = 0
        for standing in standings:
            leaders += standing >= near
        self.top, self.kept = [0] * 24, [0] * 24
        for piece in range(24):
            price = 10 if piece >> 2 == colour else -1 - 10 * (standings[piece >> 2] >= near) // leaders
            self.top[piece] = price * now * (piece & 3)
            self.kept[piece] = price * later * (piece & 3)

    def _standings(self, state: Position) -> list[int]:
        now, later = self.now, self.later
        return [now * points + later * reserve for points, reserve in zip(state.points, state.reserve)]

    def value(self, state: Position) -> int:
        standings = self._standings(state)
        mine = standings.pop(self.colour)
        value = 10 * (mine - max(standings)) - sum(standings)
        if not state.left:
            value += 12000
            for other in standings:
                value -= 4000 * ((other > mine) + (other >= mine))
        return value


class Trained:
    """The chance of beating every colour that a rival may hold, out of CERTAIN."""

    work = 30

    def __init__(self, state: Position, weights: bytes, doubt: int) -> None:
        """`doubt` is how little to trust the guess at a seat that has shown no clear favourite."""
        self.seat = seat = state.turn
        self.colour = mine = state.secrets[seat]
        self.table = weights
        self._guess(state, doubt)
        self.top, self.kept = [0] * 24, [0] * 24
        left = max(1, left_after(state))
        weights = self._weights(left)
        for colour, risk in enumerate(self._risks(state, left)):
            # A point counts most against a likely rival whose race with us is close.
            stake = 1 + (self.held[colour] * ((risk + 200) * (4296 - risk) >> 16) >> 9)
            for side, first in ((mine, 0), (colour, 6)) if colour != mine else ():
                point, top, pip, piece = weights[first : first + 4]
                for size in range(1, 4):
                    self.top[side << 2 | size] += stake * ((point - 128) * size + top - 128)
                    self.kept[side << 2 | size] += stake * ((pip - 128) * size + piece - 128)

    def _guess(self, state: Position, doubt: int) -> None:
        """Work out how likely each colour is to be `held`, its likeliest `owner`, and each seat's `guess`."""
        assert state.favour
        seats = state.seats
        odds = list(state.favour)
        purpose = 0
        for first in range(0, 6 * seats, 6):
            odds[first + self.colour] = -9999
            favours = odds[first : first + 6]
            most = max(favours)
            lead = most - (sum(favours) + 9999) // 5
            purpose += lead - 2 if first != 6 * self.seat else 0
            floor = 4 + (doubt >> min(max(lead - _CHANCE_LEAD, 0) // 2, 12))
            for at in range(first, first + 6):
                unknown = at % 6 != self.colour and at // 6 != self.seat
                odds[at] = floor + (_SURE >> min(9, (most - odds[at]) // 4)) if unknown else 0
        self.aimless = doubt > 0 and 4 * purpose < 90 - state.left
        # Each seat holds one colour, and no colour is held twice.
        for _ in range(2):
            for first in range(0, 6 * seats, 6):
                _share(odds, range(first, first + 6), 1)
            for colour in range(6):
                _share(odds, range(colour, 6 * seats, 6), _SURE)
        self.held, self.owner, self.guess = [0] * 6, bytearray(6), bytearray(6)
        for at, chance in enumerate(odds):
            seat, colour = at // 6, at % 6
            self.held[colour] += chance
            if chance > odds[self.owner[colour] * 6 + colour]:
                self.owner[colour] = seat
            if chance > odds[seat * 6 + self.guess[seat]]:
                self.guess[seat] = colour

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
        standings = [0] * 6
        for colour in range(6):
            pieces = stash[colour * 4 + 1] + stash[colour * 4 + 2] + stash[colour * 4 + 3]
            facts.append([points[colour], 0, reserve[colour], pieces, 0, pieces > 0])
            standings[colour] = points[colour] + reserve[colour]
        least = state.least
        for pile in state.piles:
            if len(pile) >= least:
                fact = facts[pile[-1] >> 2]
                fact[1] += 1
                if pile[-1] & 3 > fact[4]:
                    fact[4] = pile[-1] & 3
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

    def _weights(self, left: int) -> bytes:
        """The weights of the features at this stage of the game, each plus 128."""
        if self.aimless:
            # The trained weights expect rivals who hunt the leader. Against others, simply build a lead.
            now, later = 7200 // (450 + left * (30 + left)), 176 // (22 + left)
            weights = bytearray(b"\x80" * FEATURES)
            for at, weight in enumerate((now, now * 3 // 2, later, later * 3 // 2)):
                weights[at] += weight
                weights[6 + at] -= weight
            return bytes(weights)
        stage = 0
        while STAGES[stage] < left:
            stage += 1
        return self.table[stage * FEATURES : (stage + 1) * FEATURES]

    def _risks(self, state: Position, left: int) -> list[int]:
        """For each colour, the chance out of 4,096 that it ends above ours."""
        risks = [0] * 6
        if not left:
            ours = state.points[self.colour]
            for colour, theirs in enumerate(state.points):
                risks[colour] = 2048 * ((theirs > ours) + (theirs >= ours))
            return risks
        weights = self._weights(left)
        for colour, row in enumerate(self.features(state, left)):
            if self.held[colour]:
                lead = -128 * sum(row)
                for at in range(FEATURES):
                    lead += row[at] * weights[at]
                # Close to the logistic curve of lead / 64.
                tail = 0x1000000 // (8192 + abs(lead) * (64 + abs(lead)))
                risks[colour] = tail if lead > 0 else 4096 - tail
        return risks

    def value(self, state: Position) -> int:
        chance = CERTAIN
        for risk, held in zip(self._risks(state, state.left), self.held):
            chance = chance * (4096 - (risk * held >> 8)) >> 12
        return chance


def _share(odds: list[int], among: range, least: int) -> None:
    """Scale some odds to add up to certainty, unless they add up to less than `least`."""
    total = 0
    for at in among:
        total += odds[at]
    for at in among:
        odds[at] = odds[at] * _SURE // max(total, least)
