"""A person's choice. In memory only while it is being made."""

from coldsnap_ui import chrome, cursor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from coldsnap.games.icicles.rules import Icicles

    from .view import View


def run(view: "View", state: "Icicles", legal: list[int], plan: "Sequence[int]") -> list[int] | None:
    view.say(state, "SNAP HOW MANY?")
    step = cursor.pick(
        legal,
        lambda step: (5 + 9 * (state.left - step), 29, 9 * step, 12),
        plan[0] if plan else None,
        lambda step: chrome.hints("m MENU%s|a SNAP %d" % (view.back, step)),
    )
    return None if step is None else [step]
