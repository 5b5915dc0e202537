"""Why a hint is good."""

from .rules import Icicles


def reason(state: Icicles, steps: list[int]) -> str:
    left = state.left - steps[0]
    return "leaves %d" % left if left else "takes the last one"
