"""The quick composition and drawing, against Blinka's own, and against what a board refreshes."""

import importlib
import io
import random
from array import array
from types import SimpleNamespace

import pytest

from coldsnap_sim.standins import bitmaptools, layers
from support.handheld import Handheld, on_device

blinka_structs = importlib.import_module("displayio._structs")
blinka_tools = importlib.import_module("bitmaptools")
SIZE = 128


@pytest.fixture
def device():
    with Handheld("tinycircuits_thumby_color", run=lambda: None) as device:
        device.display = device.module("board").DISPLAY
        yield device


def random_bitmap(kit, chance, width, height, values):
    bitmap = kit.Bitmap(width, height, values)
    for index in range(width * height):
        bitmap[index] = chance.randrange(values)
    return bitmap


def random_scene(kit, seed):
    chance = random.Random(seed)
    root, grids = kit.Group(x=chance.randint(-5, 5)), []
    for _ in range(4):
        group = kit.Group(scale=chance.randint(1, 3), x=chance.randint(-10, 60), y=chance.randint(-10, 60))
        root.append(group)
        for _ in range(2):
            values, side, tiles = (
                chance.choice((2, 4, 16)),
                chance.choice((3, 8, 36)),
                chance.choice((1, 1, 3)),
            )
            side = side if tiles == 1 else 6
            palette = kit.Palette(values)
            for value in range(values):
                palette[value] = chance.getrandbits(24)
                if chance.random() < 0.2:
                    palette.make_transparent(value)
            bitmap = random_bitmap(kit, chance, side * tiles, side + 2, values)
            grid = kit.TileGrid(bitmap, pixel_shader=palette, tile_width=side, width=tiles, height=tiles)
            group.append(grid)
            grids.append((group, grid, values, tiles))
    return SimpleNamespace(root=root, grids=grids, chance=chance)


def change(scene):
    chance = scene.chance
    group, grid, values, tiles = chance.choice(scene.grids)
    match chance.randrange(9):
        case 0 | 1:
            grid.x, grid.y = chance.randint(-8, 30), chance.randint(-8, 30)
        case 2:
            grid.flip_x, grid.flip_y, grid.transpose_xy = (chance.random() < 0.5 for _ in range(3))
        case 3:
            grid.hidden = not grid.hidden
        case 4:
            grid.pixel_shader[chance.randrange(values)] = chance.getrandbits(24)
        case 5:
            grid.bitmap[chance.randrange(grid.bitmap.width), chance.randrange(5)] = chance.randrange(values)
        case 6:
            grid[chance.randrange(tiles * tiles)] = chance.randrange(tiles)
        case 7:
            group.remove(grid)
            group.append(grid)
        case 8:
            group.x += 3


def composed_by_blinka(root):
    root._update_transform(blinka_structs.TransformStruct())
    pixels = array("H", bytes(2 * SIZE * SIZE))
    mask = memoryview(bytearray(SIZE * SIZE // 8 + 4)).cast("I")
    area = layers.Area(0, 0, SIZE, SIZE)
    root._fill_area(
        blinka_structs.ColorspaceStruct(depth=16), area, mask, memoryview(pixels).cast("B").cast("I")
    )
    return list(pixels)


def as_16_bits(picture):
    data = picture.tobytes()
    return [r >> 3 << 11 | g >> 2 << 5 | b >> 3 for r, g, b in zip(data[::3], data[1::3], data[2::3])]


def test_the_screen_after_many_partial_refreshes_is_what_blinka_composes(device, sample):
    for seed in range(sample(8, 200)):
        ours, theirs = random_scene(layers, seed), random_scene(layers.blinka, seed)
        device.display.root_group = ours.root
        for _ in range(30):
            device.display.refresh()
            for scene in (ours, theirs, ours, theirs):
                change(scene)
        device.display.refresh()
        assert as_16_bits(device.screenshot()) == composed_by_blinka(theirs.root), seed


@pytest.fixture
def stage(device):
    palette = layers.Palette(4)
    palette[1] = 0xFFFFFF
    canvas, sprite = layers.Bitmap(64, 64, 4), layers.TileGrid(layers.Bitmap(5, 5, 4), pixel_shader=palette)
    group = layers.Group(scale=2)
    group.append(layers.TileGrid(canvas, pixel_shader=palette))
    group.append(sprite)
    device.display.root_group = group

    def refreshed():
        device.log.clear()
        device.display.refresh()
        return sorted(box for event in device.log for box in event.detail)

    assert refreshed() == [(0, 0, SIZE, SIZE)]
    return SimpleNamespace(canvas=canvas, sprite=sprite, group=group, palette=palette, refreshed=refreshed)


def test_nothing_reaches_the_screen_until_a_refresh(device, stage):
    stage.canvas.fill(1)
    assert device.screenshot().getpixel((50, 50)) == (0, 0, 0)
    stage.refreshed()
    assert device.screenshot().getpixel((50, 50)) == (255, 255, 255)


def test_the_refreshed_areas_are_a_boards(stage):
    assert stage.refreshed() == []
    stage.canvas[10, 10] = stage.canvas[19, 14] = 0
    assert stage.refreshed() == [(20, 20, 20, 10)]
    stage.sprite.x = 20
    assert stage.refreshed() == [(0, 0, 10, 10), (40, 0, 10, 10)]
    stage.sprite.hidden = True
    assert stage.refreshed() == [(40, 0, 10, 10)]
    stage.sprite.hidden = False
    assert stage.refreshed() == [(40, 0, 10, 10)]
    stage.sprite.x = 40
    stage.group.remove(stage.sprite)
    assert stage.refreshed() == [(40, 0, 10, 10)]
    stage.palette[3] = 1
    assert stage.refreshed() == [(0, 0, SIZE, SIZE)]
    assert stage.refreshed() == []


def values_of(bitmap):
    return [bitmap[index] for index in range(bitmap.width * bitmap.height)]


def test_blits_and_fills_are_blinkas(sample):
    def drawn(kit, tools, seed):
        chance = random.Random(seed)
        canvas = random_bitmap(kit, chance, 13, 11, 16)
        source = random_bitmap(kit, chance, 9, 7, chance.choice((2, 16)))
        (x1, x2), (y1, y2) = sorted(chance.choices(range(10), k=2)), sorted(chance.choices(range(8), k=2))
        tools.fill_region(canvas, x1, y1, x2, y2, chance.randrange(16))
        skips = {f"skip_{side}_index": chance.choice((None, 0, 1)) for side in ("source", "dest")}
        tools.blit(
            canvas, source, chance.randint(0, 13), chance.randint(0, 11), x1=x1, y1=y1, x2=x2, y2=y2, **skips
        )
        return values_of(canvas)

    for seed in range(sample(100, 3000)):
        assert drawn(layers, bitmaptools, seed) == drawn(layers.blinka, blinka_tools, seed), seed


def test_a_bitmap_can_be_blitted_over_itself():
    bitmap = layers.Bitmap(4, 1, 16)
    bitmaptools.readinto(bitmap, io.BytesIO(b"\x01\x02\x03\x04"), 8)
    bitmaptools.blit(bitmap, bitmap, 1, 0)
    assert values_of(bitmap) == [1, 1, 2, 3]


@pytest.mark.parametrize(
    "ends, rows", [((0, 0, 4, 2), ["11000", "00110", "00001"]), ((1, 2, 0, -2), ["10000", "01000", "01000"])]
)
def test_a_line_is_rounded_as_on_a_board(ends, rows):
    bitmap = layers.Bitmap(5, 3, 2)
    bitmaptools.draw_line(bitmap, *ends, 1)
    assert "".join(map(str, values_of(bitmap))) == "".join(rows)


@pytest.mark.parametrize(
    "bits, high_first, values",
    [
        (4, True, [1, 2, 3, 5, 6, 7]),
        (4, False, [2, 1, 4, 6, 5, 8]),
        (1, True, [0] * 5 + [1]),
        (2, False, [2, 0, 1, 0, 1, 3]),
    ],
)
def test_readinto_unpacks_padded_rows(bits, high_first, values):
    bitmap = layers.Bitmap(3, 2, 16)
    bitmaptools.readinto(bitmap, io.BytesIO(b"\x12\x34\x56\x78"), bits, 1, high_first)
    assert values_of(bitmap) == values


@pytest.mark.parametrize(
    "statement, error",
    [
        ("blit(canvas, small, -3, 0)", ValueError),
        ("blit(canvas, small, 0, 11)", ValueError),
        ("blit(canvas, small, 0.0, 0)", TypeError),
        ("blit(canvas, small, 0, 0, x2=5)", ValueError),
        ("blit(canvas, small, 0, 0, x1=3, x2=2)", ValueError),
        ("blit(small, canvas, 0, 0)", ValueError),
        ("fill_region(canvas, 0, 0, 11, 1, 0)", ValueError),
        ("fill_region(canvas, 0, 0, 1, 1, 16)", ValueError),
        ("readinto(canvas, file, 4)", EOFError),
        ("canvas[10, 0] = 1", IndexError),
        ("canvas[-1, 0]", IndexError),
        ("canvas[0, 0] = 99", ValueError),
        ("canvas.fill(16)", ValueError),
        ("grid[0] = 1", ValueError),
        ("grid[1, 0]", IndexError),
        ("grid.pixel_shader.make_transparent(-1)", ValueError),
    ],
)
def test_what_a_board_refuses_is_refused(statement, error):
    canvas = layers.Bitmap(10, 10, 16)
    names = {"canvas": canvas, "small": layers.Bitmap(4, 4, 2), "file": io.BytesIO(bytes(49))}
    names["grid"] = layers.TileGrid(canvas, pixel_shader=layers.Palette(2))
    with pytest.raises(error):
        exec(statement, {**vars(bitmaptools), **names})


def test_labels_draw_in_the_built_in_font_which_has_only_ascii():
    def write():
        import time

        import board
        import terminalio
        from adafruit_display_text.label import Label

        board.DISPLAY.root_group = Label(terminalio.FONT, text="H", x=10, y=20)
        time.sleep(0.1)
        return terminalio.FONT.get_glyph(ord("ä"))

    with Handheld(run=write) as device:
        assert device.result is None
        left, top, right, bottom = device.screenshot().getbbox()
        assert (right - left, bottom - top) == (5, 8)


def test_an_add_on_screen_must_be_released_before_it_is_set_up_again():
    def set_up_twice():
        import board
        import busio
        import coldsnap_wiring

        coldsnap_wiring.display()
        coldsnap_wiring.display()
        with pytest.raises(ValueError, match="GP10 in use"):
            busio.SPI(board.GP10, board.GP11)
        return hasattr(board, "DISPLAY")

    assert on_device(set_up_twice, "pico_lcd_1_3") is False
