"""Asking a person for each step."""

from coldsnap.games.snowman_meltdown import rules
from coldsnap.games.snowman_meltdown.rules import END, KIND, MELT, PAY, ROB
from coldsnap_ui import chrome, cursor, screen
from coldsnap_ui.colours import GREY, SEA, WHITE
from coldsnap_ui.games.snowman_meltdown.board import (
    COIN,
    DROP,
    HELD,
    TICK,
    crowd_on,
    frame_of,
    suit_box,
    tile_box,
)
from coldsnap_ui.games.snowman_meltdown.scenes import Scenes, name_of
from coldsnap_ui.text import CENTRE, small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from coldsnap.games.snowman_meltdown.rules import Meltdown
    from coldsnap_ui.cursor import Box


class View(Scenes):
    def phase(self, state: "Meltdown") -> str:
        if state.phase == rules.ACTING and state.clocks[state.mover] == rules.CLOCK_LIMIT:
            return "clock"
        return "goal goal move attack attack field".split()[state.phase]

    def forced(self, state: "Meltdown", step: int) -> str:
        if state.phase == rules.PICKING:
            return "ONLY ONE SUIT IS LEFT"
        if state.phase == rules.ATTACKING:
            return "NO COIN TO ROB, SO MELT"
        return self._why_stuck(state, step >> 6 & 15) + ": MUST MELT"

    def _why_stuck(self, state: "Meltdown", cell: int) -> str:
        if state.clocks[state.turn] == rules.CLOCK_LIMIT:
            return "3 TURNS, NO HIT"
        return "FIELD IN THE WAY" if state.reach(state.turn, cell) else "ON A 0, NO COIN"

    def ask(self, state: "Meltdown", legal: list[int], plan: "Sequence[int]") -> "Sequence[int] | None":
        start = plan[0] if plan else None
        if state.phase == rules.PICKING:
            self.say(state, "PICK A SUIT")
            chrome.hints("a PICK|m MENU" + self.back)
            step = cursor.pick(legal, suit_box, start or legal[0])
        elif state.phase == rules.ACTING:
            step = self._action(state, legal, start)
        elif state.phase == rules.SHIELDING:
            step = self._field(state, legal, start or END)
        else:
            step = self._fight(state, legal, start or legal[0])
        if step is None:
            self.tidy(state)
            return None
        return [step]

    def _action(self, state: "Meltdown", legal: list[int], start: int | None) -> int | None:
        clock = state.clocks[state.turn]
        snowmen = sorted({step >> 4 & 63 for step in legal})
        planned = 0 if start is None else start >> 4 & 63
        cell = planned >> 2 if planned else None
        while True:
            self.tidy(state)
            words = "PICK A SNOWMAN|PICK A SNOWMAN|HIT NOW, OR MELT NEXT TURN|3 TURNS, NO HIT: MELT ONE"
            self.say(state, words.split("|")[clock])
            chrome.hints(("a MELT IT" if clock == rules.CLOCK_LIMIT else "a PICK UP") + "|m MENU" + self.back)
            cell = cursor.pick(sorted({snowman >> 2 for snowman in snowmen}), tile_box, cell)
            if cell is None:
                return None
            here = [snowman for snowman in snowmen if snowman >> 2 == cell]
            snowman = here[0] if len(here) == 1 else self._which(state, here, planned)
            if snowman:
                steps = [step for step in legal if step >> 4 & 63 == snowman]
                step = steps[0] if clock == rules.CLOCK_LIMIT else self._where(state, steps, start)
                if step:
                    return step

    def _which(self, state: "Meltdown", snowmen: list[int], start: int) -> int | None:
        cell = snowmen[0] >> 2
        crowd = crowd_on(state, cell)
        pitch = min(18, 112 // len(crowd))
        left = 55 - pitch * (len(crowd) - 1) // 2
        self.say(state, "WHICH ONE?")
        chrome.hints("a THIS ONE|b BACK")
        self.light(state, cell, HELD)
        top = self.tray(cell)
        screen.fill(3, top + 26, 113, 3, SEA)
        for index, frame in enumerate(crowd):
            x = left + pitch * index
            self.art.draw("snowman", x, top + 8, frame)
            own = frame // 3 == state.suits[state.turn]
            small.write(str(frame % 3 + 1), x + 4, top + 31, WHITE if own else GREY, CENTRE)

        def box(snowman: int) -> "Box":
            return left + pitch * crowd.index(frame_of(state, state.turn, snowman)) - 2, top + 5, 13, 37

        return cursor.pick(snowmen, box, start if start in snowmen else snowmen[-1])

    def _where(self, state: "Meltdown", steps: list[int], start: int | None) -> int | None:
        seat, cell = state.turn, steps[0] >> 6 & 15
        moves = [step for step in steps if step < MELT]
        words = "SLIDE WHERE?" if moves else self._why_stuck(state, cell)
        self.say(state, words)
        self.tidy(state)
        self.light(state, cell, HELD)
        for step in moves:
            self.light(state, step & 15, COIN if state.price(step) else TICK)
        if start not in steps:
            # Start on a free move, so that a hasty press costs nothing.
            start = ([step for step in moves if not state.price(step)] or steps)[0]

        def moved(step: int) -> None:
            if step >= MELT:
                deed = "MELT IT"
            else:
                after = state.copy()
                after.apply(step)
                deed = ("HIT" if after.phase == rules.ATTACKING else "GO") + ", PAY 1" * state.price(step)
            chrome.hints("b BACK|a " + deed, "MELT" if steps[-1] >= MELT else "")

        def rested(step: int) -> None:
            trap = step < MELT and not state.free_reach(seat, step & 15)
            self.say(state, words, "A TRAP!" if trap else "" if state.coins[seat] or not moves else "NO COIN")

        def box(step: int) -> "Box":
            return tile_box(step & 15) if step < MELT else chrome.pill_box("MELT")

        return cursor.pick(steps, box, start, moved, rested)

    def _field(self, state: "Meltdown", legal: list[int], start: int) -> int | None:
        self.say(state, "RAISE A FIELD?")
        for step in legal:
            if step != END:
                self.light(state, step & 15, COIN)
        pill = "NO FIELD" if END in legal else ""
        back = self.back[1:] or "m MENU"
        return cursor.pick(
            legal,
            lambda step: chrome.pill_box(pill) if step == END else tile_box(step & 15),
            start,
            lambda step: chrome.hints(back + ("|a END TURN" if step == END else "|a PAY 1"), pill),
        )

    def _fight(self, state: "Meltdown", legal: list[int], start: int) -> int | None:
        """The tray of an attack or its answer: a column for each victim, with a button for each way."""
        answering = state.phase == rules.ANSWERING
        cell = state.snowmen[state.target] >> 2 if answering else state.target

        def victim(step: int) -> int:
            if answering:
                return frame_of(state, state.turn, state.snowmen[state.target])
            return 3 * (step >> 2 & 3) + (step & 3) - 1

        victims = sorted({victim(step) for step in legal})
        pitch = min(38, 114 // len(victims))
        left = 4 if len(victims) == 1 else 60 - pitch * len(victims) // 2
        self.say(
            state, "PAY OR MELT?" if answering else "ATTACK HOW?" if len(victims) == 1 else "ATTACK WHOM?"
        )
        self.light(state, cell, HELD)
        top = self.tray(cell)

        def box(step: int) -> "Box":
            # The kinds go DRY, ROB, PAY, REFUSE: the second of each pair is the lower button.
            return left + pitch * victims.index(victim(step)), top + 22 + 10 * (step >> 10 & 1), pitch - 1, 9

        for step in legal:
            x, y, width, height = box(step)
            self.art.draw("snowman", x + (width - 9) // 2, top + 1, victim(step))
            screen.box(x, y, width, height, SEA)
            self.art.draw(
                "mark",
                x + (1 if pitch > 27 else (width - 9) // 2),
                y,
                COIN if step & KIND in (ROB, PAY) else DROP,
            )
            if pitch > 27:
                small.write("MELT ROB PAY REFUSE".split()[(step >> 10) - 2], x + 11, y + 2, WHITE)
        if answering:
            self.paragraph(
                name_of(state, state.mover) + " WANTS A COIN. REFUSE, AND THIS ONE MELTS.", 46, top + 8
            )
        elif len(victims) == 1:
            self.paragraph("MELT IT A SIZE, OR ROB: THEN THEY CHOOSE TO PAY A COIN OR MELT.", 46, top + 5)

        def moved(step: int) -> None:
            size = victim(step) % 3
            deed = "MELT %d TO %d" % (size + 1, size) if size else "MELT AWAY"
            if step & KIND in (ROB, PAY):
                deed = "PAY 1 COIN" if answering else "ROB 1 COIN"
            chrome.hints((self.back[1:] or "m MENU") + "|a " + deed)

        return cursor.pick(legal, box, start, moved)
