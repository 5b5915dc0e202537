"""Melt Away on the screen: what each step looks and sounds like."""

from coldsnap.games.melt_away import rules
from coldsnap.games.melt_away.rules import SKIP
from coldsnap_ui import art, motion, screen, sound
from coldsnap_ui.games.melt_away.board import FACES, Board
from coldsnap_ui.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Events
    from coldsnap.games.melt_away.rules import Floe
    from coldsnap.match import Match

_PAGES = "place|melt|melt|keep|orca|orca|swim|move|faces"  # by phase


class View(BaseView):
    def __init__(self, match: "Match") -> None:
        seats = len(match.seats)
        self.match = match
        self.art = art.Sheet(art.beside(__file__, "seats%d.art" % seats if seats > 2 else "sprites.art"))
        self.board = Board(self.art, seats)
        self.quick = 0  # a bit for each seat that has asked for the quick set-up
        self.melted = 0

    def draw(self, state: "Floe") -> None:
        # After an undo into the set-up, a person must be asked again.
        self.quick = self.melted = 0
        self.board.draw(state)

    def phase(self, state: "Floe") -> str:
        return _PAGES.split("|")[state.phase]

    def forced(self, state: "Floe", step: int) -> str:
        if step == SKIP:
            return "NOBODY CAN SWIM" if state.phase == rules.SWIMMING else "NO PENGUIN CAN MOVE"
        if state.phase == rules.REMOVING:
            return "THE LAST FREE TILE MELTS"
        return "ONLY ONE MOVE IS LEFT" if step >> 8 else "ONLY ONE PLACE IS LEFT"

    def show(self, before: "Floe", step: int, after: "Floe", events: "Events") -> None:
        board = self.board
        if step > rules.EXCHANGE and before.phase != rules.PLACING and not self.is_person(before.turn):
            board.point(step >> 8 or step)
        for event in events:
            kind, what = event[0], event[1]
            if kind == rules.PLACED:
                sound.play("place")
                board.marks.pop(what, 0)
                board.cell(after, what)
                motion.pause(60 if self.quick else 250)
            elif kind == rules.MELTED:
                self.melted = what
                board.melt(after, what)
            elif kind == rules.DREW:
                if self.melted:
                    board.reveal(self.melted, what)
                if screen.WIDE:
                    screen.show()
                    board.count(after, what)
                if what != rules.BLANK:
                    self.say(after, "UNDER THE ICE...")
                    board.announce(what)
            elif kind == rules.HELD:
                self.say(
                    before, "KEEPS THE " + FACES[event[2]] if event[2] != rules.BLANK else "USES ITS TILE"
                )
                board.update(before, after)
                motion.pause(400)
            elif kind == rules.PLAYED:
                if what != rules.BLANK and before.phase == rules.SAVING and what != before.face:
                    board.announce(what)
            else:
                board.travel(before, after, event)
                gained = after.scores()[before.turn] > before.scores()[before.turn]
                sound.play("gain" if gained else "place")
        if after.prey:
            sound.play("hit")
            board.cell(after, after.prey)
            motion.pause(200)
        elif step == SKIP:
            self.say(before, "SKIPPED")
            motion.pause(300)
        screen.show()
        board.mark(after, {})
        board.update(before, after)
