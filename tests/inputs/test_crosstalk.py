"""Crosstalk on edges listed one by one, so that nothing here depends on the benchmark's model."""

from dataclasses import replace

import pytest

from cabinet.clock import MS, SECOND
from tests.inputs.test_filter import (
    LONG_BOUNCE,
    P1,
    P1_OTHER,
    P2,
    TIMINGS,
    alternating,
    chatter,
    decisions,
    filter_with,
    presses,
    tap,
)

BOUNCE = (0, 100, 250, 400, 1_900)
RACES_US = (1 * SECOND, 2 * SECOND)
UNGUARDED = replace(TIMINGS, crosstalk_us=0)

# The times of the edges that one echo is reported with, counted from the edge that caused it.
ECHOES = {
    "both edges": (1, 6),
    "in the same microsecond": (0, 3),
    "zero length": (4, 4),
    "before its cause": (-5, -5),
    "two interrupts": (4, 4, 35, 35),
    "late and stretched": (25, 55),
}


def with_echoes(edges, victim, echo=(1, 6), until_us=10 * SECOND):
    """`edges`, and the pulses that those before `until_us` put on the victim's line."""
    causes_us = [edge.t_us for edge in edges if edge.t_us < until_us]
    times_us = sorted(t_us + lag_us for t_us in causes_us for lag_us in echo)
    return edges + alternating(victim, *times_us)


def lone_press(echo=(1, 6), t_us=100 * MS):
    """One ordinary press by player 1, which shows that player 2's lead picks it up."""
    return with_echoes(tap(P1, t_us, bounce=BOUNCE), P2, echo)


def two_races(echo=(1, 6), bounce=BOUNCE, first=P1, second=P2):
    """The same race of 0.7 ms, twice. Taken for dead heats, they would go one to each player."""
    return [
        edge
        for t_us in RACES_US
        for edge in with_echoes(tap(first, t_us, bounce=bounce), second, echo, until_us=t_us + 700)
        + tap(second, t_us + 700)
    ]


def winners(edges, **options):
    return [pin for pin, t_us in presses(decisions(edges, **options)) if t_us > SECOND // 2][::2]


def lines_with_crosstalk(edges):
    switches = filter_with(edges)
    switches.advance(5 * SECOND)
    return [pin for pin, health in switches.health().items() if health.crosstalk]


@pytest.mark.parametrize("echo", ECHOES.values(), ids=ECHOES)
@pytest.mark.parametrize("bounce", [BOUNCE, (0,)])
def test_the_first_finger_wins_though_its_bounce_echoes_on_the_rivals_lead(echo, bounce):
    edges = lone_press(echo) + two_races(echo, bounce)

    assert winners(edges) == [P1, P1]
    assert sorted(winners(edges, timings=UNGUARDED)) == [P1, P2]


@pytest.mark.parametrize("echo", ECHOES.values(), ids=ECHOES)
@pytest.mark.parametrize(("first", "second"), [(P1, P2), (P2, P1)])
def test_several_echoes_are_known_in_the_very_first_race(echo, first, second):
    assert winners(two_races(echo, first=first, second=second)) == [first, first]


@pytest.mark.parametrize("echo", [(1, 6), (0, 3), (4, 4), (-5, -5)])
def test_a_brief_first_contact_is_not_taken_for_an_echo_of_its_own_echo(echo):
    assert winners(lone_press(echo) + two_races(echo, bounce=(0, 8, 1_400))) == [P1, P1]


def test_two_pulses_of_zero_length_are_both_left_out_whichever_is_dated_first():
    assert winners(lone_press() + two_races((-5, -5), bounce=(0, 0, 300))) == [P1, P1]


@pytest.mark.parametrize(
    ("bounce", "echoes"),
    [
        pytest.param((0, 20, 1_400), (-4, 10, 30, 30), id="the line with more pulses, though dated first"),
        pytest.param((0, 0, 300), (4, 14, 304, 304), id="two echoes read as one pulse with a length"),
    ],
)
@pytest.mark.parametrize(("first", "second"), [(P1, P2), (P2, P1)])
def test_the_echoes_of_both_ends_of_a_brief_contact_are_not_taken_for_a_finger(bounce, echoes, first, second):
    edges = lone_press()
    for t_us in RACES_US:
        edges += tap(first, t_us, bounce=bounce) + alternating(second, *(t_us + lag_us for lag_us in echoes))
        edges += tap(second, t_us + 700)

    assert winners(edges) == [first, first]


def test_an_echo_of_a_third_line_does_not_make_a_dead_heat():
    edges = lone_press()
    for t_us in RACES_US:
        edges += alternating(P1_OTHER, t_us - 400, t_us - 300)
        edges += tap(P1, t_us) + alternating(P2, t_us - 400, t_us - 395) + tap(P2, t_us + 700)
        edges += alternating(P1, t_us - 399, t_us - 396)

    assert winners(edges) == [P1, P1]


def test_a_real_dead_heat_with_crosstalk_still_goes_to_each_player_in_turn():
    edges = lone_press()
    for t_us in RACES_US:
        edges += with_echoes(tap(P1, t_us), P2, until_us=t_us + 1) + tap(P2, t_us + 150)

    assert sorted(winners(edges)) == [P1, P2]


def test_a_brief_first_contact_on_clean_leads_still_makes_a_dead_heat():
    edges = [edge for t_us in RACES_US for edge in tap(P1, t_us) + tap(P2, t_us + 30, bounce=LONG_BOUNCE)]

    assert sorted(winners(edges)) == [P1, P2]


def test_a_first_contact_that_looks_like_an_echo_keeps_its_date_and_wins_its_race():
    edges = lone_press() + alternating(P1_OTHER, SECOND - 1, SECOND + 100)
    edges += tap(P2, SECOND, bounce=LONG_BOUNCE) + tap(P1, SECOND + 250)

    assert presses(decisions(edges))[1:] == [(P2, SECOND), (P1, SECOND + 250)]


def test_a_press_with_more_closures_than_are_remembered_is_judged_by_its_date():
    edges = lone_press()
    for t_us in RACES_US:
        edges += chatter(P1, t_us, t_us + 4 * MS, closed_us=10, period_us=20) + tap(P1, t_us + 4 * MS)
        edges += tap(P2, t_us + 100)

    assert sorted(winners(edges)) == [P1, P2]


@pytest.mark.parametrize("echo", ECHOES.values(), ids=ECHOES)
@pytest.mark.parametrize("step_us", [37, 1_000, 16_667])
def test_the_decisions_are_the_same_however_the_edges_are_batched(echo, step_us):
    edges = sorted(lone_press(echo) + two_races(echo), key=lambda edge: edge.t_us)
    switches, decided = filter_with([]), []
    for edge in edges:
        decided += switches.advance(edge.t_us - edge.t_us % step_us)
        switches.feed(edge)

    assert decided + switches.advance(5 * SECOND) == decisions(edges)


@pytest.mark.parametrize("echo", ECHOES.values(), ids=ECHOES)
def test_health_names_the_lead_that_picks_up_crosstalk(echo):
    assert lines_with_crosstalk(lone_press(echo) + lone_press(echo, SECOND)) == [P2]


def test_health_does_not_take_spikes_on_two_lines_at_once_for_crosstalk():
    spikes = [edge for pin in (P1, P2) for edge in chatter(pin, 0, SECOND, closed_us=5, period_us=20 * MS)]
    spikes += [edge._replace(t_us=edge.t_us + 300) for edge in spikes]

    assert lines_with_crosstalk(spikes) == []


def test_health_does_not_name_crosstalk_for_what_may_be_chance():
    assert lines_with_crosstalk(lone_press()) == []


def test_leads_that_have_been_separated_are_trusted_again():
    noisy = lone_press(t_us=0) + lone_press()
    clean = [edge for press in range(32) for edge in tap(P2, SECOND + press * 100 * MS)]

    assert lines_with_crosstalk(noisy) == [P2]
    assert lines_with_crosstalk(noisy + clean) == []
