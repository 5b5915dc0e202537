"""The Node process that does the emulating, and the JSON lines that reach it."""

import contextlib
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from coldsnap_tools.emulator.errors import EmulatorError

FOLDER = Path(__file__).parent
# Handing each small trace to a compiler thread costs more than compiling it, above all on a busy machine.
_NODE_OPTIONS = ["--single-threaded"]


class NodeProcess:
    def __init__(self) -> None:
        node = shutil.which("node")
        if node is None:
            raise EmulatorError("the emulator needs Node.js 20 or later; install it")
        if not (FOLDER / "node_modules" / "rp2040js").is_dir():
            raise EmulatorError(f"rp2040js is missing; run: npm install --prefix {FOLDER}")
        self._process = subprocess.Popen(
            [node, *_NODE_OPTIONS, str(FOLDER / "main.mjs")], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def ask(self, request: dict[str, object]) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            return dict(json.loads(self._process.stdout.readline()))
        except (OSError, ValueError) as error:
            raise EmulatorError("the emulator has stopped") from error

    def close(self) -> None:
        self._process.kill()
        with contextlib.suppress(OSError, ValueError):
            self._process.communicate()
