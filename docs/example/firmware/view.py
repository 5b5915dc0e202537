"""Icicles on the screen."""

from coldsnap_ui import chrome, cursor, motion, screen, sound
from coldsnap_ui.colours import NAVY, WHITE
from coldsnap_ui.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from coldsnap.games.icicles.rules import Icicles

    from coldsnap.game import Events


class View(BaseView):
    def draw(self, state: "Icicles") -> None:
        screen.fill(0, 10, 120, 103, NAVY)
        screen.fill(0, 24, 120, 6, WHITE)
        for icicle in range(state.left):
            self.art.draw("icicle", 6 + 9 * icicle, 30)
        if screen.WIDE:
            chrome.panel("ICICLES")

    def ask(self, state: "Icicles", legal: list[int], plan: "Sequence[int]") -> "Sequence[int] | None":
        self.say(state, "SNAP HOW MANY?")
        step = cursor.pick(
            legal,
            lambda step: (5 + 9 * (state.left - step), 29, 9 * step, 12),
            plan[0] if plan else None,
            lambda step: chrome.hints("m MENU%s|a SNAP %d" % (self.back, step)),
        )
        return None if step is None else [step]

    def show(self, before: "Icicles", step: int, after: "Icicles", events: "Events") -> None:
        for _, icicle in events:
            x = 6 + 9 * icicle
            sound.play("hit")
            screen.fill(x, 30, 7, 10, NAVY)
            motion.lift(self.art, "icicle", x, 30)
            motion.slide(x, 100, 200)
            motion.drop()

    def forced(self, state: "Icicles", step: int) -> str:
        return "ONLY ONE IS LEFT"
