"""The last round, played again for a person who has just been handed the device."""

from coldsnap_ui import chrome, motion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap_ui.play import Play


def run(play: "Play") -> None:
    match, view = play.match, play.view
    seat, end = match.state.turn, match.at
    try:
        # Back over the other seats' steps, to just after this seat's own last one.
        match.find_back(lambda state: 0 <= state.turn != seat)
        match.seek(match.at + 1 if match.find_back(lambda state: state.turn == seat) else 0)
        view.replaying = True
        play.redraw()
        motion.settle()
        while match.at < end and not motion.hurried:
            if match.state.turn >= 0:
                view.say(play.seen, "EARLIER...")
            chrome.hints("a SKIP")
            motion.pause(250)
            play.forward()
        motion.pause(400)
    finally:
        view.replaying = False
        match.seek(end)
        motion.settle()
