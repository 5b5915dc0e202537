"""The list of what an image holds, by which Coldsnap later tells its own files from the user's."""

import hashlib
import json
import posixpath
from dataclasses import dataclass

from coldsnap.errors import Failure

FORMAT = 1


def digest(data: bytes) -> str:
    """The start of the SHA-256. Whole hashes would take 8 KB more of a small drive."""
    return hashlib.sha256(data).hexdigest()[:12]


@dataclass(frozen=True)
class Manifest:
    board: str
    versions: dict[str, str]  # of coldsnap, the compiler and each library
    hashes: dict[str, str]  # by path on the drive

    def dumps(self) -> bytes:
        folders: dict[str, dict[str, str]] = {}
        for path, hashed in sorted(self.hashes.items()):
            folder, name = posixpath.split(path)
            folders.setdefault(folder, {})[name] = hashed
        facts = {"format": FORMAT, "board": self.board, "versions": self.versions, "files": folders}
        return json.dumps(facts, separators=(",", ":")).encode() + b"\n"


def loads(data: bytes) -> Manifest | None:
    """None if this is no manifest, or a damaged one."""
    try:
        facts = json.loads(data)
        if facts["format"] > FORMAT:
            raise Failure("a newer Coldsnap is on the drive; upgrade Coldsnap on this computer")
        hashes = {
            posixpath.join(folder, name): str(hashed)
            for folder, names in facts["files"].items()
            for name, hashed in names.items()
        }
        return Manifest(str(facts["board"]), {name: str(v) for name, v in facts["versions"].items()}, hashes)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
