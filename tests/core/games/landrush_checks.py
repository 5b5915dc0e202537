"""What must hold in every position of Landrush."""

from coldsnap.games.landrush.rules import ROW, SQUARES


def conserved(state):
    board = state.board
    for seat in range(state.seats):
        total, *sizes = state.stashes[4 * seat : 4 * seat + 4]
        assert total == sum(sizes)
        for size, left in enumerate(sizes, 1):
            assert left + board.count(4 * seat + size) == (5 if state.seats < 4 else 4)
    for square, piece in enumerate(board):
        if piece:
            assert square in SQUARES
            for other in (board[square + 1], board[square + ROW]):
                assert not other or other >> 2 == piece >> 2, "rivals' tracts never touch"
