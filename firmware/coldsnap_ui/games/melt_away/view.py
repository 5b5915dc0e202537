"""Melt Away on the screen: what it asks of a person, and how it shows each step."""

from coldsnap.games.melt_away import rules
from coldsnap.games.melt_away.rules import SKIP
from coldsnap_ui import chrome, cursor, idle, motion, screen, sound
from coldsnap_ui.colours import SEA, WHITE
from coldsnap_ui.games.melt_away.board import ARROWS, BOAT, CHOSEN, DOT, FACES, Board, line
from coldsnap_ui.text import small
from coldsnap_ui.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from coldsnap.game import Events
    from coldsnap.games.melt_away.rules import Floe
    from coldsnap.match import Match

# Each has an entry for every phase.
_PROMPTS = "||||ORCA TAKES WHOM?|DROP IT WHERE?|WHO SWIMS?|WHO MOVES?|MOVE 2 OF 2"
_VERBS = "PLACE|MELT|||TAKE|DROP|PICK|PICK|PICK"
_PAGES = "place|melt|melt|keep|orca|orca|swim|move|faces"


class View(BaseView):
    def __init__(self, match: "Match") -> None:
        super().__init__(match)
        self.board = Board(self.art, len(match.seats))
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

    def ask(self, state: "Floe", legal: list[int], plan: "Sequence[int]") -> "Sequence[int] | None":
        start = plan[0] if plan else None
        if state.phase == rules.SAVING:
            step = self._ask_save(state, legal, start)
        elif state.phase == rules.PLACING:
            step = self._ask_place(state, legal, start)
        elif state.phase >= rules.SWIMMING:
            step = self._ask_move(state, legal, start)
        else:
            if state.phase == rules.REMOVING:
                words = "MELT ANOTHER" if state.face == rules.SUN else "MELT A TILE"
                self.say(state, words, "%d LEFT" % state.vacant)
            else:
                self.say(state, _PROMPTS.split("|")[state.phase])
            step = self._pick(state, legal, start)
        if step is None:
            self.board.mark(state, {})
            return None
        return [step]

    def _pick(
        self,
        state: "Floe",
        cells: list[int],
        start: int | None,
        rested: "Callable[[int], None] | None" = None,
    ) -> int | None:
        """One of these cells, or SKIP for the choice in the hint line."""
        pill = "" if SKIP not in cells else "QUICK" if state.phase == rules.PLACING else "SKIP"
        fixed = (pill and self.back or "|m MENU" + self.back) + "|a "
        verb = _VERBS.split("|")[state.phase]
        return cursor.pick(
            cells,
            lambda cell: chrome.pill_box(pill) if cell == SKIP else self.board.box(cell),
            start,
            lambda cell: chrome.hints(
                fixed[1:] + (verb if cell != SKIP else "PLACE ALL" if pill == "QUICK" else pill), pill
            ),
            rested,
        )

    def _ask_place(self, state: "Floe", legal: list[int], start: int | None) -> int | None:
        if not self.quick >> state.turn & 1:
            self.say(
                state, "PLACE A CHICK" if state.placed < state.seats * state.chicks else "PLACE THE MOTHER"
            )
            self.board.mark(state, {cell: DOT for cell in legal})
            if start is None and state.placed < state.seats:
                start = SKIP
            cell = self._pick(state, legal + [SKIP] if len(legal) > 1 else legal, start)
            if cell != SKIP:
                return cell
            self.quick |= 1 << state.turn
        self.say(state, "QUICK SET-UP")
        motion.pause(25)
        thinking = self.match.think("hard", state.copy())
        try:
            while True:
                next(thinking)
                idle.poll()
        except StopIteration as done:
            return done.value

    def _ask_save(self, state: "Floe", legal: list[int], start: int | None) -> int | None:
        drawn, held = FACES[state.face], FACES[state.held[state.turn]]
        if state.face == rules.BLANK:
            self.say(state, "USE YOUR %s OR KEEP IT?" % held)
        elif held == "BLANK":
            self.say(state, "PLAY THE %s OR KEEP IT?" % drawn)
        else:
            self.say(state, "PLAY %s OR SWAP FOR %s?" % (drawn, held))
        chrome.hints("a OK" + self.back)
        boxes = {step: (94 - 29 * (legal[-1] != step), 113, 26, 7) for step in legal}
        for step in legal:
            x, y, width, height = boxes[step]
            screen.box(x, y, width, height, SEA)
            small.write("PLAY KEEP USE SWAP".split()[step - rules.PLAY], x + 5, y + 1, WHITE)
        chrome.forget()
        return cursor.pick(legal, lambda step: boxes[step], start or legal[0])

    def _ask_move(self, state: "Floe", legal: list[int], start: int | None) -> int | None:
        # For each penguin that can go, where to and by which step. Either of a pair may start a switch.
        ways: dict[int, dict[int, int]] = {}
        for step in legal:
            if step != SKIP:
                cell, to = step >> 8, step & 255
                ways.setdefault(cell, {})[to] = step
                if state.cells[to] >= rules.PENGUIN:
                    ways.setdefault(to, {})[cell] = step

        def mark(cell: int) -> None:
            marks = {cell: CHOSEN}
            for to in ways.get(cell, ()):
                there = state.cells[to]
                marks[to] = DOT if there == rules.VACANT else ARROWS if there else BOAT
            self.board.mark(state, marks)

        words = _PROMPTS.split("|")[state.phase]
        if state.phase == rules.MOVING and state.face == rules.FISH:
            words = "MOVE 1 OF 2"
        stuck = state.chicks + 1 - len(ways)
        cell = start >> 8 or start if start else 0
        while True:
            self.say(state, words, "%d STUCK" % stuck if stuck and len(legal) > 1 else "")
            picked = self._pick(state, sorted(ways) + [SKIP] * (legal[0] == SKIP), cell, mark)
            if picked is None or picked == SKIP:
                return picked
            cell = picked
            mark(cell)
            target = self._ask_target(
                state, cell, ways[cell], start & 255 if start and start >> 8 == cell else 0
            )
            if target:
                return ways[cell][target]

    def _ask_target(self, state: "Floe", cell: int, ways: dict[int, int], start: int) -> int | None:
        swimming = state.phase == rules.SWIMMING
        bends = state.swims(cell) if swimming else {}
        words = "SWIM WHERE?" if swimming else "MOVE WHERE?"
        ashore = not swimming and not rules.OPEN[state.around[cell]]
        ashore = ashore and any(state.cells[cell + way] == rules.WATER for way in rules.DIRECTIONS)

        def moved(to: int) -> None:
            there = state.cells[to]
            verb = "SWIM" if swimming else "STEP" if there == rules.VACANT else "SWITCH" if there else "SAIL"
            chrome.hints("m MENU|b BACK|a " + verb)

        def rested(to: int) -> None:
            bend = bends.get(to, cell)
            afloat = swimming or state.cells[to] == rules.WATER
            self.board.trace(state, [cell] + line(cell, bend) + line(bend, to) if afloat else [])
            after = state.copy()
            after.apply(ways[to])
            gain = after.scores()[state.turn] - state.scores()[state.turn]
            self.say(state, words, "SCORE %+d" % gain if gain else "ICED IN" if ashore else "")

        self.say(state, words)
        return cursor.pick(sorted(ways), self.board.box, start, moved, rested)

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
