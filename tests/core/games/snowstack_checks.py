"""What the checker for every game needs to know about Snowstack."""

from coldsnap.games.snowstack.rules import BASE, CLOSED, EMPTY, HEAD, HEIGHTS, size


def conserved(state):
    """The running totals agree with what is drawn, and every column is a sound snowman."""
    for seat in range(state.seats):
        columns = [state.column(seat, column) for column in range(6)]
        for column, parts in enumerate(columns):
            height = sum(map(size, parts))
            assert parts[:1] in ([], [BASE]) and BASE not in parts[1:] and HEAD not in parts[:-1]
            assert height <= HEIGHTS[column] - (HEAD not in parts)
            room = CLOSED if HEAD in parts else HEIGHTS[column] - height if parts else EMPTY
            assert state.rooms[6 * seat + column] == room
        drawn = [part for parts in columns for part in parts]
        filled = sum(map(size, drawn))
        assert state.filled[seat] == filled
        assert state.scores()[seat] == (filled if state.by_snowballs else len(drawn)) + drawn.count(HEAD)
