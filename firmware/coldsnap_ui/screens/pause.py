"""The pause menu."""

from coldsnap import games
from coldsnap.match import HINTED
from coldsnap_ui import battery, chrome, menu, modules, motion, saves
from coldsnap_ui.cursor import Paused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap_ui.play import Play
    from coldsnap_ui.shell import Place


def _hint(play: "Play") -> None:
    match, seat = play.match, play.match.state.turn
    play.view.say(play.seen, "FINDING A HINT...")
    chrome.hints("m CANCEL")
    start = match.state.seen_by(seat)
    state = start.copy()
    plan: list[int] = []
    while not plan or play.view.joined(state):
        plan.append(play.think(match.think("hard", state, len(plan))))
        state.apply(plan[-1])
    match.note_aid(HINTED)
    play.plan = plan
    chrome.advice = games.part(match.game, "reasons").reason(start, plan)


def items_for(play: "Play") -> list[str]:
    if play.guided:
        return ["RESUME", "HOW TO PLAY", "SETTINGS", "QUIT"]
    extra = [play.view.extra] if play.view.extra else []
    return ["RESUME"] + extra + ["UNDO", "HINT", "REVIEW", "HOW TO PLAY", "SEATS", "SETTINGS", "QUIT"]


def _choose(play: "Play") -> str:
    if play.guided:
        return menu.choose(items_for(play))
    refusals = {}
    if not play.view.is_person(play.match.state.turn):
        refusals["HINT"] = "IT IS NOT A PERSON'S TURN"
    if not play.match.at:
        refusals["UNDO"] = refusals["REVIEW"] = "NOTHING HAS BEEN PLAYED YET"
    return menu.choose(items_for(play), saves.trouble or "GAME IS SAVED", refusals)


def run(play: "Play") -> "Place | None":
    """Returns where to go, or None to play on."""
    match = play.match
    left = battery.percent()
    note = "" if left is None else "BATTERY %d%%" % left
    chrome.prompt("NOT SAVED" if saves.trouble and not play.guided else "PAUSED", note=note)
    chrome.hints("a CHOOSE|b RESUME")
    item = _choose(play)
    if item == "UNDO":
        if match.undo(play.view.joined):
            play.start_over()
        else:
            play.redraw()
            menu.notice("NOTHING TO UNDO", "No person has made a choice yet.")
    elif item == "HINT":
        try:
            _hint(play)
        except Paused:
            motion.settle()
    elif item == "REVIEW":
        modules.call("screens.review", play, match.at)
    elif item == "HOW TO PLAY":
        modules.call("screens.rules", match.game, play.view.phase(play.seen))
    elif item == "SEATS":
        modules.call("screens.seats", play)
    elif item == "SETTINGS":
        modules.call("screens.settings")
    elif item == "QUIT":
        if play.guided:
            return ("screens.new_game", match.game)
        if not saves.trouble:
            return ("screens.picker", match.game)
        play.redraw()
        if menu.confirm("LOSE THIS GAME?", "It is not saved. %s." % saves.trouble, "QUIT"):
            return ("screens.picker", match.game)
    elif item and item == play.view.extra:
        play.view.run_extra(play.seen)
    return None
