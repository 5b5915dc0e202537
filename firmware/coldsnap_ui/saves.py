"""The shell's saved games and preferences. A store that fails never raises here: `trouble` says why."""

import json

from coldsnap import const, games
from coldsnap.store import saved
from coldsnap.store.slots import CRASH, FINISHED, NOTHING, PLAYING, PREFS, Store, Trouble
from coldsnap_ui import idle, modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.match import Match

_MOST_CRASH = const(700)
_POLL_EVERY = const(16)

store = Store(int, (8, 24))  # empty until `start`
prefs: dict[str, str] = {}
trouble = ""  # why the game on screen is not being saved
_kept = (-1, 0)  # the id and revision of the match that was last saved or loaded


def start() -> None:
    """Open the store, making it first if need be."""
    modules.call("screens.storage")


def read_prefs() -> None:
    prefs.clear()
    prefs.update(_stored_prefs())


def keep_prefs() -> None:
    if prefs != _stored_prefs():
        _put(PREFS, 0, json.dumps(prefs).encode())


def keep_crash(text: str) -> None:
    body = text[-_MOST_CRASH:].encode()
    if body != store.body(CRASH):
        _put(CRASH, 0, body)


def admit(match: "Match") -> bool:
    """Whether a new game may start. If there is no room for it, the person chooses what to do."""
    global trouble
    for may_ask in (True, False):
        try:
            store.survivors(PLAYING, match.id)
            trouble = ""
        except Trouble as error:
            trouble = str(error)
        if not (trouble and may_ask and store.having(PLAYING)) or store.locked:
            break
        if not modules.call("screens.make_room"):
            trouble = ""
            return False
    return True


def holds(match: "Match") -> bool:
    """Whether a match is in the store just as it stands."""
    return _kept == (match.id, match.revision)


def keep(match: "Match") -> None:
    """Save a match if it has changed."""
    global trouble, _kept
    if match.revision and not holds(match):
        try:
            saved.keep(store, match)
            trouble, _kept = "", (match.id, match.revision)
        except Trouble as error:
            trouble = str(error)


def entries(any_game: bool = False) -> list[saved.Entry]:
    """The saved games, newest first. Those of games that this version lacks are left out unless asked for."""
    found = [_entry(slot) for slot in reversed(store.having(PLAYING, FINISHED))]
    return [entry for entry in found if entry and (any_game or entry.game in games.GAME_IDS)]


def load(match_id: int) -> "Match | None":
    """A saved game at its last step. If it cannot be had, the person is told."""
    global trouble, _kept
    slot = store.find(PLAYING, match_id)
    entry = slot >= 0 and store.check(slot) and _entry(slot)
    if entry:
        try:
            match = entry.replay(lambda offset, size: store.read(slot, offset, size), _replay)
            trouble, _kept = store.locked, (match_id, match.revision)
            return match
        except MemoryError:
            raise
        except Exception:  # steps are not checked against the rules, so a bad one can raise anything
            pass
    modules.call("screens.lost_game", slot >= 0)
    return None


def delete(match_id: int) -> bool:
    global _kept
    if _kept[0] == match_id:
        _kept = (-1, 0)
    return store.find(PLAYING, match_id) < 0 or _put(NOTHING, match_id, b"")


def _replay(match: "Match", step: int) -> None:
    match.replay(step)
    if match.at % _POLL_EVERY == 0:
        idle.poll()


def _entry(slot: int) -> "saved.Entry | None":
    try:
        return saved.Entry(store.read(slot, 0, saved.MOST_HEAD))
    except Exception:
        return None


def _stored_prefs() -> dict[str, str]:
    try:
        return json.loads(store.body(PREFS).decode())
    except ValueError:
        return {}


def _put(kind: int, key: int, body: bytes) -> bool:
    try:
        store.put(kind, key, body)
        return True
    except Trouble:
        return False
