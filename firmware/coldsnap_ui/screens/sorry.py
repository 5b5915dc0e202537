"""The notice after an unexpected exception."""

from coldsnap_ui import buttons, chrome, crash, labels, menu, saves, sound
from coldsnap_ui.colours import YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap_ui.shell import Place


def run() -> "Place":
    sound.play("refuse")
    saves.keep_crash(crash.last)
    menu.page("SORRY!")
    y = menu.message(
        "SOMETHING BROKE", "Saved games are safe. On a computer, coldsnap doctor fetches the report.", 9
    )
    chrome.hints("a TITLE")
    cause = crash.last.strip().split("\n")[-1].split(":")[0]
    with labels.Caption(
        "".join([letter for letter in cause if " " <= letter <= "~"])[:24], 60, y + 2, YELLOW
    ):
        while buttons.wait() not in ("a", "b", "menu"):
            pass
    return ("screens.title",)
