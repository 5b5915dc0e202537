"""The list of saved games: those in progress, then the finished ones, newest first."""

from coldsnap import const
from coldsnap.game import HUMAN
from coldsnap.store.slots import Store
from coldsnap_ui import art, buttons, chrome, cursor, keeping, menu, saves, screen, sound
from coldsnap_ui.colours import GREEN, ICE, NAVY, SEA, SKY, WHITE
from coldsnap_ui.text import CENTRE, RIGHT, small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.store.saved import Entry

_ROWS = const(5)
_TOP = const(12)
_PITCH = const(20)
_MOVES = {"up": -1, "down": 1, "left": -_ROWS, "right": _ROWS}


def run(game: str | None = None) -> tuple[str, int] | None:
    """("resume", id) or ("review", id) for the game that was chosen, among all or among one game's."""
    at = 0
    while True:
        found = [entry for entry in every_entry() if game in (None, entry.game)]
        entries = [entry for finished in (False, True) for entry in found if entry.finished == finished]
        if not entries:
            menu.page("SAVED GAMES")
            menu.notice("NOTHING YET", "GAMES SAVE THEMSELVES AS YOU PLAY, AND ARE LISTED HERE.")
            return None
        at = pick("SAVED GAMES", entries, min(at, len(entries) - 1), "OPEN")
        if at < 0:
            return None
        entry = entries[at]
        chrome.hints("^ CHOOSE|a OK|b BACK")
        answer = menu.choose(("RESULT" if entry.finished else "CONTINUE", "REVIEW", "DELETE"), _name(entry))
        if answer == "DELETE":
            delete(entry)
        elif answer:
            return "review" if answer == "REVIEW" else "resume", entry.id


def every_entry() -> "list[Entry]":
    return keeping.entries(Store(*saves.shelf))


def delete(entry: "Entry") -> bool:
    """Delete a game, if the person agrees."""
    menu.page("SAVED GAMES")
    words = "%s, %s, WILL BE GONE FROM THIS HANDHELD." % (_name(entry), _length(entry))
    if not menu.confirm("DELETE IT?", words, "DELETE"):
        return False
    if saves.delete(entry.id):
        return True
    menu.page("SAVED GAMES")
    menu.notice("NOT DELETED", (Store(*saves.shelf).locked or "The drive is damaged") + ".")
    return False


def pick(title: str, entries: "list[Entry]", at: int, verb: str) -> int:
    """The place of the entry that was chosen, or -1."""
    count, page = len(entries), -1
    try:
        while True:
            if at // _ROWS != page:
                page = at // _ROWS
                cursor.point(None)
                _draw_page(title, entries, page)
                chrome.hints("%s MOVE|a %s|b BACK" % ("+" if count > _ROWS else "^", verb))
            cursor.point((2, _TOP + at % _ROWS * _PITCH, 116, _PITCH - 2))
            screen.show()
            key = buttons.wait()
            if key not in _MOVES:
                sound.play("confirm" if key == "a" else "back")
                return at if key == "a" else -1
            sound.play("move")
            move = _MOVES[key]
            at = (at + move) % count if move in (1, -1) else max(0, min(at + move, count - 1))
    finally:
        cursor.point(None)


def _draw_page(title: str, entries: "list[Entry]", page: int) -> None:
    chrome.clear()
    for row, entry in enumerate(entries[page * _ROWS : (page + 1) * _ROWS]):
        y = _TOP + row * _PITCH
        screen.box(2, y, 116, _PITCH - 2, NAVY if entry.finished else SEA)
        small.write(_name(entry), 7, y + 2, WHITE)
        small.write(
            "OVER" if entry.finished else "IN PLAY", 112, y + 2, SKY if entry.finished else GREEN, RIGHT
        )
        for seat, kind in enumerate(entry.seats[:6]):
            art.picture(art.SHELL, "kind", 7 + 9 * seat, y + 9, 1 if kind == HUMAN else 0)
        small.write(_length(entry), 112, y + 10, ICE, RIGHT)
    if screen.WIDE:
        chrome.panel("KEPT")
        finished = [entry.finished for entry in every_entry()]
        for row, label in enumerate(("IN PLAY", "OVER")):
            small.write(label, 141, 26 + 30 * row, SKY, CENTRE)
            kept = "%d OF %d" % (finished.count(row == 1), Store(*saves.shelf).limits[row])
            small.write(kept, 141, 35 + 30 * row, WHITE, CENTRE)
    pages = (len(entries) + _ROWS - 1) // _ROWS
    chrome.prompt(title, note="%d/%d" % (page + 1, pages) if pages > 1 else "")


def _name(entry: "Entry") -> str:
    # A game that this version lacks may be named in letters that the font lacks too.
    return "".join([letter if "0" <= letter <= "z" else " " for letter in entry.game[:16]])


def _length(entry: "Entry") -> str:
    return "%d STEP%s" % (entry.steps, "" if entry.steps == 1 else "S")
