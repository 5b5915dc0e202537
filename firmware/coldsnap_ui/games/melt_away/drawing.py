"""Melt Away's whole screen, with the seats' cards and the side panel. Loaded on demand."""

from coldsnap.games.melt_away.rules import BLANK
from coldsnap_ui import chrome, screen
from coldsnap_ui.colours import ICE, LIVERY, NAVY, NIGHT, SEA, WHITE, YELLOW
from coldsnap_ui.games.melt_away.board import FACES, Board
from coldsnap_ui.text import CENTRE, RIGHT, big, small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.melt_away.rules import Floe
    from coldsnap_ui.games.melt_away.view import View


def run(view: "View", state: "Floe") -> None:
    board = Board(view)
    screen.fill(0, 10, 120, 103, NAVY)
    for cell in state.area:
        board.cell(state, cell)
    for seat, score in enumerate(state.scores()):
        card(board, state, seat, score)
    if screen.WIDE:
        chrome.panel("NO FACES" if state.actions == "none" else "HIDDEN")
        for face in range(0 if state.actions == "none" else 5):
            board.art.draw("face", 123, 15 + 10 * face, face)
            small.write(FACES[face] if face < BLANK else "ICE", 131, 16 + 10 * face, ICE)
            count(board, state, face)
        screen.fill(125, 67, 32, 1, SEA)
        small.write("+1", 129, 92, YELLOW, CENTRE)
        small.write("0" if state.chicks == 4 else "-1", 153, 92, ICE, CENTRE)
        legend(board, state)


def card(board: Board, state: "Floe", seat: int, score: int) -> None:
    """A seat's corner: its chick, its score and any tile that it holds. The mover's is outlined."""
    x, y = 96 if 0 < seat < 3 else 1, 11 if seat < 2 else 100
    screen.box(x, y, 23, 12, NIGHT)
    if seat == state.mover:
        screen.outline(x, y, 23, 12, LIVERY[seat])
    screen.box(x + 1, y + 1, 9, 10, ICE)
    board.art.draw("chick", x + 2, y + 2, seat)
    big.write(str(score), x + 16, y + 3, WHITE, CENTRE)
    x, y = 110 if x > 1 else 1, 24 if seat < 2 else 90
    held = state.held[seat]
    screen.box(x, y, 9, 9, NAVY if held == BLANK else NIGHT)
    if held != BLANK:
        board.art.draw("face", x + 1, y + 1, held)


def count(board: Board, state: "Floe", face: int) -> None:
    screen.fill(152, 16 + 10 * face, 7, 5, NAVY)
    small.write(str(state.unseen[face]), 159, 16 + 10 * face, YELLOW, RIGHT)


def legend(board: Board, state: "Floe") -> None:
    """The mover's mother, between a chick of her own and a rival's."""
    seat = state.mover
    left, top = board.offsets["figure"]
    screen.box(123, 72, 36, 17, ICE)
    for index, frame in enumerate((4 + seat, seat, 4 + (seat + 1) % state.seats)):
        board.art.draw("figure", 129 + 12 * index - left, 81 - top, frame)
