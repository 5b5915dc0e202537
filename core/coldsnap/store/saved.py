"""A match as the body of a record. The serial protocol carries the same bytes."""

from struct import pack, unpack

from coldsnap import const
from coldsnap.game import OVER, SEAT_KINDS
from coldsnap.match import Match
from coldsnap.store.slots import FINISHED, PLAYING, Store, Trouble

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

MOST_STEPS = const(4000)
MOST_HEAD = const(168)

_HEAD = "<IIIHBbB"  # id, dice seed, player seed, steps, aids, turn, length of the set-up's text
_HEAD_SIZE = const(17)
_PAGE = const(128)


class Entry:
    """What a saved game's first bytes say. Raises an Exception if they make no sense."""

    def __init__(self, head: bytes) -> None:
        self.id, self.dice_seed, self.player_seed, self.steps, self.aids, self.turn, size = unpack(
            _HEAD, head[:_HEAD_SIZE]
        )
        self.start = _HEAD_SIZE + size
        self.game, seats, self.options = head[_HEAD_SIZE : self.start].decode().split(" ")
        self.seats = [SEAT_KINDS[int(digit)] for digit in seats]
        self.finished = self.turn == OVER

    def replay(self, read: "Callable[[int, int], bytes]", play: "Callable[[Match, int], object]") -> Match:
        """The match, from `read(offset, size)` of the body. Raises an Exception if it does not replay."""
        options = dict(item.split("=") for item in self.options.split(",") if item)
        match = Match(self.game, list(self.seats), options, self.dice_seed, self.player_seed, self.id)
        match.aids = self.aids
        for done in range(0, self.steps, _PAGE):
            count = min(_PAGE, self.steps - done)
            for step in unpack("<%dH" % count, read(self.start + 2 * done, 2 * count)):
                if match.state.turn == OVER:
                    raise ValueError
                play(match, step)
        if match.state.turn != self.turn:
            raise ValueError
        return match


def pieces(match: Match) -> "Iterator[bytes]":
    """A match's body: its set-up, then its steps a page at a time."""
    seats = "".join(str(SEAT_KINDS.index(kind)) for kind in match.seats)
    options = ",".join(sorted("%s=%s" % item for item in match.options.items()))
    text = " ".join((match.game, seats, options)).encode()
    left = len(match.steps)
    if left > MOST_STEPS or _HEAD_SIZE + len(text) > MOST_HEAD:
        raise Trouble("Over 4000 steps" if left > MOST_STEPS else "Too many options")
    turn = match.state.turn
    yield pack(_HEAD, match.id, match.dice_seed, match.player_seed, left, match.aids, turn, len(text)) + text
    for page in match.steps.pages:
        yield bytes(page)[: 2 * left]
        left = max(0, left - _PAGE)


def keep(store: Store, match: Match) -> None:
    """Save a match whose state is at its last step."""
    length = len(next(pieces(match))) + 2 * len(match.steps)
    store.write(FINISHED if match.state.turn == OVER else PLAYING, match.id, length, lambda: pieces(match))
