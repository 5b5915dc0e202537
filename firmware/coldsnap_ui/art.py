"""Sprites and pictures, from the `.art` files that `coldsnap_tools.assets` compiles."""

import gc

import bitmaptools
import displayio

from coldsnap import const
from coldsnap_ui.screen import canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SMALL_PIXELS = const(1000)


def beside(module_file: str, name: str) -> str:
    """The path of a data file in a module's folder."""
    return module_file[: max(module_file.rfind("/"), module_file.rfind("\\")) + 1] + name


def of_game(game: str, name: str) -> str:
    return beside(__file__, "games/%s/%s" % (game.replace("-", "_"), name))


def _entry(file: "Any") -> tuple[str, int, int, int, int] | None:
    """The next strip's name, frame width, height, frame count and see-through colour."""
    head = file.read(5)
    return (file.read(head[0]).decode(), head[1], head[2], head[3], head[4]) if head else None


class Sheet:
    """Every strip of a file, held in memory."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.strips: dict[str, tuple[displayio.Bitmap, int, int]] = {}
        self.load()

    def load(self) -> None:
        gc.collect()
        with open(self.path, "rb") as file:
            while entry := _entry(file):
                name, width, height, frames, clear = entry
                if name in self.strips:
                    file.seek((width * frames + 1) // 2 * height, 1)
                    continue
                strip = displayio.Bitmap(width * frames, height, 16)
                bitmaptools.readinto(strip, file, 4)
                self.strips[name] = (strip, width, clear)

    def release(self) -> None:
        """Free the small strips until the next `load`. A large one might find no block to return to."""
        for name in sorted(self.strips):
            if self.strips[name][0].width * self.strips[name][0].height <= _SMALL_PIXELS:
                del self.strips[name]

    def draw(self, name: str, x: int, y: int, frame: int = 0, onto: "Any" = canvas) -> None:
        strip, width, clear = self.strips[name]
        left = frame * width
        bitmaptools.blit(
            onto, strip, x, y, x1=left, y1=0, x2=left + width, y2=strip.height, skip_source_index=clear
        )


def picture(path: str, name: str, x: int, y: int, frame: int = 0) -> tuple[int, int] | None:
    """Draw straight from a file, a row at a time. Returns the size, or None if there is no such strip."""
    with open(path, "rb") as file:
        while entry := _entry(file):
            found, width, height, frames, clear = entry
            if found != name:
                file.seek((width * frames + 1) // 2 * height, 1)
                continue
            row = displayio.Bitmap(width * frames, 1, 16)
            left, right = frame * width - min(x, 0), (frame + 1) * width
            for line in range(y, y + height):
                bitmaptools.readinto(row, file, 4)
                bitmaptools.blit(
                    canvas, row, max(x, 0), line, x1=left, y1=0, x2=right, y2=1, skip_source_index=clear
                )
            return width, height
    return None


SHELL = beside(__file__, "pictures.art")
