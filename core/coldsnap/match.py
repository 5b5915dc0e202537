"""A match: one game's set-up and steps. Undo, resume and review are all replay."""

from coldsnap import const, games
from coldsnap.game import CHANCE, HUMAN, State
from coldsnap.rng import Random, mix
from coldsnap.steps import Steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from coldsnap.game import Events, Thinking

# Bits of Match.aids.
UNDONE = const(1)
HINTED = const(2)
RESEATED = const(4)

_COPY_EVERY = const(16)
_MOST_COPIES = const(6)


class IllegalStep(ValueError):
    pass


class Match:
    def __init__(
        self,
        game: str,
        seats: list[str],
        options: dict[str, str],
        dice_seed: int = 0,
        player_seed: int = 0,
        match_id: int = 0,
    ) -> None:
        """`options` holds every option of the game, already checked. Seeds and id are below 2**30."""
        self.game = game
        self.seats = seats
        self.options = options
        self.dice_seed = dice_seed
        self.player_seed = player_seed
        self.id = match_id
        self.aids = 0
        self.steps = Steps()
        self.revision = 0  # rises with each change that a save should hold
        self.state: State = games.part(game, "rules").start(len(seats), options)
        self.at = 0  # how many of the steps `state` has had: fewer than all only after a seek
        self._rolls = 0
        self._copies = [(0, 0, self.state.copy())]

    def play(self, step: int, events: "Events | None" = None) -> None:
        """Play a step, or refuse it and change nothing."""
        if step not in self.state.legal():
            raise IllegalStep(step)
        self.replay(step, events)

    def replay(self, step: int, events: "Events | None" = None) -> None:
        """Play a step that is known to be legal, without the cost of listing the legal ones."""
        self.steps.truncate(self.at)
        self.steps.append(step)
        self.revision += 1
        self.forward(events)

    def forward(self, events: "Events | None" = None) -> None:
        """Apply the next of the recorded steps."""
        state = self.state
        if state.turn == CHANCE:
            self._rolls += 1
        state.apply(self.steps[self.at], events)
        self.at += 1
        if self.at % _COPY_EVERY == 0:
            self._keep_copy()

    def seek(self, count: int) -> None:
        """Make `state` the position after `count` steps. The later steps stay until another is played."""
        if count < self.at:
            copies = self._copies
            while copies[-1][0] > count:
                copies.pop()
            self.at, self._rolls, state = copies[-1]
            self.state = state.copy()
        while self.at < count:
            self.forward()

    def roll(self) -> int:
        """The chance step to come. It depends only on the dice seed, the rolls so far and the weights."""
        weights = self.state.weights()
        left = mix(self.dice_seed, self._rolls) % sum(weights)
        index = 0
        while left >= weights[index]:
            left -= weights[index]
            index += 1
        return self.state.legal()[index]

    def think(self, level: str, state: State | None = None, ahead: int = 0) -> "Thinking":
        """Set a computer player to work on what the seat to act may see: now, or `ahead` steps on."""
        state = state or self.state
        random = Random(self.player_seed, self.at + ahead)
        return games.part(self.game, "player").choose(state.seen_by(state.turn), level, random)

    def give_seat(self, seat: int, kind: str) -> None:
        self.seats[seat] = kind
        self.note_aid(RESEATED)

    def note_aid(self, aid: int) -> None:
        self.aids |= aid
        self.revision += 1

    def find_back(self, test: "Callable[[State], bool]", floor: int = 0) -> bool:
        """Seek to the nearest earlier position, not before `floor`, that passes `test`, if there is one."""
        here = end = self.at
        while end > floor:
            start = max((end - 1) // _COPY_EVERY * _COPY_EVERY, floor)
            self.seek(start)
            found = -1
            while self.at < end:
                if test(self.state):
                    found = self.at
                self.forward()
            if found >= 0:
                self.seek(found)
                return True
            end = start
        self.seek(here)
        return False

    def take_back(self, joined: "Callable[[State], bool] | None" = None, floor: int = 0) -> bool:
        """Go back to just before a person's last real choice, if there was one.

        `joined` names the positions whose step the screen asks for together with the one before.
        """
        if not self.find_back(lambda state: self._is_choice(state, joined), floor):
            return False
        self.steps.truncate(self.at)
        self.revision += 1
        return True

    def undo(self, joined: "Callable[[State], bool] | None" = None) -> bool:
        """`take_back`, noted as an aid."""
        undone = self.take_back(joined)
        if undone:
            self.note_aid(UNDONE)
        return undone

    def _is_choice(self, state: State, joined: "Callable[[State], bool] | None") -> bool:
        if state.turn < 0 or self.seats[state.turn] != HUMAN or (joined and joined(state)):
            return False
        legal = state.legal()
        if len(legal) == 1 and joined:
            state = state.copy()
            state.apply(legal[0])
            return joined(state) and len(state.legal()) > 1
        return len(legal) > 1

    def _keep_copy(self) -> None:
        copies = self._copies
        if len(copies) == _MOST_COPIES:
            # Drop the copy that leaves the smallest gap for its age, so that recent ones stay close.
            drop, least = 0, 0
            for index in range(1, _MOST_COPIES - 1):
                gap = copies[index + 1][0] - copies[index - 1][0]
                cost = gap * 16 // (self.at - copies[index + 1][0])
                if not drop or cost < least:
                    drop, least = index, cost
            copies.pop(drop)
        copies.append((self.at, self._rolls, self.state.copy()))


def finish(thinking: "Thinking") -> int:
    """Let a computer player think to the end without a break."""
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        return done.value
