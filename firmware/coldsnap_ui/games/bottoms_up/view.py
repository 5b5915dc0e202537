"""Bottoms Up on the screen."""

from coldsnap.game import HUMAN, OVER
from coldsnap.games.bottoms_up.rules import ON, TO, Position
from coldsnap_ui import modules
from coldsnap_ui.colours import NEUTRAL
from coldsnap_ui.games.bottoms_up.board import ASKED, TOWER_X, Board
from coldsnap_ui.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.match import Match

_ABOVE = (53, 0)


class View(BaseView):
    def __init__(self, match: "Match") -> None:
        super().__init__(match)
        self.board = Board(self.art)
        self.origin = _ABOVE  # where the next piece flies from
        self.subject_y = 0  # of the piece in the tower that a choice is about

    @property
    def extra(self) -> str:  # type: ignore[override]
        return "MY COLOUR" if HUMAN in self.match.seats else ""

    def run_extra(self, state: Position) -> None:
        modules.call(self.package + "secret", self, state.turn, True)

    def livery(self, state: Position, seat: int) -> int:
        # A coloured badge would look like a clue, so seats get their colours only at the end.
        return b"\0\4\3\1\6\6"[state.secrets[seat]] if state.turn == OVER else NEUTRAL

    def joined(self, state: Position) -> bool:
        return state.phase == ON

    def phase(self, state: Position) -> str:
        return "goal goal turn turn blue yellow".split()[state.phase >> 8]

    def forced(self, state: Position, step: int) -> str:
        reasons = "THE LAST SECRET|NO OTHER SMALL IS LEFT|NO OTHER KIND IS LEFT|NO OTHER PILE TO PLAY ON|"
        return (reasons + "NO OTHER COLOUR THAT SIZE|NO STACK TO SEND IT TO").split("|")[state.phase >> 8]

    def draw(self, state: Position) -> None:
        self.board.forget()
        self.settle(state)

    def settle(self, state: Position) -> None:
        """Show a position as it stands."""
        board, piles = self.board, state.piles
        marks, level = {}, 99
        if state.phase > ON:
            board.focus, level = state.subject()
            marks[level] = ASKED
        board.table(piles)
        y = board.tower(piles[board.focus] if board.focus < len(piles) else b"", marks, (), level)
        self.subject_y = y - 6
        self.origin = (TOWER_X + 2, y - 6) if state.phase == TO else _ABOVE
        board.panel(state.points)
