"""Opening a store at power-on: find the newest whole record, and believe its list of live slots."""

import os

from coldsnap import const
from coldsnap.store.slots import GUARD, STRIDE, VERSION, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

UNFINISHED = "setup"  # a file that exists until set-up is done
NEWER = "Saves need a newer Coldsnap"
READ_ONLY = "The drive is read-only"

_MOST_SLOTS = const(48)


def mount(folder: str, sync: "Callable[[], object]", limits: tuple[int, int]) -> Store:
    """The store in a folder. If it has no `files` and is not `locked`, it needs setting up."""
    store = Store(sync, limits)
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        names = []
    versions = [version_of(name) for name in names]
    if max(versions + [0]) > VERSION:
        store.locked = NEWER
    elif UNFINISHED not in names:
        for name, version in zip(names, versions):
            if version:
                _open(store, folder + "/" + name)
        _scan(store)
    return store


def version_of(name: str) -> int:
    """The format of a file of slots, which is named like v1-00.bin, or 0 for any other file."""
    start, _, end = name.lower().partition("-")
    return int(start[1:]) if start[:1] == "v" and start[1:].isdigit() and end[2:] == ".bin" else 0


def _open(store: Store, path: str) -> None:
    try:
        count = min((os.stat(path)[6] - GUARD) // STRIDE, _MOST_SLOTS - len(store.keys))
        if count <= 0:
            return
        try:
            store.files.append((open(path, "r+b"), count))
        except OSError:
            store.files.append((open(path, "rb"), count))
            store.locked = READ_ONLY
    except OSError:
        store.locked = "The drive is damaged"
        return
    store.kinds.extend(bytes(count))
    store.keys.extend([0] * count)


def _scan(store: Store) -> None:
    whole = []
    listed = bytes(6)
    for slot in range(len(store.keys)):
        head = store.check(slot)
        if head:
            version, store.kinds[slot], sequence, store.keys[slot], _, live = head
            if version > VERSION:
                store.locked = NEWER
                return
            whole.append((sequence, slot))
            if sequence > store.sequence[0]:
                store.sequence[0], listed = sequence, live
    live_slots = [slot for slot in range(_MOST_SLOTS) if listed[slot >> 3] >> (slot & 7) & 1]
    store.live[:] = [slot for _, slot in sorted(whole) if slot in live_slots]
    store.lost = len(live_slots) - len(store.live)
