"""The result screen's explanation of a seat's score."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from coldsnap.games.icicles.rules import Icicles


def explain(state: "Icicles", seat: int) -> list[tuple[object, ...]]:
    if seat == state.last:
        return [("TOOK THE LAST ICICLE", "1", [("icicle", 0)])]
    return [("MISSED THE LAST ICICLE", "")]
