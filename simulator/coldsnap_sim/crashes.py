"""A crash file: the seed, the keys and the drive that a run began with, which are enough to repeat it."""

import base64
import json
import re
import zlib
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from coldsnap.errors import Failure
from coldsnap_boards import KEYS
from coldsnap_sim.machine import VERSIONS
from coldsnap_sim.pilot import ACTIONS

_FORMAT = 1
_ACTION = re.compile(rf"(\d+):([+-]?(?:{'|'.join(KEYS)})|{'|'.join(ACTIONS)})")
_MOST_FILE_BYTES = 1 << 20


@dataclass
class Crash:
    traceback: str
    board: str
    seed: int
    keys: str  # each action, after the number of the checkpoint at which it was done
    ends_at: int
    version: int
    device_speed: bool
    uid: str
    environment: dict[str, str]
    drive: dict[str, str]

    @property
    def history(self) -> list[tuple[int, str]]:
        return [(int(word.partition(":")[0]), word.partition(":")[2]) for word in self.keys.split()]

    def save(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"crash-{datetime.now():%Y%m%d-%H%M%S-%f}.json"
        path.write_text(json.dumps({"format": _FORMAT, **asdict(self)}, indent=1), "utf-8")
        return path

    def restore_saves(self, drive: Path) -> None:
        for name, packed in self.drive.items():
            (drive / name).parent.mkdir(parents=True, exist_ok=True)
            (drive / name).write_bytes(_unpacked(packed))


def packed_saves(drive: Path) -> dict[str, str]:
    """The drive's saves and settings. Code is left out, so that a crash file from a stranger runs none."""
    return {
        name: base64.b64encode(zlib.compress(path.read_bytes(), 1)).decode()
        for path in (*drive.glob("coldsnap_saves/**/*"), drive / "settings.toml")
        if path.is_file() and _belongs(name := path.relative_to(drive).as_posix())
    }


def load(path: Path) -> Crash:
    try:
        fields = json.loads(path.read_bytes())
        if fields.pop("format") != _FORMAT:
            raise Failure(f"{path} is from a newer Coldsnap; upgrade to rerun it")
        crash = Crash(**fields)
        if (
            all(_ACTION.fullmatch(word) for word in crash.keys.split())
            and all(
                _belongs(name) and len(_unpacked(data)) < _MOST_FILE_BYTES
                for name, data in crash.drive.items()
            )
            and all(isinstance(value, str) for value in (crash.board, *crash.environment.values()))
            and all(isinstance(value, int) for value in (crash.seed, crash.ends_at))
            and crash.version in VERSIONS
            and bytes.fromhex(crash.uid)
        ):
            return crash
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error):
        pass
    raise Failure(f"{path} is not a whole crash file; give the one that the simulator named")


def _belongs(name: str) -> bool:
    return bool(re.fullmatch(r"settings\.toml|coldsnap_saves(/\w[\w.-]*)+", name))


def _unpacked(packed: str) -> bytes:
    return zlib.decompressobj().decompress(base64.b64decode(packed), _MOST_FILE_BYTES)
