"""The list of games. Each is a package of parts that load only when asked for."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GAME_IDS = ("snowman-meltdown", "snowstack", "landrush", "bottoms-up", "melt-away")


def part(game: str, name: str, package: str = "coldsnap") -> "Any":
    """Import one of a game's modules, such as `facts`, `rules`, `player` or `notation`."""
    path = "%s.games.%s.%s" % (package, game.replace("-", "_"), name)
    if path not in sys.modules:
        gc.collect()  # or what stays would be scattered among garbage, and split the free heap
        __import__(path)
    return sys.modules[path]
