"""Steps and positions as text."""

from .rules import Icicles


def token(state: Icicles, step: int) -> str:
    return "snap:%d" % step


def board(state: Icicles) -> str:
    return "V" * state.left or "(none left)"
