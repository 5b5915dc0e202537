"""Stepping back and forth through a game, and playing on from any point of it."""

from coldsnap import const
from coldsnap.game import OVER
from coldsnap.match import UNDONE
from coldsnap_ui import buttons, chrome, fresh, menu, motion, saves, sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap_ui.play import Play

_LEAP = const(20)


def _branch(play: "Play") -> bool:
    """Turn the match into a new game that starts here. The old one is already in the store."""
    match = play.match
    words = "This starts a new game from here. The old one " + (
        "is not saved." if saves.trouble else "is kept."
    )
    if not menu.confirm("PLAY ON?", words):
        return False
    old_id, admitted = match.id, False
    try:
        match.id = fresh.new_id()
        admitted = saves.admit(match)
    finally:
        if not admitted:
            match.id = old_id
    if admitted:
        match.steps.truncate(match.at)
        match.note_aid(UNDONE)
        play.start_over()
    return admitted


def _browse(play: "Play") -> bool:
    """True if the person chose to play on from where the match now is."""
    match = play.match
    last = len(match.steps)
    play.redraw()
    while True:
        motion.settle()
        seat = match.state.turn
        livery = play.view.livery(play.seen, seat) if seat >= 0 else 0
        chrome.prompt("REVIEW", seat, livery, "STEP %d/%d" % (match.at, last))
        chrome.hints("< 1|^ 20|b BACK" + ("" if seat == OVER else "|a PLAY ON"))
        key = buttons.wait()
        if key in ("b", "menu"):
            return False
        if key == "a" and seat != OVER:
            if _branch(play):
                return True
            play.redraw()
            continue
        leap = {"left": -1, "right": 1, "up": -_LEAP, "down": _LEAP}.get(key, 0)
        target = min(max(match.at + leap, 0), last)
        if target == match.at:
            sound.play("refuse")
        elif key == "right":
            play.forward()
        else:
            match.seek(target)
            play.redraw()


def run(play: "Play", start: int) -> bool:
    """Leaves the match at its end. True if that is now an earlier point, where a new game has begun."""
    match = play.match
    play.view.replaying = True
    try:
        match.seek(start)
        return _browse(play)
    finally:
        play.view.replaying = False
        match.seek(len(match.steps))
