"""The pause menu's look at each seat's sheet in full."""

from coldsnap.games.snowstack import rules
from coldsnap_ui import chrome, cursor
from coldsnap_ui.games.snowstack import board
from coldsnap_ui.screen import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.snowstack.rules import Snowstack
    from coldsnap_ui.games.snowstack.view import View


def run(view: "View", state: "Snowstack") -> None:
    def rested(seat: int) -> None:
        for column in range(6):
            board.stack(view.art, state, seat, column)
            show()
        words = "%d SPACES TO FILL" % (rules.SPACES - state.filled[seat])
        chrome.prompt("SHEET", seat, seat, words if state.can_fill(seat) else "CANNOT BE FILLED")

    chrome.clear()
    view.draw(state)
    chrome.hints("^ SEAT|b BACK")
    try:
        cursor.pick(
            range(state.seats), lambda seat: board.card_box(state.seats, seat), state.mover, None, rested
        )
    except cursor.Paused:
        pass
