"""What must hold in every position of Snowman Meltdown."""

from coldsnap.games.snowman_meltdown import rules


def conserved(state):
    assert len(set(state.suits)) == len(state.suits) <= state.seats
    assert len(set(state.tiles)) == len(state.tiles) <= 16
    assert sum(state.coins) <= 6 * state.seats
    for seat in range(state.seats):
        team = state.team(seat)
        assert len(team) <= 4
        assert all(1 <= snowman & 3 and snowman >> 2 < len(state.tiles) for snowman in team)
        assert state.clocks[seat] <= rules.CLOCK_LIMIT
        assert state.fields[seat] in [rules.NOWHERE] + [snowman >> 2 for snowman in team]
        assert team or len(state.tiles) < 16 or not state.coins[seat]
