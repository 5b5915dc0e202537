"""Making a store's files, each in one unbroken run of the drive, so that its guards keep other files away."""

import gc
import os

from coldsnap import const
from coldsnap.store.mount import READ_ONLY, UNFINISHED, version_of
from coldsnap.store.slots import GUARD, STRIDE, VERSION, Trouble

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FILLER = "filler"
_FEWEST_SLOTS = const(3)  # a game, the settings and a spare
_BUDGET = const(12 * 1024)  # for each slot, with its share of the guards
_RESERVE = const(8 * 1024)  # left free for CircuitPython and for upgrades
_READ_ONLY_ERROR = const(30)


def make(folder: str, limits: tuple[int, int], progress: "Callable[[int, int], object]") -> None:
    """Make an empty store, as large as the drive allows. Raises Trouble if there can be none."""
    try:
        _make(folder, sum(limits) + 3, progress)
    except OSError as error:
        raise Trouble(READ_ONLY if error.errno == _READ_ONLY_ERROR else "The drive is damaged")


def _make(folder: str, wanted: int, progress: "Callable[[int, int], object]") -> None:
    fewest = GUARD + _FEWEST_SLOTS * STRIDE
    try:
        names = os.listdir(folder)
    except OSError:
        if _free(folder.rpartition("/")[0] or "/") < fewest:
            raise Trouble("The drive is full")
        os.mkdir(folder)
        names = []
    folder += "/"
    for name in names:
        if name.startswith(_FILLER) or version_of(name):
            os.remove(folder + name)
    if _free(folder) < fewest:
        raise Trouble("The drive is full")
    progress(0, wanted)
    open(folder + UNFINISHED, "wb").close()

    made = files = fillers = 0
    budget = wanted * _BUDGET
    count = wanted
    while True:
        count = min(count, wanted - made, (min(budget, _free(folder)) - GUARD) // STRIDE)
        path = folder + "v%d-%02d.bin" % (VERSION, files)
        if count <= 0:
            break
        size = GUARD + count * STRIDE
        if _allocate(path, size):
            with open(path, "r+b") as file:
                for slot in range(count):
                    # The space may still hold the records of an earlier store.
                    file.seek(GUARD + slot * STRIDE)
                    file.write(bytes(512))
                    made += 1
                    progress(made, wanted)
            files += 1
            budget -= size
            count = wanted
        elif count > 1 and _free(folder) < 2 * size:
            count = count * 2 // 3  # space is short: try for less, in the same place
        else:
            # Keep this broken run taken until the end, so that the next try starts beyond it.
            os.rename(path, folder + _FILLER + str(fillers))
            fillers += 1
            count = wanted

    for name in os.listdir(folder):
        if name.startswith(_FILLER) or folder + name == path:
            os.remove(folder + name)
    if made < _FEWEST_SLOTS:
        raise Trouble("The drive is full")
    os.remove(folder + UNFINISHED)


def _allocate(path: str, size: int) -> bool:
    """Make a file, and say whether it lies in one run."""
    with open(path, "wb") as file:
        # With one cluster it must be in one run. Recording that cluster also lets a cut set-up free the rest.
        file.seek(512)
        file.flush()
        unbroken = _cost_of_opening(path)
        file.seek(size - 512)
        file.write(bytes(512))
    return _cost_of_opening(path) <= unbroken


def _cost_of_opening(path: str) -> int:
    """CircuitPython maps a file opened for reading, and each run of clusters adds 16 bytes of heap."""
    used = getattr(gc, "mem_alloc", int)
    gc.collect()
    before = used()
    with open(path, "rb"):
        return used() - before


def _free(folder: str) -> int:
    if not hasattr(os, "statvfs"):  # a simulated drive on Windows
        return 1 << 24
    facts = os.statvfs(folder)
    return facts[1] * facts[4] - _RESERVE
