"""Guesses at the secrets, for searches that need a whole position."""

from typing import Protocol

from coldsnap.game import CHANCE
from coldsnap.games.bottoms_up.rules import UNKNOWN, Position


class _Stream(Protocol):
    def random(self) -> float: ...


def resample(state: Position, seat: int, random: _Stream) -> Position:
    """A copy that `seat` cannot tell from `state`: the other seats' colours are dealt again."""
    twin = state.copy()
    unseen = [colour for colour in range(6) if seat < 0 or colour != state.secrets[seat]]
    dealt = state.held if state.turn == CHANCE else state.seats
    secrets = bytearray([UNKNOWN] * state.seats)
    for other in range(dealt):
        secrets[other] = (
            state.secrets[seat] if other == seat else unseen.pop(int(random.random() * len(unseen)))
        )
    twin.secrets = bytes(secrets)
    return twin
