"""A review, which may end in playing on from an earlier point as a new game."""

from coldsnap.match import UNDONE
from coldsnap_ui import fresh, modules, saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap_ui.play import Play


def run(play: "Play", start: int) -> bool:
    """Leaves the match at its end. True if that is now an earlier point, where a new game has begun."""
    match, kept_id = play.match, play.match.id
    play.view.replaying = True
    try:
        match.seek(start)
        while modules.call("screens.browse", play):
            # The old game is in the store already, so this match can become the new one.
            match.id = fresh.new_id()
            if saves.admit(match):
                kept_id = match.id
                match.steps.truncate(match.at)
                match.note_aid(UNDONE)
                play.start_over()
                return True
            match.id = kept_id
        return False
    finally:
        match.id, play.view.replaying = kept_id, False
        match.seek(len(match.steps))
