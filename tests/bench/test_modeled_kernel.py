from random import Random

import pytest

from cabinet.bench.modeled_kernel import ALWAYS_SEEN_US, as_reported

SEEDS = range(50)


@pytest.mark.parametrize("length_us", [ALWAYS_SEEN_US + 1, 1_000])
def test_a_long_closure_is_reported_whole_and_the_lower_pin_is_dated_first(length_us):
    for seed in SEEDS:
        edges = list(as_reported({6: [100, 100 + length_us], 5: [100, 100 + length_us]}, Random(seed)))
        closed_us = {pin: t_us for t_us, pin, closed in edges if closed}
        assert [edge.closed for edge in edges] == [True, False, True, False]
        assert 100 < closed_us[5] < closed_us[6] <= 108


def test_a_pulse_that_is_over_before_its_level_is_read_has_no_length_and_the_date_of_its_end():
    for seed in SEEDS:
        *_, closing, opening = as_reported({5: [100, 105]}, Random(seed))
        assert closing.t_us == opening.t_us > 105
