from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.clock import MS, SECOND
from cabinet.inputs.edges import Edge
from cabinet.inputs.filter import Decision
from cabinet.panel import Button, Change, Key, Signal
from cabinet.view.simulator.scope import Scope, Wave


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.integers(0, 300), max_size=30), st.integers(-20, 300), st.integers(1, 300), st.integers(1, 40)
)
def test_each_column_shows_its_level_or_that_it_changes(edges_us, start_us, span_us, columns):
    wave = Wave()
    for t_us in sorted(edges_us):
        wave.set(t_us, not wave.closed)
    at = [(t_us - start_us) * columns // span_us for t_us in edges_us]

    shown = [
        closed for start, end, closed in wave.stretches(start_us, span_us, columns) for _ in range(start, end)
    ]

    assert shown == [None if x in at else sum(each < x for each in at) % 2 == 1 for x in range(columns)]


def test_a_wave_forgets_its_oldest_edges_and_keeps_its_level():
    wave = Wave()
    for t_us in range(120_001):
        wave.set(t_us, t_us % 2 == 0)

    assert len(wave.edges_us) <= 50_000
    assert list(wave.stretches(200_000, 10, 10)) == [(0, 10, True)]


def test_a_frozen_scope_keeps_its_picture_and_misses_nothing():
    scope = Scope([17])
    scope.update(SECOND)
    scope.freeze()
    end_us = scope.end_us
    scope([Edge(2 * SECOND, 17, True)], [])
    scope.update(3 * SECOND)

    assert (scope.end_us, scope.channels[17].raw.edges_us) == (end_us, [])
    scope.resume()
    assert scope.channels[17].raw.edges_us == [2 * SECOND]


def test_only_close_presses_of_like_buttons_by_different_players_are_a_race():
    def race(*presses):
        scope = Scope([17])
        signals = [Signal(t_us, Change.PRESS, Button(seat, key), 17) for t_us, seat, key in presses]
        scope([], [Decision(signal, signal.t_us, signal.t_us) for signal in signals])
        scope.update(SECOND)
        return scope.race and (scope.race.winner.button.seat, scope.race.margin_us)

    assert race((0, 1, Key.LEFT), (400, 0, Key.RIGHT)) == (1, 400)
    assert race((150, 0, Key.LEFT), (0, 1, Key.LEFT)) == (0, 150)
    assert race((0, 1, Key.LEFT), (400, 1, Key.RIGHT)) is None
    assert race((0, 1, Key.LEFT), (400, 0, Key.HAND1)) is None
    assert race((0, 1, Key.LEFT), (200 * MS, 0, Key.LEFT)) is None
