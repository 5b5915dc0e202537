"""Snowstack's computer players."""

from coldsnap.games.snowstack.rules import BASE, HEAD, PASS, Snowstack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.game import Thinking
    from coldsnap.rng import Random


def choose(state: Snowstack, level: str, random: "Random") -> "Thinking":
    yield None
    best, most = PASS, 0
    for step in state.legal():
        if step != PASS:
            part, column = divmod(step, 6)
            room = state.rooms[6 * state.turn + column]
            value = 10 * state.gain(part) + (room if part != BASE else column)
            if part == HEAD:
                value = 25 - (room - 1) * state.doubles_left * 3
            if value > most:
                best, most = step, value
    return best
