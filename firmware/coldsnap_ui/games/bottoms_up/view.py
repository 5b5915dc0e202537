"""Bottoms Up on the screen: choosing a pile and a piece, and watching the effects one by one."""

from coldsnap import const
from coldsnap.game import HUMAN, OVER
from coldsnap.games.bottoms_up.rules import (
    DESTROYED,
    MOVED,
    ON,
    PAINT,
    PAINTED,
    PLACED,
    SECRET,
    SPARED,
    SPAWNED,
    TAKE,
    TO,
    Position,
)
from coldsnap_ui import chrome, modules, motion, sound
from coldsnap_ui.colours import NEUTRAL
from coldsnap_ui.games.bottoms_up.board import (
    ASKED,
    TOWER_X,
    Board,
    frame,
    name,
    outcome,
)
from coldsnap_ui.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from coldsnap.game import Events
    from coldsnap.match import Match

_DEEDS = "|SHRINKS|GROWS|IS PAINTED|IS DESTROYED|MAKES A PILE|MOVES|STAYS: NO SWAP"
_ABOVE = (53, 0)
_EFFECT_MS = const(550)
_FLIGHT_MS = const(300)


class View(BaseView):
    def __init__(self, match: "Match") -> None:
        super().__init__(match)
        self.board = Board(self.art)
        self.origin = _ABOVE  # where the next piece flies from
        self.subject_y = 0  # of the piece in the tower that a choice is about

    @property
    def extra(self) -> str:  # type: ignore[override]
        return "MY COLOUR" if HUMAN in self.match.seats else ""

    def run_extra(self, state: Position) -> None:
        modules.call("games.bottoms_up.secret", self, state.turn, True)

    def livery(self, state: Position, seat: int) -> int:
        # A coloured badge would look like a clue, so seats get their colours only at the end.
        return b"\0\4\3\1\6\6"[state.secrets[seat]] if state.turn == OVER else NEUTRAL

    def joined(self, state: Position) -> bool:
        return state.phase == ON

    def phase(self, state: Position) -> str:
        return "goal goal turn turn blue yellow".split()[state.phase >> 8]

    def forced(self, state: Position, step: int) -> str:
        reasons = "THE LAST SECRET|NO OTHER SMALL IS LEFT|NO OTHER KIND IS LEFT|NO OTHER PILE TO PLAY ON|"
        return (reasons + "NO OTHER COLOUR THAT SIZE|NO STACK TO SEND IT TO").split("|")[state.phase >> 8]

    def draw(self, state: Position) -> None:
        self.board.forget()
        self._settle(state)

    def _settle(self, state: Position) -> None:
        """Show a position as it stands."""
        board, piles = self.board, state.piles
        marks, level = {}, 99
        if state.phase > ON:
            board.focus, level = state.subject()
            marks[level] = ASKED
        board.table(piles)
        y = board.tower(piles[board.focus] if board.focus < len(piles) else b"", marks, (), level)
        self.subject_y = y - 6
        self.origin = (TOWER_X + 2, y - 6) if state.phase == TO else _ABOVE
        board.panel(state.points)

    def ask(self, state: Position, legal: list[int], plan: "Sequence[int]") -> "Sequence[int] | None":
        steps = modules.call("games.bottoms_up.asking", self, state, legal, plan)
        if not steps:
            self._settle(state)
        return steps or None

    def show(self, before: Position, step: int, after: Position, events: "Events") -> None:
        if before.phase == SECRET:
            if self.is_person(before.held) and not self.replaying:
                modules.call("games.bottoms_up.secret", self, before.held, False)
                if HUMAN not in self.match.seats[before.held + 1 :]:
                    chrome.clear()
                    self.draw(after)
            return
        if before.phase == TAKE:
            # A person's piece is played at once, from the stash that is still on the screen.
            if self.replaying or not self.is_person(before.turn):
                size = "SMALL MEDIUM LARGE".split()[(step & 3) - 1]
                self.say(before, "TAKES A %s %s" % (size, name(after.held)))
                motion.pause(_EFFECT_MS)
            return
        board = self.board
        kind, number, _, piece, other = events[0]
        piles = before.piles + [b""] * len(events)
        self._lift(other if kind == PAINTED else piece)
        board.focus = number
        board.table(piles)
        if kind == PAINTED:
            motion.slide(TOWER_X + 20, self.subject_y, _FLIGHT_MS, 8)
        for event in events:
            if not motion.hurried:
                self._show_event(before, piles, event)
        motion.drop()
        self._settle(after)
        if after.phase > ON:
            self.say(after, "BLUE PAINTS IT" if after.phase == PAINT else "YELLOW MOVES IT")
            motion.pause(_EFFECT_MS)

    def _show_event(self, before: Position, piles: list[bytes], event: tuple[int, ...]) -> None:
        """Animate one thing that happened, and do it to `piles`."""
        kind, number, level, piece, other = event
        board, pile = self.board, piles[number]
        board.focus = number
        if kind == PLACED:
            self.say(before, "%s ON PILE %d" % (name(piece), number))
            self._land(piles, piece, number)
            board.tower(piles[number], {})
            motion.pause(_FLIGHT_MS)
            return
        motion.drop()
        self.say(before, "%s %s" % (name(piece), _DEEDS.split("|")[kind]))
        y = board.tower(pile, {level: piece if kind == SPARED else outcome(kind, other)}, (), level)
        if kind == SPARED:
            motion.pause(_FLIGHT_MS)
        elif kind != MOVED:
            sound.play("hit" if kind == DESTROYED else "gain")
            motion.pause(_EFFECT_MS)
        if kind != SPAWNED and kind != SPARED:
            result = b"" if kind == DESTROYED or kind == MOVED else bytes((other,))
            piles[number] = pile[:level] + result + pile[level + 1 :]
            board.tower(piles[number], {}, (), level)
        board.table(piles)
        if kind == SPAWNED or kind == MOVED:
            piece -= 2 * (kind == SPAWNED)
            self.origin = (TOWER_X + 2, y - 6)
            self._lift(piece)
            self._land(piles, piece, other)
            motion.pause(_FLIGHT_MS)

    def _lift(self, piece: int) -> None:
        motion.lift(self.art, "piece", self.origin[0], self.origin[1] - 1, frame(piece))
        motion.pause(0)

    def _land(self, piles: list[bytes], piece: int, number: int) -> None:
        board = self.board
        board.focus = number
        board.table(piles)
        x, y, _, _ = board.box(number)
        motion.slide(x, y, _FLIGHT_MS, 8)
        motion.drop()
        sound.play("place")
        piles[number] += bytes((piece,))
        board.table(piles)
