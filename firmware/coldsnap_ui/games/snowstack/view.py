"""Playing Snowstack on the screen: choosing a part and a column, and showing rolls and parts as they land."""

from coldsnap import const
from coldsnap.game import OVER
from coldsnap.games.snowstack import rules
from coldsnap.games.snowstack.rules import BASE, DOUBLES, HEAD, PASS, size
from coldsnap_ui import art, chrome, cursor, motion, screen, sound
from coldsnap_ui.colours import ICE, NAVY, SEA, SKY, WHITE, YELLOW
from coldsnap_ui.games.snowstack import board
from coldsnap_ui.games.snowstack.board import CARDS_X, GROUND, NOTHING
from coldsnap_ui.screen import fill, show
from coldsnap_ui.text import small
from coldsnap_ui.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from coldsnap.game import Events
    from coldsnap.games.snowstack.rules import Snowstack

_TUMBLES = const(4)
_TUMBLE_MS = const(60)
_FLIGHT_MS = const(250)
_READ_MS = const(500)  # long enough to take in what another seat has done


def _in_view(state: "Snowstack") -> int:
    """The seat whose sheet is drawn in full."""
    return state.winners()[0] if state.turn == OVER else state.mover


def _name(part: int) -> str:
    return "BASE" if part == BASE else "HEAD" if part == HEAD else "MIDDLE OF %d" % part


class View(BaseView):
    extra = "EVERY SHEET"
    _previewed = NOTHING  # the step whose ghost and offer are lit

    def draw(self, state: "Snowstack") -> None:
        self._previewed = NOTHING
        seat = _in_view(state)
        fill(0, 10, CARDS_X - 1, GROUND - 10, NAVY)
        ground = CARDS_X - 1
        if state.seats in (2, 4):
            ground = 120
            fill(CARDS_X - 1, 78, 35, 30, NAVY)
            art.picture(art.of_game(self.match.game, "pictures.art"), "trees", CARDS_X, GROUND - 27)
        fill(0, GROUND, ground, 1, WHITE)
        fill(0, GROUND + 1, ground, 3, ICE)
        for column in range(6):
            board.axes(column + 1)
            for row in range(1, 7):
                board.cell(state.grid, column + 1, row)
            board.stack(self.art, state, seat, column)
        small.write("DOUBLES", 37, 43, SKY)
        for index in range(DOUBLES):
            board.counter(index, YELLOW if index < state.doubles_left else SEA)
        self._draw_roll(state)
        for other in range(state.seats):
            board.card(state, other, other == seat)
        if screen.WIDE:
            board.panel(state.by_snowballs)

    def _draw_roll(self, state: "Snowstack") -> None:
        low, high = state.dice >> 3 & 7, state.dice & 7
        board.dice(low, high, low == high)
        board.readings(state, True)
        board.offers(self.art, state)

    def ask(self, state: "Snowstack", legal: list[int], plan: "Sequence[int]") -> "Sequence[int] | None":
        words = "BUILD OR PASS"
        if state.bases_due:
            words = "SECOND BASE?" if state.bases_due % 2 else "FIRST BASE?"
        elif not state.doubles_left:
            words = "THE LAST TURN!"

        def moved(step: int) -> None:
            board.markers(state, step // 6)
            items = "< SPOT|^ PART%s|a PASS" if step == PASS else "< SPOT|^ PART%s|a BUILD"
            chrome.hints(("< COLUMN%s|a BUILD" if state.bases_due else items) % self.back)

        def rested(step: int) -> None:
            self._preview(state, step)
            self.say(state, words, "" if step == PASS else "+%d" % state.gain(step // 6))

        self.say(state, words)
        # Start on a part, never on the pass, and never on a head that would waste space if another would not.
        start = plan[0] if plan else min(legal, key=lambda step: (self._waste(state, step), step))
        step = cursor.pick(
            legal,
            lambda step: board.offer_box(2) if step == PASS else board.part_box(state, step % 6, step // 6),
            start,
            moved,
            rested,
            lambda step: (14 * (step % 6), step // 6),
        )
        if step is None:
            self._preview(state, NOTHING)
            board.markers(state, NOTHING)
            return None
        return [step]

    def _waste(self, state: "Snowstack", step: int) -> int:
        if step == PASS:
            return 6
        return state.rooms[6 * state.turn + step % 6] - 1 if step // 6 == HEAD else 0

    def _preview(self, state: "Snowstack", step: int) -> None:
        """Light a step's offer and its cell, and draw its ghost, in place of the last."""
        last, self._previewed = self._previewed, step
        part = step // 6
        if last // 6 != part:
            board.offers(self.art, state, part)
            show()
            board.readings(state, True, part)
            show()
        for shown, ghost in ((last, NOTHING), (step, part)):
            if 0 <= shown < PASS:
                board.stack(self.art, state, state.mover, shown % 6, ghost)
                show()

    def show(self, before: "Snowstack", step: int, after: "Snowstack", events: "Events") -> None:
        seat = before.mover
        watched = self.replaying or not self.is_person(seat)
        if step >= rules.ROLL:
            self._show_roll(after, events)
            if watched:
                motion.pause(_READ_MS // 2)
            return
        if watched or self._previewed not in (step, NOTHING):
            self._preview(before, step)
            motion.pause(_READ_MS // 2)
        words, note = "PASSES THE DICE", ""
        for event in events:
            if event[0] == rules.DREW:
                _, _, column, lowest, part, gain = event
                self._show_part(before, column, lowest, part)
                board.stack(self.art, after, seat, column)
                words, note = "BUILDS A " + _name(part).split()[0], "+%d" % gain
            elif event[0] == rules.FILLED:
                words = "A FULL SHEET!"
                sound.play("gain")
        motion.pause(0)
        board.card(after, seat, True)
        chrome.prompt(words, seat, seat, note)
        motion.pause(_READ_MS if step != PASS else _READ_MS // 2)
        self._hand_on(before, after)

    def _show_roll(self, after: "Snowstack", events: "Events") -> None:
        _, seat, low, high = events[0]
        sound.play("roll")
        for tumble in range(_TUMBLES, 0, -1):
            board.dice((low + tumble) % 6 + 1, (high + 5 * tumble) % 6 + 1)
            motion.pause(_TUMBLE_MS)
            chrome.prompt("ROLLS THE DICE", seat, seat)
            if not self.replaying:
                chrome.hints("a HURRY|m MENU")
        self._draw_roll(after)
        if events[-1][0] == rules.DOUBLED:
            left = events[-1][1]
            chrome.prompt("DOUBLE! %d TO GO" % left if left else "THE LAST DOUBLE!", seat, seat)
            sound.play("hit")
            for colour in (WHITE, SEA, WHITE, SEA, WHITE, SEA):
                board.counter(left, colour)
                motion.pause(140)

    def _show_part(self, before: "Snowstack", column: int, lowest: int, part: int) -> None:
        """Throw each snowball from the part's offer to its space."""
        _, top, _, _ = board.offer_box(before.offers().index(part))
        balls = size(part)
        for ball in range(balls):
            name, frame = board.sprite(part, ball == balls - 1, before.mover)
            x, y = 1 + 14 * column, GROUND - 10 * (lowest + ball) - (15 if part == HEAD else 10)
            motion.lift(self.art, name, board.OFFERS_X + 6 * ball, top, frame)
            motion.slide(x, y, 2 * _FLIGHT_MS // (1 + balls), 10)
            self.art.draw(name, x, y, frame)
            motion.drop()
            sound.play("gain" if part == HEAD else "place")

    def _hand_on(self, before: "Snowstack", after: "Snowstack") -> None:
        """Clear the roll away, and turn to the next seat's sheet."""
        self._previewed = NOTHING
        board.readings(before, False)
        self._draw_roll(after)
        show()
        board.markers(after, NOTHING)
        seat = _in_view(after)
        if seat != before.mover:
            for column in range(6):
                motion.pause(0)
                board.stack(self.art, after, seat, column)
        for other in range(after.seats):
            if other in (seat, before.mover) or board.leads(before, other) != board.leads(after, other):
                motion.pause(0)
                board.card(after, other, other == seat)

    def forced(self, state: "Snowstack", step: int) -> str:
        parts = state.offers()
        return "NO ROOM FOR " + (_name(parts[0]) if len(parts) == 1 else "EITHER PART")

    def phase(self, state: "Snowstack") -> str:
        return "goal" if state.bases_due else "roll" if state.doubles_left > 1 else "end"

    def run_extra(self, state: "Snowstack") -> None:
        def rested(seat: int) -> None:
            for column in range(6):
                board.stack(self.art, state, seat, column)
                show()
            words = "%d SPACES TO FILL" % (rules.SPACES - state.filled[seat])
            chrome.prompt(words if state.can_fill(seat) else "CANNOT BE FILLED", seat, seat)

        chrome.clear()
        self.draw(state)
        chrome.hints("^ SEAT|b BACK")
        try:
            cursor.pick(
                range(state.seats), lambda seat: board.card_box(state.seats, seat), state.mover, None, rested
            )
        except cursor.Paused:
            pass
