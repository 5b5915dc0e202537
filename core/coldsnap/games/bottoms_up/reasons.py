"""Why a hint is worth taking. Others may be watching, so a reason never depends on a secret."""

from coldsnap.game import OVER
from coldsnap.games.bottoms_up.rules import (
    DESTROYED,
    MOVED,
    ON,
    PAINT,
    SPAWNED,
    START,
    TAKE,
    TO,
    Position,
)


def reason(state: Position, steps: list[int]) -> str:
    if state.phase == START:
        return "Any colour will do here"
    if state.phase == PAINT:
        return "Returns a piece to the stash"
    after = state.copy()
    events: list[tuple[int, ...]] = []
    for step in steps:
        after.apply(step, events)
    if after.phase == ON:
        return "Uses up the last of its kind" if not after.stash[after.held] else "Takes one from the stash"
    kinds = [event[0] for event in events]
    if after.turn == OVER:
        return "Ends the game"
    if SPAWNED in kinds and after.phase == TAKE and after.left % state.seats == 0:
        return "Sets you up to play last"
    number = steps[-1] & 0xFF
    pile = state.piles[number]
    if not number:
        return "Starts a pile" if kinds[0] != MOVED else "Leaves every top uncovered"
    if after.phase == TO and state.phase != TO:
        return "Lets you move a piece"
    if after.phase == PAINT:
        return "Lets you paint a piece"
    if len(pile) >= state.least:
        size = pile[-1] & 3
        return "Covers a top worth %d" % size
    if DESTROYED in kinds:
        return "Destroys a lone piece"
    return "Turns a piece into a stack"
