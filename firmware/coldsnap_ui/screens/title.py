"""The title, with the way back into the newest unfinished game."""

from coldsnap import games
from coldsnap_ui import art, buttons, chrome, menu, saves, screen, sound
from coldsnap_ui.colours import GREEN, NAVY, SKY, WHITE
from coldsnap_ui.text import CENTRE, small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap_ui.cursor import Box
    from coldsnap_ui.shell import Place

_MIDDLE = screen.WIDTH // 2


def _box(index: int) -> "Box":
    return _MIDDLE - 58 + 59 * index, 62, 57, 13


def run() -> "Place":
    chrome.clear()
    art.picture(art.SHELL, "title", _MIDDLE - 80, 2)
    unfinished = [entry for entry in saves.entries() if not entry.finished]
    if not unfinished:
        chrome.hints("a START", x=_MIDDLE - 14)
        while buttons.wait() not in ("a", "menu"):
            pass
        sound.play("confirm")
        return ("screens.picker",)
    screen.box(_MIDDLE - 59, 61, 118, 24, NAVY)
    menu.button(_box(0), "CONTINUE", GREEN, NAVY)
    menu.button(_box(1), "GAMES")
    small.write(games.part(unfinished[0].game, "facts").NAME, _MIDDLE - 57, 78, WHITE)
    small.write("%d SEATS" % len(unfinished[0].seats), _MIDDLE + 42, 78, SKY, CENTRE)
    chrome.hints("< CHOOSE|a OK", x=_MIDDLE - 26)
    while (choice := menu.pick(2, _box)) is None:
        pass
    return ("screens.picker",) if choice else ("visit", "resume", unfinished[0].id)
