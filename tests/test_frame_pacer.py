from random import Random

import pytest

from cabinet.bench import modeled_display
from cabinet.bench.modeled_display import show
from cabinet.frame_pacer import FramePacer

_RNG = Random(1)
COSTS_US = [
    round(_RNG.lognormvariate(7.3, 0.25)) for _ in range(900)
]  # about 1.5 ms, and now and then twice that


@pytest.mark.parametrize("hz", [50, 59.94, 60, 75])
def test_a_press_is_shown_within_a_frame_and_hardly_a_refresh_is_missed(hz):
    paced = show(COSTS_US, hz)
    assert paced.read_to_flip_us < 0.85e6 / hz
    assert show(COSTS_US, hz, delayed=False).read_to_flip_us == pytest.approx(1.5e6 / hz, rel=0.01)
    assert paced.missed_percent < 0.3


def test_at_144_hz_only_a_quick_machine_delays():
    assert show([cost_us // 2 for cost_us in COSTS_US], 144).read_to_flip_us < 1.1e6 / 144
    assert show([cost_us * 2 for cost_us in COSTS_US], 144) == show(
        [cost_us * 2 for cost_us in COSTS_US], 144, delayed=False
    )


@pytest.mark.parametrize("hz", [50, 60, 144])
@pytest.mark.parametrize("slowdown", [5, 12])
def test_a_slow_machine_shows_no_fewer_frames_than_with_no_delay(hz, slowdown):
    slow_us = [cost_us * slowdown for cost_us in COSTS_US]
    assert show(slow_us, hz).frames_per_second >= show(slow_us, hz, delayed=False).frames_per_second


@pytest.mark.parametrize("unseen_us", [2000, 5000, 12_000])
def test_it_backs_off_for_work_that_it_cannot_measure(unseen_us):
    assert show(COSTS_US, 60, unseen_us=unseen_us).missed_percent < 0.5


def test_it_stops_delaying_when_the_machine_turns_slow_and_starts_again_afterward():
    costs_us = COSTS_US * 2 + [14_000] * 900 + COSTS_US * 5
    paced = show(costs_us, 60)
    assert paced.missed_percent < 0.3
    assert paced.read_to_flip_us < 0.75 * show(costs_us, 60, delayed=False).read_to_flip_us


def test_with_no_vsync_frames_come_60_a_second():
    assert show(COSTS_US, 144, vsync=False).frames_per_second == pytest.approx(60, rel=0.02)


@pytest.mark.parametrize("cost_us", [3000, 16_000])
def test_a_driver_that_promises_vsync_and_does_not_wait_loses_hardly_a_frame(cost_us):
    pacer, now_us = FramePacer(60, vsync=True), 0
    for _ in range(3000):
        began_us = max(pacer.next_start_us(now_us), now_us)
        now_us = began_us + cost_us
        pacer.shown(began_us, 2000, now_us)  # the rest is spent on other threads
    assert now_us / 3000 <= 16_700


def test_after_a_still_picture_the_buttons_are_still_read_just_before_each_refresh():
    pacer = FramePacer(50, vsync=True)
    for refresh in range(1, 200):
        pacer.shown(refresh * 20_000 - 5000, 1000, refresh * 20_000)
    pacer.unchanged(3_997_800)
    assert pacer.next_start_us(3_998_000) == 4_020_000 - pacer.lead_us


def test_each_modeled_limit_fails_without_what_it_guards(monkeypatch):
    def failing(costs_us):
        return {result.name for result in modeled_display.measure(costs_us, 1700) if not result.passes}

    assert failing(COSTS_US) == set()
    monkeypatch.setattr(FramePacer, "lead_us", None)
    assert failing(COSTS_US) == {"contact_to_flip_frames"}
    monkeypatch.setattr(FramePacer, "lead_us", property(lambda pacer: 2300 if pacer.recent else None))
    assert failing(COSTS_US) >= {
        "missed_refreshes_percent",
        "frames_lost_5x_slower",
        "frames_lost_12x_slower",
    }


def test_the_report_gives_the_measured_rate_the_cost_and_the_delay():
    pacer, period_us = FramePacer(60, vsync=True), 1_000_000 / 59.94
    for refresh in range(1, 6000):
        shown_us = round(refresh * period_us)
        pacer.shown(shown_us - 3000, 2000, shown_us)
    assert {title: value for title, value, _about in pacer.report()} == {
        "Refresh rate": "59.94 Hz",
        "Frame cost": "2.0 ms, worst 2.0 ms",
        "Press to picture": "11.3 ms",
        "Frame delay": "13.5 ms",
        "Late frames": "0.0%",
    }
