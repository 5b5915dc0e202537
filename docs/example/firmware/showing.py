"""A step's animation. In memory only while it plays."""

from coldsnap_ui import motion, screen, sound
from coldsnap_ui.colours import NAVY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.icicles.rules import Icicles

    from coldsnap.game import Events

    from .view import View


def run(view: "View", before: "Icicles", step: int, after: "Icicles", events: "Events") -> None:
    for _, icicle in events:
        x = 6 + 9 * icicle
        sound.play("hit")
        screen.fill(x, 30, 7, 10, NAVY)
        motion.lift(view.art, "icicle", x, 30)
        motion.slide(x, 100, 200)
        motion.drop()
