"""Landrush on the screen: what is drawn now, and showing what each step does."""

from coldsnap import const
from coldsnap.games.landrush import rules
from coldsnap.games.landrush.rules import OPENING, SQUARES, SWAP, SWAPPING, tile_squares
from coldsnap_ui import chrome, motion, screen, sound
from coldsnap_ui.games.landrush import board
from coldsnap_ui.games.landrush.board import FALLS, NEW, looks_of, mark, place
from coldsnap_ui.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Any

    from coldsnap.game import Events
    from coldsnap.games.landrush.rules import Landrush

_COIN = const(10)  # its frame; the next is its edge
_FLIGHT_MS = const(200)
_READ_MS = const(500)  # long enough to take in what another seat has done


def why_closed(state: "Landrush") -> str:
    """Why the first crossed square of the drawn tile is closed."""
    for square in tile_squares(state.tile):
        why = state.refusal(square, state.mover)
        if why > rules.OCCUPIED:
            length, longest, taken = state.contest(square, state.mover)
            if why == rules.TOO_SHORT:
                return "%d CAN'T BEAT %d" % (length, longest)
            return "NEEDS %d IN HAND" % (len(taken) + 1)
    return ""


class View(BaseView):
    # The position that was last drawn or shown, and then what is on the screen now, previews included.
    plain: "array[int]"
    scores: list[int]
    _looks: "array[int]"
    cards: "list[Any]"  # None while something else is in a card's place

    def draw(self, state: "Landrush") -> None:
        self._looks = self.plain = looks_of(state)
        self.scores = state.scores()
        for square in SQUARES:
            board.draw_square(self.art, square, self._looks[square])
        self.cards = [None] * state.seats
        self.deal(state, self.scores)
        if screen.WIDE:
            board.panel(self.art, state.tract_bonus)

    def paint(self, looks: "array[int]") -> None:
        """Redraw the squares that differ."""
        shown, self._looks = self._looks, looks
        for square in SQUARES:
            if looks[square] != shown[square]:
                board.draw_square(self.art, square, looks[square])
                screen.show()

    def deal(self, state: "Landrush", scores: list[int]) -> None:
        """Redraw the cards that differ. A score that is only a preview stands out."""
        for seat, score in enumerate(scores):
            card = board.card_of(state, seat, score, self.scores[seat])
            if card != self.cards[seat]:
                self.cards[seat] = card
                board.draw_card(self.art, state.seats, seat, *card)

    def show(self, before: "Landrush", step: int, after: "Landrush", events: "Events") -> None:
        seat = before.mover
        watched = self.replaying or not self.is_person(seat)
        words = ""
        self.plain = looks = looks_of(after)
        for kind, *details in events:
            if kind == rules.DREW:
                self._toss(after)
            elif kind == rules.PLACED or kind == rules.REPLACED:
                _, square, size = details
                if watched:
                    self._fly(size - 1, self._home(before, seat), place(square), len(events))
                self._change(square, looks[square] | NEW << 11, "place")
                if after.vacated:
                    self.paint(mark(self._looks, after.vacated, FALLS))
                    chrome.prompt("%d BEATS %d!" % before.contest(square, seat)[:2], seat, seat)
                    motion.pause(_READ_MS)
            elif kind == rules.LOST:
                owner, square, size = details
                self._change(square, looks[square], "hit")
                self._fly(size - 1, place(square), self._home(before, owner), len(events))
            elif kind == rules.PASSED:
                sound.play("refuse")
            else:
                words = "PLAYED OUT: +5" if kind == rules.PLAYED_OUT else "NOBODY CAN PLAY"
        scores = after.scores() if step and before.turn >= 0 else self.scores
        if scores is not self.scores and not after.vacated:
            self.paint(mark(looks, before.vacated if step >= SWAP else [step >> 2], NEW))
            gain = scores[seat] - self.scores[seat]
            if gain:
                sound.play("gain" if gain > 0 else "refuse")
            chrome.prompt(words or ("SCORE %+d" % gain if gain else "CLAIMED"), seat, seat)
            self.deal(after, scores)
            motion.pause(2 * _READ_MS if words else _READ_MS if gain or watched else 0)
        self.scores = scores
        self.paint(looks)
        self.deal(after, scores)
        if watched and before.turn < 0:
            motion.pause(_READ_MS // 2)

    def _change(self, square: int, look: int, noise: str) -> None:
        looks = self._looks[:]
        looks[square] = look
        self.paint(looks)
        sound.play(noise)
        motion.pause(40)

    def _home(self, state: "Landrush", seat: int) -> tuple[int, int]:
        x, y, width, _ = board.card_box(state.seats, seat)
        return x + width // 2 - 5, y + 8

    def _fly(self, frame: int, start: tuple[int, int], end: tuple[int, int], count: int) -> None:
        """Throw a pyramid. The more that are to be thrown, the quicker each goes."""
        motion.lift(self.art, "piece", start[0], start[1], frame)
        motion.slide(end[0], end[1], 3 * _FLIGHT_MS // (2 + count), 8)
        motion.drop()

    def _toss(self, state: "Landrush") -> None:
        """Spin the coin from the mover's card on to the tile that it names."""
        seat = state.mover
        chrome.prompt("DRAWING A TILE", seat, seat)
        if not self.replaying:
            chrome.hints("a HURRY|m MENU")
        sound.play("roll")
        x, y = self._home(state, seat)
        to_x, to_y = place(tile_squares(state.tile)[0])
        for left in range(6, -1, -1):
            x += (to_x + 5 - x) // (left + 1)
            y += (to_y - 5 - y) // (left + 1)
            motion.lift(self.art, "piece", x, y - left * (6 - left), _COIN + left % 2)
            motion.pause(40 if left else 120)
        motion.drop()
        screen.show()

    def forced(self, state: "Landrush", step: int) -> str:
        if step >= SWAP:
            return "ONLY ONE MIX IS LEFT"
        if step:
            return "ONE SQUARE, ONE SIZE"
        return "NO PLAY: " + (why_closed(state) or "THE TILE IS FULL")

    def phase(self, state: "Landrush") -> str:
        if state.phase == SWAPPING:
            return "refill"
        return "goal" if state.phase == OPENING else "take" if why_closed(state) else "turn"
