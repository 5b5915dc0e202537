"""The view: it shows what each step did, slowly enough to follow when a computer did it."""

from coldsnap.games.snowman_meltdown import rules
from coldsnap_ui import chrome, corners, motion, screen, sound
from coldsnap_ui.colours import NIGHT
from coldsnap_ui.games.snowman_meltdown.board import (
    COIN,
    DROP,
    DRYER,
    HELD,
    Board,
    frame_of,
    name_of,
    tile_box,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Events
    from coldsnap.games.snowman_meltdown.rules import Meltdown


class View(Board):
    def phase(self, state: "Meltdown") -> str:
        if state.phase == rules.ACTING and state.clocks[state.mover] == rules.CLOCK_LIMIT:
            return "clock"
        return "goal goal move attack attack field".split()[state.phase]

    def forced(self, state: "Meltdown", step: int) -> str:
        if state.phase == rules.PICKING:
            return "ONLY ONE SUIT IS LEFT"
        if state.phase == rules.ATTACKING:
            return "NO COIN TO ROB, SO MELT"
        return self.why_stuck(state, step >> 6 & 15) + ": MUST MELT"

    def why_stuck(self, state: "Meltdown", cell: int) -> str:
        if state.clocks[state.turn] == rules.CLOCK_LIMIT:
            return "3 TURNS, NO HIT"
        return "FIELD IN THE WAY" if state.reach(state.turn, cell) else "ON A 0, NO COIN"

    def show(self, before: "Meltdown", step: int, after: "Meltdown", events: "Events") -> None:
        watched = self.replaying or not self.is_person(before.turn)
        for event in events:
            kind, seat, detail = event[:3]
            if kind == rules.MOVED:
                self._slide(before, after, event, watched)
            elif kind == rules.MELTED:
                self._melt(before, after, event, watched)
            elif kind == rules.HELD_UP:
                self.say(before, "HOLDS UP %s!" % name_of(before, seat))
                self.light(before, detail >> 2, DRYER)
                sound.play("refuse")
                motion.pause(700 if watched else 300)
            elif kind == rules.PAID:
                self.say(before, "PAYS UP")
                self._toss(self.purse(before, seat), self.purse(before, event[3]), watched)
            elif kind == rules.RAISED:
                self.say(before, "RAISES A FIELD")
                x, y, _, _ = tile_box(detail)
                self._toss(self.purse(before, seat), (x + 20, y + 12), watched)
                self.light(after, detail)
            elif kind == rules.OUT:
                self.seats(after)
                chrome.prompt(name_of(before, seat) + " IS OUT!", seat, self.livery(before, seat))
                motion.pause(900)
            elif kind == rules.PICKED:
                self.suit(after, detail)
                sound.play("place")
                motion.pause(500 if watched else 200)
                if after.phase == rules.LAYING:
                    screen.fill(0, 10, 120, 88, NIGHT)
                    self.stale = 0xFFFF
            elif kind == rules.LAID:
                self.say(before, "LAYING THE TILES")
                chrome.hints("a HURRY|m MENU")
                self.light(after, detail)
                sound.play("move")
                motion.pause(70)
            else:
                self.stale |= 1 << detail
        self.seats(after)
        motion.pause(0)
        self.tidy(after)

    def _slide(self, before: "Meltdown", after: "Meltdown", event: tuple[int, ...], watched: bool) -> None:
        _, seat, snowman, end, price, east, south = event
        cell, frame = snowman >> 2, frame_of(before, seat, snowman)
        if watched:
            self.say(before, "PAYS 1 TO SLIDE" if price else "SLIDES")
            self.light(before, cell, HELD)
            corners.point(tile_box(end))
            motion.pause(500)
        x, y, _, _ = tile_box(cell)
        motion.lift(self.art, "snowman", x + 13, y + 1, frame)
        self.light(before, cell, 0, frame)
        motion.pause(0)
        self.tidy(before)
        tiles = max(abs(east), abs(south))
        east, south, ms = east // tiles, south // tiles, 250 if tiles < 3 else 150
        for _ in range(tiles):
            cell = rules.shifted(cell, east, south)
            to_x, to_y, _, _ = tile_box(cell)
            if (to_x - x, to_y - y) != (30 * east, 22 * south):
                # Off one edge, and back in at the other.
                motion.slide(x + 13 + 20 * east, y + 1 + 15 * south, ms * 2 // 3)
                motion.put(to_x + 13 - 20 * east, to_y + 1 - 15 * south)
            x, y = to_x, to_y
            motion.slide(x + 13, y + 1, ms, 2)
        motion.drop()
        corners.point(None)
        sound.play("place")
        self.light(after, end)
        if watched:
            self.seats(after)
            motion.pause(250)

    def _melt(self, before: "Meltdown", after: "Meltdown", event: tuple[int, ...], watched: bool) -> None:
        _, seat, snowman, attacker = event
        cell = snowman >> 2
        x, y, _, _ = tile_box(cell)
        if seat != before.turn:
            words = "MELTS " + name_of(before, seat)
        else:
            words = "MELTS ITS OWN" if seat == attacker else "REFUSES TO PAY"
        self.say(before, words)
        self.light(before, cell, DRYER)
        sound.play("hit")
        if seat != attacker:
            motion.lift(self.art, "mark", x + 22, y, DRYER)
            motion.slide(x + 22, y + 10, 200)
            motion.slide(x + 22, y + 2, 200)
        motion.pause(200)
        self.light(after, cell, DRYER)
        motion.lift(self.art, "mark", x + 13, y + 8, DROP)
        motion.slide(x + 13, y + 18, 250)
        motion.drop()
        motion.pause(350 if watched else 0)

    def _toss(self, start: tuple[int, int], end: tuple[int, int], watched: bool) -> None:
        sound.play("gain")
        motion.lift(self.art, "mark", start[0], start[1], COIN)
        motion.slide(end[0], end[1], 500 if watched else 300, 10)
        motion.drop()
