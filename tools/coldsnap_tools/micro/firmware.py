"""Run the whole compiled firmware under MicroPython, inside a board's heap."""

import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import coldsnap_ui
from coldsnap_boards.facts import Board
from coldsnap_tools.micro import runtime


def fill_drive(drive: Path, board: Board) -> None:
    """Put the firmware on a folder as a build would, but compiled for MicroPython."""
    app = drive / "coldsnap_app"
    app.mkdir(parents=True, exist_ok=True)
    for package in ("coldsnap", "coldsnap_ui"):
        (app / package).symlink_to(runtime.compiled(package) / package)
    wiring = ["-s", "wiring.py", "-o", app / "coldsnap_wiring.mpy", board.wiring]
    subprocess.run([runtime.compiler(), *wiring], check=True)
    (drive / "code.py").symlink_to(Path(coldsnap_ui.__file__).parent / "start" / "code.py")


def run(
    board: Board,
    orders: Iterable[str],
    play: str = "",
    heap: str = runtime.HEAP,
    seed: int = 1,
    drive: Path | None = None,
) -> list[Any]:
    """Carry out orders (see thin/hands.py), and return the reports. A firmware exception is a ScriptFailed.

    `play` is the setting COLDSNAP_PLAY. A `drive` that has no code.py is filled first.
    """
    with tempfile.TemporaryDirectory() as scratch:
        drive = drive or Path(scratch)
        if not (drive / "code.py").exists():
            fill_drive(drive, board)
        return runtime.run_json(
            "import thin.start",
            drive.resolve(),
            board.screen.width,
            board.screen.height,
            seed,
            heap=heap,
            packages=("coldsnap_tools.micro.thin",),
            stdin="".join(order + "\n" for order in orders),
            env={"COLDSNAP_PLAY": play},
        )
