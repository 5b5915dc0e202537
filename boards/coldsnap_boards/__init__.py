"""The handhelds. Each is a folder with its facts in `board.toml` and a `wiring.py` that runs on the board."""

import os
from pathlib import Path

from coldsnap.errors import BadChoice, quoted
from coldsnap_boards.facts import KEYS, Board
from coldsnap_boards.reader import FACTS_FILE, read

__all__ = ["BOARD_IDS", "DEFAULT_BOARD", "KEYS", "Board", "every_board", "load"]

BOARD_IDS = (
    "pybadge",
    "pygamer",
    "pimoroni_picosystem",
    "pajenicko_picopad",
    "pico_lcd_1_3",
    "tinycircuits_thumby_color",
    "deshipu_ugame_s3",
)
DEFAULT_BOARD = "pybadge"


def load(name: str | Path) -> Board:
    """The board with this id, or the one in this folder."""
    text = str(name).strip()
    board_id = text.lower().replace("-", "_").replace(".", "_")
    if isinstance(name, str) and board_id in BOARD_IDS:
        return read(Path(__file__).parent / board_id)
    path = Path(os.path.expanduser(text))
    if text and os.path.isdir(path):
        return read(path)
    if path.name == FACTS_FILE and os.path.isfile(path):
        return read(path.parent)
    raise BadChoice(
        f"unknown board {quoted(text)}; choose from {', '.join(BOARD_IDS)}, or give a board's folder"
    )


def every_board() -> list[Board]:
    return [load(board_id) for board_id in BOARD_IDS]
