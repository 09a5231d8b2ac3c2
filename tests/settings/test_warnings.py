from itertools import product

import pytest

from cabinet.clock import MS, VirtualClock
from cabinet.errors import BadInput
from cabinet.inputs.edges import Edge
from cabinet.inputs.filter import SwitchFilter
from cabinet.panel import Change
from cabinet.settings import Settings
from cabinet.settings.build import parse_pairs
from cabinet.settings.screen_size import parse_size
from cabinet.settings.switches import InputSettings
from cabinet.settings.warnings import find_warnings
from cabinet.storage.settings.text import SettingsText
from firmware_sim import NEW, WORN, VirtualHeader

BUTTONS = Settings().pins.buttons()
EARLIER, LATER = 23, 26  # the two players' left pile buttons
LEAD_US = 250  # just too far apart to be a dead heat


def winner(timings, edges):
    switch_filter = SwitchFilter(BUTTONS, timings, {}, start_us=0)
    for edge in edges:
        switch_filter.feed(edge)
    return next(d.signal.pin for d in switch_filter.advance(200 * MS) if d.signal.change is Change.PRESS)


def worst_presses():
    """Edge times of presses at the limits of the contact model."""
    longest_bounce = list(range(0, 6_201, 100))
    longest_gap = [0, 100, 1_600]
    dropouts = [t_us + after_us for t_us in range(9_200, 40_000, 5_000) for after_us in (0, 2_000)]
    return longest_bounce, longest_gap, longest_bounce + dropouts


def can_be_misordered(timings):
    return any(
        winner(
            timings,
            [Edge(LEAD_US, LATER, True), *(Edge(t, EARLIER, i % 2 == 0) for i, t in enumerate(times))],
        )
        == LATER
        for times in worst_presses()
    )


@pytest.mark.parametrize("confirm_us", [300, 550, 1_300, 1_301, 3_000, 3_001, 5_000])
def test_there_is_a_warning_exactly_when_the_filter_can_give_a_race_to_the_later_finger(confirm_us):
    settles_us = (1_000, 7_500, 6_199 + confirm_us, 6_200 + confirm_us, 30_000)
    for settle_us, gap_us in product(settles_us, (500, 1_499, 1_500, 2_000, 10_000)):
        timings = InputSettings(confirm_us=confirm_us, settle_us=settle_us, gap_us=gap_us)
        warned = bool(find_warnings(Settings(input=timings)))
        assert warned == can_be_misordered(timings), timings


def races_lost_on_a_worn_switch(timings):
    lost = 0
    for seed in range(100):
        clock = VirtualClock()
        header = VirtualHeader(clock, seed)
        header.open(BUTTONS)
        header.press(EARLIER, 0, WORN)
        header.press(LATER, LEAD_US, NEW)
        clock.now_us = 40 * MS
        lost += winner(timings, header.drain().edges) == LATER
    return lost


def test_the_warning_names_both_settings_and_the_timings_that_it_advises_lose_no_race():
    timings = InputSettings(confirm_us=5_000, settle_us=1_000)
    (warning,) = find_warnings(Settings(input=timings))
    assert "input.settle_us = 1000" in warning.detail and "input.confirm_us = 5000" in warning.detail
    assert races_lost_on_a_worn_switch(timings) > 90

    assert "3000 or less" in warning.fix and "6200 more" in warning.fix
    assert races_lost_on_a_worn_switch(InputSettings(confirm_us=3_000, settle_us=9_200, gap_us=1_500)) == 0


def test_the_defaults_give_no_warning():
    assert find_warnings(Settings()) == []


@pytest.mark.parametrize("size", ["9999x9999", "7681x1080", "1920x7681", "239x240", "100x100"])
def test_a_size_outside_the_limits_is_refused_but_a_file_that_has_it_opens_with_a_warning(size):
    with pytest.raises(BadInput, match=r"screen\.size.*from 240 to 7680"):
        parse_pairs([f"screen.size={size}"])

    file = SettingsText(f'[screen]\nsize = "{size}"\n[pins]\nstart = 8\n', "cabinet.toml")
    settings = file.edited({"sound.volume": 10}).settings()
    assert (settings.screen.size, settings.pins.start, parse_size(size)) == (size, 8, None)
    assert size in str(*find_warnings(settings))


def test_the_sizes_at_the_limits_are_accepted():
    assert parse_size(parse_pairs(["screen.size=7680 X 240"])["screen.size"]) == (7680, 240)
