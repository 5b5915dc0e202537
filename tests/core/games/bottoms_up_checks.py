"""What the checker of every game needs to know about Bottoms Up."""

from coldsnap.games.bottoms_up.rules import ON, PIECES
from coldsnap_tools.games.bottoms_up.hidden import resample


def conserved(state):
    """Red destroys pieces, so a kind may fall short of five. The game's own tests count those too."""
    out = b"".join(state.piles) + (bytes([state.held]) if state.phase == ON else b"")
    assert set(out) <= set(PIECES)
    for piece in PIECES:
        assert state.stash[piece] + out.count(piece) <= 5
    assert state.left == sum(state.stash)
    for colour in range(6):
        assert state.reserve[colour] == sum(size * state.stash[colour * 4 + size] for size in (1, 2, 3))
    tops = [pile[-1] for pile in state.piles if len(pile) >= state.least]
    assert list(state.points) == [sum(top & 3 for top in tops if top >> 2 == colour) for colour in range(6)]


def reshuffled(state, seat, random):
    return resample(state, seat, random)
