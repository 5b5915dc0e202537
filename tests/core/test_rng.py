from collections import Counter

import pytest

from coldsnap.rng import SEED_MASK, Random, mix


def chi_squared(values, cells):
    counts = Counter(values)
    expected = len(values) / cells
    return sum((counts[cell] - expected) ** 2 / expected for cell in range(cells))


def test_the_numbers_that_saved_games_depend_on_never_change():
    assert [mix(0, 0), mix(1, 0), mix(0, 1), mix(123456789, 4000), mix(SEED_MASK, SEED_MASK)] == [
        95590598,
        334112614,
        432748504,
        404048825,
        188908001,
    ]


@pytest.mark.parametrize(
    "nth",
    [lambda n: mix(5, n), lambda n: mix(n, 0), lambda n: Random(9, n).below(6), lambda n: Random(n).below(6)],
    ids=["along a seed", "across seeds", "across streams", "across players"],
)
def test_neighbouring_dice_are_unrelated(nth):
    pairs = [nth(2 * n) % 6 * 6 + nth(2 * n + 1) % 6 for n in range(7200)]
    assert chi_squared(pairs, 36) < 66  # which fair dice pass 999 times in 1,000


def test_a_stream_is_even():
    random = Random(1)
    assert chi_squared([random.below(6) * 6 + random.below(6) for _ in range(7200)], 36) < 66
