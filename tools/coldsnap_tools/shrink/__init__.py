"""Makes device code cheap in heap before it is compiled, so that the source can stay readable.

A board keeps every name that it has ever loaded, and a dictionary entry for each global. So constants are
inlined, names are shortened and shared, and short strings are kept from becoming names. Every statement stays
on its line, which keeps tracebacks useful.
"""

import string
from collections.abc import Iterable

from coldsnap_tools.shrink.constants import inline_constants, module_name
from coldsnap_tools.shrink.literals import pool_literals
from coldsnap_tools.shrink.names import shorten_names


def shrink(modules: dict[str, str], outside: Iterable[str]) -> dict[str, str]:
    """Rewrite a whole program, given as source by path (`coldsnap/match.py`).

    `outside` is the source of all else that meets it, and is left alone: the names that it uses stay.
    """
    outside = list(outside)
    shortened = shorten_names(inline_constants(modules, outside), outside)
    names = {
        " ",
        *string.ascii_lowercase,
        *(part for path in modules for part in module_name(path).split(".")),
    }
    return {path: pool_literals(source, names) for path, source in shortened.items()}
