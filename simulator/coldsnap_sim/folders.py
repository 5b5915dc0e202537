"""The folders that the simulator uses on the computer."""

import contextlib
import os
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from coldsnap.errors import Failure
from coldsnap_boards import Board


def _home() -> Path:
    return platformdirs.user_data_path("coldsnap", appauthor=False) / "simulator"


def lasting_drive(board: Board) -> Path:
    return _home() / "drives" / board.id


def crashes() -> Path:
    return _home() / "crashes"


@contextlib.contextmanager
def drive(folder: Path | None) -> Iterator[Path]:
    """A drive's folder, made if need be and kept from any other simulator. With None, a throw-away one."""
    if folder is None:
        with tempfile.TemporaryDirectory(prefix="coldsnap-") as scratch:
            yield Path(scratch)
        return
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = _lock(folder.resolve())
    except (BlockingIOError, FileExistsError):
        raise Failure(
            f"another simulator is using {folder}; close it, or give --data another folder"
        ) from None
    try:
        yield folder
    finally:
        os.close(lock)


def _lock(folder: Path) -> int:
    """Either way the system lets go when this process ends, and nothing is left on the drive."""
    if sys.platform == "win32":
        name = f"coldsnap-{zlib.crc32(os.fsencode(folder).lower()):08x}.lock"
        return os.open(Path(tempfile.gettempdir()) / name, os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
    import fcntl

    lock = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(lock)
        raise
    except OSError:
        pass  # Some network drives have no locks.
    return lock
