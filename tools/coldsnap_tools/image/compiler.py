"""Source to .mpy, by mpy-cross."""

import functools
import subprocess
import tempfile
from pathlib import Path, PurePosixPath

from coldsnap.errors import Failure


@functools.cache
def compile_module(compiler: str, name: str, source: str) -> bytes:
    """The compiler's own output. `name` is the module's path, as in coldsnap/match.py."""
    with tempfile.TemporaryDirectory() as scratch:
        given, made = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        given.write_bytes(source.encode())
        # A traceback names the module alone: the board holds that name already, and a path would cost heap.
        command = [compiler, "-s", PurePosixPath(name).stem, "-o", str(made), str(given)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            cause = " ".join(done.stderr.split()[-12:])
            raise Failure(f"{name} does not compile ({cause}); correct that line")
        return made.read_bytes()
