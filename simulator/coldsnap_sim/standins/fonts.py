"""CircuitPython's built-in font, and the console that it draws on the screen."""

import functools
from collections import namedtuple
from pathlib import Path

from coldsnap_sim.standins.layers import Bitmap, Group, Palette, TileGrid, blinka

Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")


class BuiltinFont:
    """Blinka's font as a board has it: one sheet, and ASCII alone."""

    def __init__(self) -> None:
        self.bitmap = Bitmap(6 * 95, 12, 2)
        self.bitmap._pixels[:] = _font_sheet()

    def get_bounding_box(self) -> tuple[int, int]:
        return 6, 12

    def get_glyph(self, codepoint: int) -> Glyph | None:
        return Glyph(self.bitmap, codepoint - 32, 6, 12, 0, 0, 6, 0) if 32 <= codepoint < 127 else None


@functools.cache
def _font_sheet() -> bytes:
    from PIL import BdfFontFile, Image

    sheet = Image.new("L", (6 * 95, 12))
    with (Path(blinka.__file__).parent / "resources" / "ter-u12n.bdf").open("rb") as file:
        for index, glyph in enumerate(BdfFontFile.BdfFontFile(file).glyph[32:127]):
            assert glyph
            sheet.paste(1, (6 * index, 0), glyph[3])
    return sheet.tobytes()


def terminal(text: str, width: int, height: int) -> Group:
    """The last screenful of printed text."""
    columns, rows = width // 6, height // 12
    lines = [
        line[at : at + columns] for line in text.splitlines() for at in range(0, len(line) or 1, columns)
    ]
    palette = Palette(2)
    palette[1] = 0xFFFFFF
    grid = TileGrid(BuiltinFont().bitmap, pixel_shader=palette, width=columns, height=rows, tile_width=6)
    for row, line in enumerate(lines[-rows:]):
        for column, letter in enumerate(line):
            grid[column, row] = ord(letter) - 32 if " " <= letter <= "~" else 0
    group = Group()
    group.append(grid)
    return group
