"""One visit to a game, from loading it to leaving it."""

from coldsnap.game import OVER
from coldsnap.match import Match
from coldsnap_ui import chrome, link, modules, motion, power, saves
from coldsnap_ui.play import Play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from coldsnap_ui.shell import Place


def _open(how: str, what: "Any") -> Match | None:
    if how == "start":
        match = Match(*what)
        return match if saves.admit(match) else None
    return what if how == "unsaved" else saves.load(what)


def run(how: str, what: "Any") -> "Place":
    """`how` is "start" (with a Match's arguments), "resume" or "review" (an id), or "unsaved" (a Match)."""
    match = _open(how, what)
    if not match:
        return ("screens.picker",)
    try:
        play = Play(match)
        if how == "review" and not modules.call("screens.review", play, 0):
            return ("screens.picker", match.game)
        while True:
            place = modules.call("screens.result", play) if match.state.turn == OVER else play.run()
            if place:
                return place
    except link.Wanted:
        pass
    finally:
        motion.settle()
        power.glow(0)
        chrome.advice = ""
        match.seek(len(match.steps))
        saves.keep(match)
    # The computer wants the store. A game that is not safely in it stays in memory meanwhile.
    return ("sync", ("visit", "resume", match.id) if saves.holds(match) else ("visit", "unsaved", match))
