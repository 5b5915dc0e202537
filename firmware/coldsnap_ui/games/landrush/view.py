"""Playing Landrush on the screen: choosing a square, a size and a mix, and showing what each step does."""

from coldsnap import const
from coldsnap.games.landrush import rules
from coldsnap.games.landrush.rules import OPENING, SQUARES, SWAP, SWAPPING, swap_sizes, tile_squares
from coldsnap_ui import chrome, cursor, motion, screen, sound
from coldsnap_ui.games.landrush import board
from coldsnap_ui.games.landrush.board import FALLS, NEW, looks_of, mark, place
from coldsnap_ui.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence
    from typing import Any

    from coldsnap.game import Events
    from coldsnap.games.landrush.rules import Landrush

_COIN = const(10)  # its frame; the next is its edge
_FLIGHT_MS = const(200)
_READ_MS = const(500)  # long enough to take in what another seat has done


def _after(state: "Landrush", step: int) -> "Landrush":
    after = state.copy()
    after.apply(step)
    return after


def _mixes(state: "Landrush") -> list[int]:
    """The swaps, best score first."""
    tract = _after(state, state.legal()[0]).tract(state.vacated[0], state.mover)
    return sorted(state.legal(), key=lambda step: (-_after(state, step).worth(tract), -step))


def _outcome(state: "Landrush", step: int) -> "Landrush":
    """The end of a turn that starts with this step, if any take-over is filled for the most points."""
    after = _after(state, step)
    return _after(after, _mixes(after)[0]) if after.phase == SWAPPING else after


def _why_closed(state: "Landrush") -> str:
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
    _looks: "array[int]"  # what each square shows now
    _cards: "list[Any]"  # what each card shows now: None while something else is in their place

    def draw(self, state: "Landrush") -> None:
        self._looks = looks_of(state)
        for square in SQUARES:
            board.draw_square(self.art, square, self._looks[square])
        self._cards = [None] * state.seats
        self._deal(state)
        if screen.WIDE:
            board.panel(self.art, state.tract_bonus)

    def _paint(self, looks: "array[int]") -> None:
        """Redraw the squares that differ."""
        shown, self._looks = self._looks, looks
        for square in SQUARES:
            if looks[square] != shown[square]:
                board.draw_square(self.art, square, looks[square])
                screen.show()

    def _deal(self, state: "Landrush", was: "Sequence[int]" = ()) -> None:
        """Redraw the cards that differ. With the scores as they `was`, changes stand out."""
        for seat, score in enumerate(state.scores()):
            card = board.card_of(state, seat, score, was[seat] if was else score)
            if card != self._cards[seat]:
                self._cards[seat] = card
                board.draw_card(self.art, state.seats, seat, *card)

    def ask(self, state: "Landrush", legal: list[int], plan: "Sequence[int]") -> "Sequence[int] | None":
        looks, wanted = looks_of(state), plan[0] if plan else -1
        step = (self._ask_mix if state.phase == SWAPPING else self._ask_square)(state, legal, wanted, looks)
        if step:
            return [step]
        self._paint(looks)
        self._deal(state)
        return None

    def _ask_square(
        self, state: "Landrush", legal: list[int], wanted: int, looks: "array[int]"
    ) -> int | None:
        seat, scores = state.mover, state.scores()
        squares = sorted({step >> 2 for step in legal})
        if state.phase == OPENING:
            words, note = ("SET UP", "X: TOO NEAR") if seat else ("SET UP", "PICK ANY SQUARE")
        else:
            note = _why_closed(state)
            words, note = ("CLAIM", "X: " + note) if note else ("CLAIM A SQUARE", "")

        def sizes_at(square: int) -> list[int]:
            return [step for step in legal if step >> 2 == square]

        def suggested(square: int) -> int:
            """The size that scores most, or else keeps the tract to one size, or else is most plentiful."""
            tract = state.tract(square, seat)

            def merit(step: int) -> tuple[int, ...]:
                after = _outcome(state, step)
                alike = all(state.board[member] & 3 == step & 3 for member in tract[1:])
                return (
                    after.worth(after.tract(square, seat)),
                    alike,
                    state.stashes[4 * seat + step % 4],
                    -step,
                )

            return wanted if wanted >> 2 == square else max(sizes_at(square), key=merit)

        def preview(step: int, frame: int = NEW) -> None:
            """Show the pyramid in its tract, with crosses on what would fall."""
            after = _after(state, step)
            tract, ghost = after.tract(step >> 2, seat), looks[:]
            fallen, after.vacated, after.phase = after.vacated, b"", rules.DRAWING
            grown = looks_of(after)
            for square in tract:
                ghost[square] = grown[square]
            self._paint(mark(mark(ghost, fallen, FALLS), [step >> 2], frame))

        def rested(square: int) -> None:
            step = suggested(square)
            preview(step, 0)
            taken = len(state.contest(square, seat)[2])
            if taken:
                self.say(state, "TAKE %d?" % taken, "USES %d OF %d" % (taken + 1, state.stashes[4 * seat]))
            else:
                self.say(state, words, note)
            after = _outcome(state, step)
            after.turn = after.mover = seat
            self._deal(after if taken else state, scores)

        def box(square: int) -> "cursor.Box":
            x, y = place(square)
            return x - 1, y - 1, 12, 12

        square: int | None = wanted >> 2 if wanted > 0 else None
        while True:
            self.say(state, words, note)
            chrome.hints("+ SQUARE" + self.back + ("|a CHOOSE" if len(legal) > len(squares) else "|a PLACE"))
            square = cursor.pick(squares, box, square, None, rested)
            if square is None:
                return None
            steps, step = sizes_at(square), suggested(square)
            if len(steps) == 1:
                return step
            preview(step)
            self._offer_sizes(state, steps, scores[seat])
            self.say(state, "WHICH SIZE?")
            chrome.hints("< SIZE|b BACK|a PLACE")
            chosen = cursor.pick(steps, lambda step: board.size_box(step & 3), step, None, preview)
            if chosen:
                return chosen
            self._deal(state)

    def _offer_sizes(self, state: "Landrush", steps: list[int], score: int) -> None:
        """Turn the cards into the stash, with what each size would do."""
        seat = state.mover
        self._cards = [None] * state.seats
        for size in (1, 2, 3):
            step, words = steps[0] & ~3 | size, ""
            if step in steps:
                after = _outcome(state, step)
                tract, gain = after.tract(step >> 2, seat), after.scores()[seat] - score
                short = max(after.board[square] & 3 for square in tract) + 1 - len(tract)
                words = "%d SHORT" % short if short > 0 and not gain else "%+d PTS" % gain
            board.draw_size(self.art, size, state.stashes[4 * seat + size], words)

    def _ask_mix(self, state: "Landrush", legal: list[int], wanted: int, looks: "array[int]") -> int | None:
        mixes = [step for step in _mixes(state) if step in legal]
        words = "REFILL %d" % len(state.vacated)

        def rested(step: int) -> None:
            after = _after(state, step)
            board.draw_mix(self.art, swap_sizes(step), after.scores()[state.mover])
            screen.show()
            self._paint(mark(looks_of(after), state.vacated, NEW))

        self._cards = [None] * state.seats
        chrome.hints("< MIX" + self.back + "|a PLACE")
        return cursor.pick(
            mixes,
            lambda step: (7, 91, 78, 21),
            wanted if wanted > 0 else mixes[0],
            lambda step: self.say(state, words, "MIX %d/%d" % (mixes.index(step) + 1, len(mixes))),
            rested,
            lambda step: (mixes.index(step), 0),
        )

    def show(self, before: "Landrush", step: int, after: "Landrush", events: "Events") -> None:
        seat = before.mover
        watched = self.replaying or not self.is_person(seat)
        looks, words = looks_of(after), ""
        for kind, *details in events:
            if kind == rules.DREW:
                self._toss(after)
            elif kind == rules.PLACED or kind == rules.REPLACED:
                _, square, size = details
                if watched:
                    self._fly(size - 1, self._home(before, seat), place(square), len(events))
                self._change(square, looks[square] | NEW << 11, "place")
                if after.vacated:
                    self._paint(mark(self._looks, after.vacated, FALLS))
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
        if step and before.turn >= 0 and not after.vacated:
            self._paint(mark(looks, before.vacated if step >= SWAP else [step >> 2], NEW))
            scores = before.scores()
            gain = after.scores()[seat] - scores[seat]
            if gain:
                sound.play("gain" if gain > 0 else "refuse")
            chrome.prompt(words or ("%+d POINTS" % gain if gain else "CLAIMED"), seat, seat)
            self._deal(after, scores)
            motion.pause(2 * _READ_MS if words else _READ_MS if gain or watched else 0)
        self._paint(looks)
        self._deal(after)
        if watched and before.turn < 0:
            motion.pause(_READ_MS // 2)

    def _change(self, square: int, look: int, noise: str) -> None:
        looks = self._looks[:]
        looks[square] = look
        self._paint(looks)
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
        return "NO PLAY: " + (_why_closed(state) or "THE TILE IS FULL")

    def phase(self, state: "Landrush") -> str:
        if state.phase == SWAPPING:
            return "refill"
        return "goal" if state.phase == OPENING else "take" if _why_closed(state) else "turn"
