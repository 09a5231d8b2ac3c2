from random import Random

import pytest

from cabinet.clock import MS
from cabinet.outputs.flash_limit import FlashLimit
from tests.outputs.flashes import most_flashes_in_a_second


def through_the_limit(wanted):
    limit = FlashLimit(1)
    return [(t_us, limit.allow((level,), t_us)[0]) for t_us, level in wanted]


def blinking(period_ms):
    return [(ms * MS, float(ms % period_ms >= period_ms / 2)) for ms in range(0, 5000, 10)]


def test_a_strobe_is_cut_to_three_flashes_a_second():
    assert most_flashes_in_a_second(blinking(100)) > 9
    assert most_flashes_in_a_second(through_the_limit(blinking(100))) == 3


def test_a_slow_blink_passes_unchanged():
    assert through_the_limit(blinking(500)) == blinking(500)


@pytest.mark.parametrize("seed", range(20))
def test_whatever_is_asked_it_keeps_the_limit_is_never_too_bright_and_catches_up(seed):
    rng, wanted, t_us = Random(seed), [], 0
    for _ in range(400):
        t_us += rng.choice([8, 17, 17, 100, 300]) * MS
        wanted.append((t_us, rng.choice([0, 0, 0.1, 0.5, 0.55, 1])))
    wanted += [(t_us + ms * MS, 1) for ms in range(100, 1300, 100)]

    shown = through_the_limit(wanted)

    assert most_flashes_in_a_second(shown) <= 3
    assert all(level <= asked for (_, level), (_, asked) in zip(shown, wanted, strict=True))
    assert shown[-1][1] == 1
