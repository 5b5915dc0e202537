"""After a game: the podium, the last position, and the ways on."""

from coldsnap.game import HUMAN
from coldsnap_ui import buttons, chrome, modules, sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap_ui.play import Play
    from coldsnap_ui.shell import Place


def run(play: "Play") -> "Place":
    match = play.match
    people_lost = HUMAN in match.seats and not any(map(play.view.is_person, match.state.winners()))
    sound.play("lose" if people_lost else "win")
    rematch = ("fresh", match.game, match.seats[1:] + match.seats[:1], match.options)
    while True:
        key = modules.call("screens.podium", play)
        if key == "a" and play.guided:
            return ("screens.new_game", match.game)
        if key == "a" and HUMAN in match.seats:
            if (
                modules.call("screens.card", "REMATCH", "Seat 1 goes last, and the others move up.", -1)
                == "a"
            ):
                return rematch
            continue
        play.redraw()
        chrome.prompt("GAME OVER")
        if key == "b":
            chrome.hints("a SCORES|b LEAVE")
            if buttons.wait() not in ("b", "menu"):
                continue
        chrome.hints("a CHOOSE|b BACK")
        item = modules.call(
            "menu", ("OTHER GAMES", "NEW SEATS") + (() if play.guided else ("REVIEW", "REMATCH"))
        )
        if item == "REVIEW":
            modules.call("screens.review", play, match.at)
            if play.leaving:
                return play.leaving
        elif item == "REMATCH":
            return rematch
        elif item:
            return ("screens.picker" if item == "OTHER GAMES" else "screens.new_game", match.game)
