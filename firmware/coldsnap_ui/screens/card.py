"""One card of a guided game."""

from coldsnap_ui import menu, motion


def run(title: str, words: str, top: int) -> None:
    key = menu.notice(title, words, top)
    motion.settle()
    motion.wants_menu = key == "menu"
