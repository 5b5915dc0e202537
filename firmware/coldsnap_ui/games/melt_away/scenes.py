"""Melt Away's animations: one for each kind of event."""

import bitmaptools
import displayio

from coldsnap.games.melt_away import rules
from coldsnap_ui import art, cursor, motion, screen, sound
from coldsnap_ui.colours import BLUE, NAVY, NIGHT, SKY, WHITE
from coldsnap_ui.games.melt_away.board import FACES, MELTING, SPARE, Board, figure, ground, line
from coldsnap_ui.text import CENTRE, big, small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.melt_away.rules import Floe

_MEANINGS = "MELT ANOTHER TILE|MOVE TWICE|MOVE A RIVAL CHICK|SWIM, THEN MOVE"


def point(board: Board, cell: int) -> None:
    """Draw the eye to where a computer is about to act."""
    cursor.point(board.box(cell))
    motion.pause(350)
    cursor.point(None)


def melt(board: Board, after: "Floe", cell: int) -> None:
    sound.play("hit")
    board.put("ground", cell, MELTING)
    motion.pause(140)
    board.cell(after, cell)


def reveal(board: Board, cell: int, face: int) -> None:
    """Float a face up from the cell where its tile was."""
    x, y = board.place(cell)
    motion.lift(board.art, "face", x - 3, y - 3, face)
    motion.slide(x - 3, y - 7, 200)
    motion.drop()


def announce(face: int) -> None:
    """Lay a card over the middle of the board for a moment."""
    screen.show()
    under = displayio.Bitmap(80, 36, 16)
    bitmaptools.blit(under, screen.canvas, 0, 0, x1=20, y1=43, x2=100, y2=79)
    sound.play("roll")
    screen.box(20, 43, 80, 36, NIGHT)
    screen.outline(21, 44, 78, 34, WHITE)
    screen.fill(22, 45, 76, 21, SKY)
    screen.fill(22, 61 if face == rules.SUN else 56, 76, 6 if face == rules.SUN else 11, BLUE)
    art.picture(art.beside(__file__, "pictures.art"), "action", 24, 45 if face == rules.SUN else 48, face)
    big.write(FACES[face] + "!", 76, 47, NAVY, CENTRE)
    small.write(_MEANINGS.split("|")[face], 60, 70, WHITE, CENTRE)
    motion.pause(1000)
    bitmaptools.blit(screen.canvas, under, 20, 43)
    screen.show()


def travel(board: Board, before: "Floe", after: "Floe", event: tuple[int, ...]) -> None:
    """Move a penguin, with its tile if it sails."""
    kind, cell, to = event[0], event[1], event[-1]
    penguin = before.cells[cell]
    name, frame = "figure", figure(penguin)
    if kind == rules.SAILED:
        # Only one sprite can float, so the penguin is stamped on a copy of its tile.
        strip, width, _ = board.art.strips["ground"]
        left, top = board.corners["ground"]
        x, y = board.corners["figure"]
        board.art.draw("ground", SPARE * width, 0, ground(penguin), strip)
        board.art.draw(name, SPARE * width + left - x, top - y, frame, strip)
        name, frame = "ground", SPARE
    board.marks.pop(cell, 0)
    board.cell(after, cell)
    x, y = board.place(cell, name)
    motion.lift(board.art, name, x, y, frame)
    motion.pause(25)
    board.mark(before, {})
    if kind == rules.SAILED or kind == rules.SWAM:
        board.trace(after, [cell] + line(cell, event[2]) + line(event[2], to))
    board.cell(after, cell)
    for stop in event[2:]:
        x, y = board.place(stop, name)
        hop = 12 if kind == rules.CARRIED else 0 if board.route else 3
        motion.slide(x, y, 150 + 60 * rules.distance(cell, stop) if stop != cell else 0, hop)
        cell = stop
    board.cell(after, to)
    motion.drop()
    screen.show()
    board.trace(after, [])
