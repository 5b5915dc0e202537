"""Random numbers that are the same on every runtime. No value reaches 2**30, so none allocates."""

from coldsnap import const

SEED_MASK = const(0x3FFFFFFF)
_HALF = const(0x7FFF)
_ROUNDS = (25033, 18787, 30103, 21481, 27259, 19603, 31721, 23357)
# Both a * 2**15 - 1 and half of that less one are prime, so every stream's period is near 2**29.
_MULTIPLIER = const(31926)


def mix(seed: int, n: int) -> int:
    """The nth 30-bit number of a seed: a Feistel network over n. Saved games depend on these values."""
    low, high = n & _HALF, n >> 15
    key, next_key = seed & _HALF, seed >> 15
    for odd in _ROUNDS:
        product = (low ^ key) * odd
        low, high = (product >> 15 ^ product ^ high) & _HALF, low
        key, next_key = next_key, (key + odd) & _HALF
    return high << 15 | low


class Random:
    """A quick multiply-with-carry stream for computer players."""

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._value = mix(seed, stream) % (_MULTIPLIER * 0x8000 - 2) + 1

    def below(self, limit: int) -> int:
        """A number from 0 to limit - 1, for a limit of at most 32,768."""
        value = self._value
        self._value = value = _MULTIPLIER * (value & _HALF) + (value >> 15)
        return (value & _HALF) * limit >> 15
