"""Seeds and ids for new games."""

import os

from coldsnap_ui import saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap_ui.shell import Place


def _draw() -> int:
    noise = os.urandom(4)
    return (noise[0] & 0x3F) << 24 | noise[1] << 16 | noise[2] << 8 | noise[3]


def new_id() -> int:
    while not (match_id := _draw()) or saves.is_taken(match_id):
        pass
    return match_id


def run(game: str, seats: list[str], options: dict[str, str]) -> "Place":
    return ("visit", "start", (game, seats, options, _draw(), _draw(), new_id()))
