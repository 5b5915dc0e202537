"""Results that are slow to make, kept in the user's cache folder. Losing one costs only time."""

import contextlib
import gzip
import hashlib
import json
import os
import zlib
from collections.abc import Callable

import platformdirs

_MOST_KEPT = 8


def remembered(inputs: object, make: Callable[[], dict[str, str]]) -> dict[str, str]:
    """What `make` gives, which must depend on `inputs` alone."""
    folder = platformdirs.user_cache_path("coldsnap", appauthor=False) / "build"
    path = folder / f"{hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:32]}.json.gz"
    # gzip's checksum turns a damaged file into an error.
    with contextlib.suppress(OSError, EOFError, ValueError, zlib.error):
        return json.loads(gzip.decompress(path.read_bytes()))
    made = make()
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        staged = path.with_suffix(f".{os.getpid()}")
        staged.write_bytes(gzip.compress(json.dumps(made).encode(), 1))
        staged.replace(path)
        for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-_MOST_KEPT]:
            old.unlink()
    return made
