"""Loading code for just as long as it is needed."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(name: str, *arguments: "Any") -> "Any":
    """Import a module of `coldsnap_ui`, call its `run`, and unload all that was imported meanwhile."""
    path = "coldsnap_ui." + name
    before = list(sys.modules)
    gc.collect()
    try:
        __import__(path)
        return sys.modules[path].run(*arguments)
    finally:
        unload_all_but(before)


def unload_all_but(kept: list[str]) -> None:
    for path in list(sys.modules):
        if path not in kept:
            del sys.modules[path]
            parent, _, child = path.rpartition(".")
            # A package holds on to its modules too.
            if parent in kept and hasattr(sys.modules.get(parent), child):
                delattr(sys.modules[parent], child)
