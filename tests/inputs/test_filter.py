"""The filter on edges listed one by one, so that nothing here depends on the contact model."""

from dataclasses import replace
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.clock import MS, SECOND
from cabinet.inputs.edges import Edge
from cabinet.inputs.filter import RECHECK_US, SwitchFilter
from cabinet.panel import Change
from cabinet.settings import Settings

BUTTONS = Settings().pins.buttons()
TIMINGS = Settings().input
PANEL = [pin for pin, button in BUTTONS.items() if button.seat is not None]
P1, P1_OTHER, P2, START = 23, 24, 26, 11
T0 = 10 * MS
# Six milliseconds of bounce, with gaps of up to 1.5 ms and no closure long enough to confirm.
LONG_BOUNCE = (0, 8, 1508, 1700, 3100, 3104, 4400, 4900, 6000)


def alternating(pin, *times_us, closed=True):
    """Edges that alternate, beginning with `closed`."""
    return [Edge(t_us, pin, closed ^ bool(index % 2)) for index, t_us in enumerate(times_us)]


def tap(pin, t_us, hold_us=50 * MS, bounce=(0,)):
    return alternating(pin, *(t_us + each for each in bounce), *(t_us + hold_us + each for each in bounce))


def chatter(pin, start_us, end_us, closed_us=500, period_us=1000):
    return [
        edge
        for t_us in range(start_us, end_us, period_us)
        for edge in alternating(pin, t_us, t_us + closed_us)
    ]


def filter_with(edges, low=(), timings=TIMINGS):
    """A filter that has been given `edges`. The pins in `low` are closed at the start."""
    switches = SwitchFilter(BUTTONS, timings, dict.fromkeys(low, True), start_us=0)
    for edge in edges:
        switches.feed(edge)
    return switches


def decisions(edges, until_us=5 * SECOND, **options):
    return filter_with(edges, **options).advance(until_us)


def changes(decided):
    """Each decision as (change, pin)."""
    return [(decision.signal.change.value, decision.signal.pin) for decision in decided]


def presses(decided):
    return [(signal.pin, signal.t_us) for signal, _, _ in decided if signal.change is Change.PRESS]


def test_six_milliseconds_of_bounce_each_way_is_one_press_and_one_release_dated_at_their_first_edges():
    press, release = decisions(tap(P1, T0, bounce=LONG_BOUNCE))

    assert (press.signal[:4], press.at_us) == ((T0, Change.PRESS, BUTTONS[P1], P1), T0 + 6_550)
    assert (release.signal.change, release.dated_us) == (Change.RELEASE, T0 + 50 * MS)
    assert release.signal.t_us == release.at_us


def test_a_release_that_bounces_shut_for_a_while_is_still_dated_at_its_first_edge():
    _, release = decisions(alternating(P1, T0, 50_000, 50_100, 51_500))

    assert (release.dated_us, release.at_us) == (50_000, 61_500)


@pytest.mark.parametrize("bounce", [(0,), (0, 8, 12, 268, 560, 564, 572), (0, 600, 2100, 2200, 3700)])
def test_a_five_millisecond_tap_counts_once(bounce):
    assert changes(decisions(tap(P1, T0, 5 * MS, bounce))) == [("press", P1), ("release", P1)]


def test_a_short_tap_whose_bounce_outlasts_the_release_time_is_not_doubled():
    edges = alternating(
        P1, 0, 600, *(t + d for t in range(1_500, 11_000, 1_000) for d in (0, 100)), 11_000, 11_700
    )

    assert changes(decisions(edges)) == [("press", P1), ("release", P1)]


def test_fifteen_presses_a_second_all_count():
    times = [T0 + index * SECOND // 15 for index in range(45)]
    decided = decisions([edge for t_us in times for edge in tap(P1, t_us, 33 * MS, LONG_BOUNCE)])

    assert presses(decided) == [(P1, t_us) for t_us in times]
    assert len(decided) == 90


def test_a_held_contact_that_drops_out_is_still_one_press():
    press, release = decisions(alternating(P1, T0, 30_000, 32_000, 40_000, 42_000, 90_000))

    assert (press.dated_us, release.dated_us) == (T0, 90_000)


@pytest.mark.parametrize("pins", [[P1], PANEL])
@pytest.mark.parametrize("width_us", [0, 100, 200])
def test_a_spike_is_counted_and_nothing_more(pins, width_us):
    switches = filter_with(edge for pin in pins for edge in alternating(pin, T0, T0 + width_us))

    assert switches.advance(SECOND) == []
    assert [switches.health()[pin].spikes for pin in pins] == [1] * len(pins)


def test_a_dense_burst_of_spikes_is_not_a_press_and_does_not_misdate_the_next_one():
    burst = chatter(P1, T0, 100 * MS, closed_us=200, period_us=210)

    assert presses(decisions(burst + tap(P1, 103 * MS, bounce=LONG_BOUNCE))) == [(P1, 103 * MS)]


def test_spikes_after_a_release_do_not_swallow_the_next_press():
    spikes = chatter(P1, 62 * MS, 98 * MS, closed_us=200, period_us=4 * MS)

    assert presses(decisions(tap(P1, T0) + spikes + tap(P1, 100 * MS))) == [(P1, T0), (P1, 100 * MS)]


@pytest.mark.parametrize("period_us", [600, 1_000, 1_700])
def test_a_burst_that_lasts_from_a_release_to_the_next_press_does_not_swallow_it(period_us):
    burst = chatter(P1, 61 * MS, 99 * MS, closed_us=150, period_us=period_us)

    assert changes(decisions(tap(P1, T0) + burst + tap(P1, 100 * MS))) == [("press", P1), ("release", P1)] * 2


@pytest.mark.parametrize("period_us", [400, 700])
def test_a_burst_that_lifts_a_held_line_does_not_release_it(period_us):
    burst = [edge._replace(closed=not edge.closed) for edge in chatter(P1, 20 * MS, 90 * MS, 200, period_us)]

    assert changes(decisions(tap(P1, T0, 100 * MS) + burst)) == [("press", P1), ("release", P1)]


def test_the_longest_dropout_straight_after_first_contact_does_not_cost_the_race():
    decided = decisions(alternating(P1, T0, T0 + 100, T0 + 2_100) + alternating(P2, T0 + 250))

    assert presses(decided) == [(P1, T0), (P2, T0 + 250)]


def test_pulses_coupled_from_a_bouncing_neighbor_are_not_a_press():
    real = tap(P1, T0, bounce=LONG_BOUNCE)
    coupled = [pulse for edge in real for pulse in alternating(P1_OTHER, edge.t_us + 1, edge.t_us + 3)]

    assert changes(decisions(real + coupled)) == [("press", P1), ("release", P1)]


@pytest.mark.parametrize("again_us", [100, 20 * MS])
def test_two_falling_edges_in_a_row_are_one_press(again_us):
    edges = [Edge(T0, P1, True), *alternating(P1, T0 + again_us, 60 * MS), *tap(P1, 100 * MS)]

    assert changes(decisions(edges)) == [("press", P1), ("release", P1)] * 2


def test_a_lost_release_edge_is_made_up_for_by_reading_the_level():
    switches = filter_with([Edge(T0, P1, True)])
    decided = []
    while (now_us := switches.deadline_us) is not None:
        decided += switches.advance(now_us)
        switches.resync(dict.fromkeys(switches.pins_to_recheck, False), now_us)

    assert changes(decided) == [("press", P1), ("release", P1)]
    assert decided[1].at_us < T0 + RECHECK_US + 15 * MS


def test_after_an_overflow_the_levels_put_every_button_right():
    switches = filter_with([Edge(T0, P1, True), Edge(T0 + MS, P1_OTHER, True)])
    switches.advance(50 * MS)

    switches.resync({P1: False, P1_OTHER: True, P2: True, START: False}, 50 * MS)

    assert changes(switches.advance(SECOND)) == [("press", P2), ("release", P1)]


def test_a_line_that_is_low_at_the_start_is_no_press_until_it_is_pressed_again():
    decided = decisions(alternating(P1, T0, T0 + 700, T0 + 1500, closed=False) + tap(P1, 100 * MS), low=[P1])

    assert [(decision.signal.change, decision.dated_us) for decision in decided] == [
        (Change.PRESS, 100 * MS),
        (Change.RELEASE, 150 * MS),
    ]


def test_a_line_that_stays_low_is_reported_stuck_after_a_minute_and_then_left_alone():
    switches = filter_with([], low=[P1])

    assert switches.advance(60 * SECOND - 1) == []
    assert changes(switches.advance(60 * SECOND)) == [("stuck", P1)]
    assert switches.health()[P1].stuck
    assert switches.deadline_us is None


def test_a_stuck_button_is_released_first_and_comes_back_when_it_opens():
    decided = decisions(tap(P1, T0, 70 * SECOND) + tap(P1, 71 * SECOND), until_us=80 * SECOND)

    assert [change for change, _ in changes(decided)] == [
        "press",
        "release",
        "stuck",
        "recovered",
        "press",
        "release",
    ]


def test_a_chattering_line_is_named_and_comes_back_when_it_stops():
    switches = filter_with(chatter(P1, T0, 2 * SECOND) + tap(P1, 3 * SECOND))

    assert changes(switches.advance(SECOND)) == [("chattering", P1)]
    assert switches.health()[P1].chattering
    assert changes(switches.advance(4 * SECOND)) == [("recovered", P1), ("press", P1), ("release", P1)]


def test_a_line_that_stops_chattering_comes_back_even_while_its_player_hammers_it():
    times = range(SECOND + 50 * MS, 3 * SECOND, 100 * MS)
    taps = [edge for t_us in times for edge in tap(P1, t_us, 30 * MS, LONG_BOUNCE)]

    assert presses(decisions(chatter(P1, T0, SECOND) + taps)) == [(P1, t_us) for t_us in times[2:]]


@pytest.mark.parametrize(("closed_us", "period_us"), [(900, 1_000), (8_333, 16_667), (10_000, 20_000)])
def test_chatter_that_looks_like_presses_is_set_aside_too_and_leaves_nothing_down(closed_us, period_us):
    decided = decisions(chatter(P1, T0, 3 * SECOND, closed_us, period_us), until_us=3 * SECOND)

    assert changes(decided)[-2:] == [("release", P1), ("chattering", P1)]
    assert decided[-1].at_us < 600 * MS


@pytest.mark.parametrize("t_us", [20 * MS, 300 * MS, SECOND])
def test_a_chattering_line_delays_nobody_even_before_it_is_set_aside(t_us):
    decided = decisions(chatter(P1, T0, 2 * SECOND) + tap(P2, t_us + 300))

    press = next(decision for decision in decided if decision.signal.change is Change.PRESS)
    assert (press.signal.pin, press.at_us) == (P2, t_us + 300 + TIMINGS.confirm_us)


def test_an_undecided_line_holds_others_up_for_a_bounded_time():
    press, _ = decisions(chatter(P1, T0, 100 * MS) + tap(P2, T0 + 1))

    assert press.at_us == T0 + TIMINGS.settle_us


def test_a_later_undecided_line_holds_nobody_up():
    first = decisions(tap(P1, T0) + tap(P2, T0 + 250, bounce=LONG_BOUNCE))[0]

    assert (first.signal.pin, first.at_us) == (P1, T0 + TIMINGS.confirm_us)


def test_all_fourteen_buttons_at_once_are_fourteen_presses():
    decided = decisions([edge for pin in PANEL for edge in tap(pin, T0, bounce=LONG_BOUNCE)])

    assert sorted(presses(decided)) == sorted((pin, T0) for pin in PANEL)


@pytest.mark.parametrize(("early", "late"), [(P1, P2), (P2, P1)])
@pytest.mark.parametrize("gap_us", [201, 250, 5 * MS])
def test_the_earlier_finger_wins_even_on_a_worn_switch(early, late, gap_us):
    decided = decisions(tap(early, T0, bounce=LONG_BOUNCE) + tap(late, T0 + gap_us))

    assert presses(decided) == [(early, T0), (late, T0 + gap_us)]


@pytest.mark.parametrize("gap_us", [0, 5, 200])
@pytest.mark.parametrize("bounces", [((0,), (0,)), (LONG_BOUNCE, (0,)), ((0,), LONG_BOUNCE)])
def test_dead_heats_are_shared_equally_but_not_by_turns(gap_us, bounces):
    edges = []
    for t_us in range(T0, 4 * SECOND, 100 * MS):
        edges += tap(P1, t_us, bounce=bounces[0]) + tap(P2, t_us + gap_us, bounce=bounces[1])

    winners = [pin for pin, _ in presses(decisions(edges))[::2]]

    assert winners.count(P1) == winners.count(P2) == 20
    assert any(one == other for one, other in pairwise(winners))


def test_dead_heats_are_shared_equally_when_no_two_buttons_meet_twice():
    edges = []
    for index, (one, other) in enumerate(product(PANEL[:7], PANEL[7:])):
        edges += tap(one, T0 + index * 100 * MS) + tap(other, T0 + index * 100 * MS)

    seats = [BUTTONS[pin].seat for pin, _ in presses(decisions(edges))[::2]]

    assert len(seats) == 49
    assert all(sum(seats[:count]) == count / 2 for count in range(2, 49, 2))


def test_one_players_own_buttons_are_never_swapped():
    edges = []
    for t_us in range(T0, SECOND, 100 * MS):
        edges += tap(P1, t_us, bounce=LONG_BOUNCE) + tap(P1_OTHER, t_us + 5) + tap(P2, t_us + 10)

    assert [pin for pin, _ in presses(decisions(edges)) if pin != P2] == [P1, P1_OTHER] * 10


def test_a_hand_button_that_is_still_bouncing_goes_before_the_same_players_later_press():
    decided = decisions(tap(P1, T0, bounce=LONG_BOUNCE) + tap(P1_OTHER, T0 + MS))

    assert presses(decided) == [(P1, T0), (P1_OTHER, T0 + MS)]


def test_a_release_inside_a_dead_heat_still_goes_before_that_buttons_next_press():
    edges = alternating(P2, 0, T0 + 50, 2 * T0 + 100) + alternating(P1, 2 * T0)

    decided = decisions(edges)

    assert [change for change, pin in changes(decided) if pin == P2] == ["press", "release", "press"]
    assert decided[1].signal.t_us == 2 * T0


def test_a_press_that_outlasts_the_wait_still_counts_and_is_dated_at_its_solid_closure():
    edges = chatter(P1, T0, T0 + 7 * MS, closed_us=100) + alternating(P1, T0 + 7_200)

    assert presses(decisions(edges)) == [(P1, T0 + 7_200)]


def test_sparse_spikes_without_end_do_not_take_a_button_out_of_play():
    edges = chatter(P1, T0, SECOND, closed_us=100, period_us=5 * MS) + tap(P1, SECOND)

    assert changes(decisions(edges)) == [("press", P1), ("release", P1)]


def test_chatter_that_ends_in_a_short_circuit_is_no_press_and_is_then_reported_stuck():
    decided = decisions(chatter(P1, T0, SECOND) + alternating(P1, SECOND), until_us=70 * SECOND)

    assert changes(decided) == [("chattering", P1), ("recovered", P1), ("stuck", P1)]


def test_health_counts_presses_and_bounce_and_flags_a_worn_switch():
    edges = []
    for t_us in range(T0, 600 * MS, 100 * MS):
        edges += tap(P1, t_us, bounce=LONG_BOUNCE) + tap(P2, t_us, bounce=(0, 100, 300))
    switches = filter_with([*edges, Edge(SECOND, P2, True)])
    switches.advance(2 * SECOND)

    worn, healthy = switches.health()[P1], switches.health()[P2]

    assert (worn.presses, worn.bounce_us, worn.worst_bounce_us, worn.spikes) == (6, 6_000, 6_000, 0)
    assert (worn.worn, worn.down) == (True, False)
    assert (healthy.presses, healthy.bounce_us, healthy.worn, healthy.down) == (7, 300, False, True)


def test_the_timings_are_settings():
    edges = alternating(P1, T0, T0 + 800)

    assert presses(decisions(edges)) == [(P1, T0)]
    assert decisions(edges, timings=replace(TIMINGS, confirm_us=1_000)) == []


def test_an_edge_that_comes_later_than_promised_does_not_turn_time_back():
    switches = filter_with([])
    switches.advance(T0)
    switches.feed(Edge(T0 - 500, P1, True))

    assert presses(switches.advance(SECOND)) == [(P1, T0)]


PAUSES = st.sampled_from([0, 1, 100, 200, 550, 1_500, 2_000, 7_500, 10_000]) | st.integers(0, 12_000)
STEPS = st.lists(
    st.tuples(PAUSES, st.sampled_from([P1, P1_OTHER, P2, START]), st.booleans(), st.booleans()), max_size=80
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(STEPS)
def test_any_edges_give_the_same_orderly_decisions_however_the_calls_are_spaced(steps):
    timings = replace(TIMINGS, chatter_ms=20)
    switches = filter_with([], timings=timings)
    edges, decided, t_us, known_us = [], [], 0, 0

    def advance(to_us):
        nonlocal known_us
        new_decisions = switches.advance(to_us)
        assert all(known_us <= decision.signal.t_us <= decision.at_us <= to_us for decision in new_decisions)
        assert known_us <= switches.known_us >= to_us - timings.settle_us - timings.dead_heat_us
        known_us = switches.known_us
        decided.extend(new_decisions)

    for pause_us, pin, closed, advance_first in steps:
        t_us += pause_us
        if advance_first:
            advance(t_us)
        edges.append(Edge(t_us, pin, closed))
        switches.feed(edges[-1])
    while switches.deadline_us is not None:
        advance(max(t_us, switches.deadline_us))

    assert decided == decisions(edges, until_us=100 * SECOND, timings=timings)
    for one, other in pairwise(decision.signal for decision in decided):
        swap_us = timings.dead_heat_us if one.change is other.change is Change.PRESS else 0
        assert one.t_us <= other.t_us + swap_us
    for pin in BUTTONS:
        ups_and_downs = [
            change
            for change, its_pin in changes(decided)
            if its_pin == pin and change in ("press", "release")
        ]
        assert ups_and_downs == ["press", "release"] * (len(ups_and_downs) // 2)
