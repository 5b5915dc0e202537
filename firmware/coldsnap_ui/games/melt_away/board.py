"""Melt Away's picture: hexagons, marks, routes, the seats' cards and the side panel."""

from coldsnap import const
from coldsnap.games.melt_away.rules import BLANK, PENGUIN, ROW, distance
from coldsnap_ui import art, chrome, screen
from coldsnap_ui.colours import ICE, LIVERY, NAVY, NIGHT, ORANGE, SEA, WHITE, YELLOW
from coldsnap_ui.text import CENTRE, RIGHT, big, small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.melt_away.rules import Floe
    from coldsnap_ui.cursor import Box

FACES = "SUN FISH ORCA SWIM BLANK".split()

# Frames of the ground, and then of the figures. A mark is one of either.
CHOSEN = const(2)
MELTING = const(3)
_MOTHERS = const(4)
SPARE = const(8)
DOT = const(8)
BOAT = const(9)
ARROWS = const(10)


def figure(penguin: int) -> int:
    return (penguin >> 3) + (3 if penguin & 7 else -1)


def ground(there: int) -> int:
    return _MOTHERS + figure(there) if there and not there & 7 else there >> 1 and 1


def line(cell: int, to: int) -> list[int]:
    """The cells after `cell` on a straight way to `to`."""
    way = (to - cell) // (distance(cell, to) or 1) or 1
    return list(range(cell + way, to + way, way))


class Board:
    def __init__(self, sheet: art.Sheet, seats: int) -> None:
        self.art = sheet
        self.width, self.height = (8, 6, 5)[seats - 2], 17 - 2 * seats  # half a cell, and a whole row
        self.middle = seats + 2
        # From a cell's centre to the corner of its ground and of its figure.
        self.offsets = {
            "ground": (self.width, sheet.strips["ground"][0].height // 2),
            "figure": (5, 8) if seats == 2 else (3, 8 - seats),
        }
        self.marks: dict[int, int] = {}
        self.route: list[int] = []

    def place(self, cell: int, name: str = "") -> tuple[int, int]:
        """A cell's centre, or the corner of a sprite that stands on it."""
        left, top = self.offsets[name] if name else (0, 0)
        row = cell // ROW - self.middle
        return 60 + self.width * (2 * (cell % ROW - self.middle) + row) - left, 61 + self.height * row - top

    def box(self, cell: int) -> "Box":
        x, y = self.place(cell)
        return x - self.width, y - self.width, 2 * self.width + 1, 2 * self.width + 1

    def put(self, name: str, cell: int, frame: int) -> None:
        x, y = self.place(cell, name)
        self.art.draw(name, x, y, frame)

    def cell(self, state: "Floe", cell: int) -> None:
        there, mark = state.cells[cell], self.marks.get(cell, 0)
        self.put("ground", cell, CHOSEN if mark == CHOSEN or cell == state.prey else ground(there))
        if there >= PENGUIN:
            self.put("figure", cell, figure(there))
        if mark >= DOT:
            if mark == BOAT:
                x, y = self.place(cell)
                screen.fill(x - 2, y - 1, 5, 3, SEA)
            self.put("figure", cell, mark)

    def mark(self, state: "Floe", marks: dict[int, int]) -> None:
        """Show these marks in place of the old ones and of any route."""
        old, self.marks = self.marks, marks
        self.trace(state, [])
        for cell in state.area:
            if (cell in old or cell in marks) and old.get(cell) != marks.get(cell):
                self.cell(state, cell)
                screen.show()

    def trace(self, state: "Floe", route: list[int]) -> None:
        """Dot the way through these cells, in place of the old route."""
        if route == self.route:
            return
        for cell in self.route:
            self.cell(state, cell)
            screen.show()
        self.route = route
        for cell in route[1:-1]:
            self.put("ground", cell, 0)
            screen.show()
        for leg in range(1, len(route)):
            x, y = self.place(route[leg - 1])
            to_x, to_y = self.place(route[leg])
            for third in range(2 if leg == 1 else 0, 2 if leg == len(route) - 1 else 3):
                screen.fill(x + (to_x - x) * third // 3, y + (to_y - y) * third // 3, 2, 2, ORANGE)
            screen.show()

    def draw(self, state: "Floe") -> None:
        self.marks, self.route = {}, []
        screen.fill(0, 10, 120, 103, NAVY)
        for cell in state.area:
            self.cell(state, cell)
        for seat, score in enumerate(state.scores()):
            self.card(state, seat, score)
        if screen.WIDE:
            chrome.panel("NO FACES" if state.actions == "none" else "HIDDEN")
            for face in range(0 if state.actions == "none" else 5):
                self.art.draw("face", 123, 15 + 10 * face, face)
                small.write(FACES[face] if face < BLANK else "ICE", 131, 16 + 10 * face, ICE)
                self.count(state, face)
            screen.fill(125, 67, 32, 1, SEA)
            small.write("+1", 129, 92, YELLOW, CENTRE)
            small.write("0" if state.chicks == 4 else "-1", 153, 92, ICE, CENTRE)
            self.legend(state)

    def card(self, state: "Floe", seat: int, score: int) -> None:
        """A seat's corner: its chick, its score and any tile that it holds. The mover's is outlined."""
        x, y = 96 if 0 < seat < 3 else 1, 11 if seat < 2 else 100
        screen.box(x, y, 23, 12, NIGHT)
        if seat == state.mover:
            screen.outline(x, y, 23, 12, LIVERY[seat])
        screen.box(x + 1, y + 1, 9, 10, ICE)
        self.art.draw("chick", x + 2, y + 2, seat)
        big.write(str(score), x + 16, y + 3, WHITE, CENTRE)
        x, y = 110 if x > 1 else 1, 24 if seat < 2 else 90
        held = state.held[seat]
        screen.box(x, y, 9, 9, NAVY if held == BLANK else NIGHT)
        if held != BLANK:
            self.art.draw("face", x + 1, y + 1, held)

    def count(self, state: "Floe", face: int) -> None:
        screen.fill(152, 16 + 10 * face, 7, 5, NAVY)
        small.write(str(state.unseen[face]), 159, 16 + 10 * face, YELLOW, RIGHT)

    def legend(self, state: "Floe") -> None:
        """The mover's mother, between a chick of her own and a rival's."""
        seat = state.mover
        left, top = self.offsets["figure"]
        screen.box(123, 72, 36, 17, ICE)
        for index, frame in enumerate((4 + seat, seat, 4 + (seat + 1) % state.seats)):
            self.art.draw("figure", 129 + 12 * index - left, 81 - top, frame)
