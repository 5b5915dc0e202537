"""Makes device code cheap in heap before it is compiled, so that the source can stay readable.

A board keeps every name that it has ever loaded, and a dictionary entry for each global. So constants are
inlined, and names are shortened and shared. Every statement stays on its line, which keeps tracebacks useful.
"""

from collections.abc import Iterable

from coldsnap_tools.shrink.constants import inline_constants
from coldsnap_tools.shrink.names import shorten_names


def shrink(modules: dict[str, str], outside: Iterable[str]) -> dict[str, str]:
    """Rewrite a whole program, given as source by path (`coldsnap/match.py`).

    `outside` is the source of all else that meets it, and is left alone: the names that it uses stay.
    """
    outside = list(outside)
    return shorten_names(inline_constants(modules, outside), outside)
