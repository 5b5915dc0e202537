"""Icicles on the screen."""

from coldsnap_ui import chrome, screen
from coldsnap_ui.colours import NAVY, WHITE
from coldsnap_ui.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.icicles.rules import Icicles


class View(BaseView):
    def draw(self, state: "Icicles") -> None:
        screen.fill(0, 10, 120, 103, NAVY)
        screen.fill(0, 24, 120, 6, WHITE)
        for icicle in range(state.left):
            self.art.draw("icicle", 6 + 9 * icicle, 30)
        if screen.WIDE:
            chrome.panel("ICICLES")

    def forced(self, state: "Icicles", step: int) -> str:
        return "ONLY ONE IS LEFT"
