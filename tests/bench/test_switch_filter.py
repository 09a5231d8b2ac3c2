from dataclasses import replace

import pytest

from cabinet.bench.switch_filter import measure_crosstalk, measure_lamp_noise, measure_trial
from cabinet.settings.switches import InputSettings


def failures(settings, presses, chatter=False):
    return {result.name for result in measure_trial(settings, presses, chatter=chatter) if not result.passes}


@pytest.mark.parametrize("chatter", [False, True])
def test_the_filter_meets_every_target_on_the_model(chatter):
    assert failures(InputSettings(), 1_000, chatter) == set()


@pytest.mark.parametrize(
    ("change", "failure"),
    [
        ({"confirm_us": 150}, "input_presses_doubled_or_invented"),
        ({"confirm_us": 3_000}, "input_presses_lost"),
        ({"confirm_us": 3_000}, "input_delay_median"),
        ({"settle_us": 2_000}, "input_races_misjudged"),
        ({"gap_us": 500}, "input_presses_misdated"),
        ({"settle_us": 30_000}, "input_delay_worst"),
    ],
)
def test_the_benchmark_catches_a_badly_tuned_filter(change, failure):
    assert failure in failures(replace(InputSettings(), **change), 200)


@pytest.mark.parametrize("kernel", [False, True])
def test_crosstalk_meets_its_limits_only_with_the_guard(kernel):
    guarded = measure_crosstalk(InputSettings(), 600, kernel=kernel)
    unguarded = measure_crosstalk(replace(InputSettings(), crosstalk_us=0), 100, kernel=kernel)

    assert [result.name for result in guarded if not result.passes] == []
    assert not all(result.passes for result in unguarded)
    assert guarded[0].value < 10 < unguarded[0].value  # of all races: with a kernel, that has no limit


def test_lamp_noise_meets_its_limits_only_with_the_guard():
    assert all(result.passes for result in measure_lamp_noise(InputSettings(), 500))
    assert not measure_lamp_noise(replace(InputSettings(), crosstalk_us=0), 30)[0].passes
