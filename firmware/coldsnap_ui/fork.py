"""A new game that starts from an earlier point of another."""

from coldsnap.match import UNDONE
from coldsnap_ui import fresh, saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.match import Match


def run(match: "Match", at: int) -> None:
    """Turn a match into the new game, unless the person will not make room. Its old save stays."""
    kept_id, match.id = match.id, fresh.new_id()
    try:
        if saves.admit(match):
            kept_id = match.id
            match.seek(at)
            match.steps.truncate(at)
            match.note_aid(UNDONE)
    finally:
        match.id = kept_id
