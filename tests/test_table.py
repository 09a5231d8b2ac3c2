from random import Random

import pytest

from cabinet.clock import MS, SECOND
from cabinet.errors import BadInput
from cabinet.panel import PANEL_KEYS, START, Button, Change, Signal
from cabinet.rules.presets import PRESETS
from tests.round.staging import GO_US, LEFT, cpu_table, speed


def random_taps(seed):
    rng = Random(seed)
    for t_us in range(0, 20 * SECOND, 170 * MS):
        button = Button(0, rng.choice(PANEL_KEYS))
        yield Signal(t_us + rng.randrange(50 * MS), Change.PRESS, button)
        yield Signal(t_us + 100 * MS, Change.RELEASE, button)


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_the_same_seed_and_presses_give_the_same_game_at_any_frame_rate_and_through_a_stall(preset):
    def play(frames_us):
        table, waiting = cpu_table("human,hard", preset.rules, seed=4), list(random_taps(4))
        for t_us in (*frames_us, 21 * SECOND):
            while waiting and waiting[0].t_us <= t_us:
                table.feed(waiting.pop(0))
            table.advance(t_us)
        return table.moments, table.signals

    at_60 = range(0, 20 * SECOND, SECOND // 60)
    stalled = [t_us for t_us in at_60 if not 5 * SECOND < t_us < 5500 * MS]
    expected = play([])
    assert len(expected[0]) > 200
    for frames_us in (range(0, 20 * SECOND, SECOND // 15), range(0, 20 * SECOND, SECOND // 144), stalled):
        assert play(frames_us) == expected


def test_recording_does_not_change_the_game_and_another_seed_does():
    results = [
        cpu_table("hard,hard", seed=s, recorded=r).play_out() for s, r in ((1, True), (1, False), (2, True))
    ]
    assert results[0] == results[1] != results[2]


def test_the_snapshot_and_its_parts_are_the_same_objects_until_they_change():
    table = speed("6H KS", "7C 8C", "2C")
    before = table.table.snapshot()
    table.wait(100)
    table.p1.release(LEFT)
    assert table.table.snapshot() is before
    table.p1.tap(1, LEFT)
    after = table.table.snapshot()
    assert after.seats[1] is before.seats[1]
    assert sum(after.piles[place] is not pile for place, pile in before.piles.items()) == 2


def test_signals_for_no_seat_or_a_cpu_s_seat_only_move_the_clock():
    table = cpu_table("human,easy")
    for button in (None, START, Button(1, LEFT), Button(2, LEFT)):
        table.feed(Signal(GO_US, Change.PRESS, button))
    table.advance(0)
    assert (table.signals, table.now_us) == ([], GO_US)


def test_events_are_handed_over_once():
    table = cpu_table("human,human")
    assert (len(table.take_events()), table.take_events()) == (1, [])


def test_an_unknown_player_is_refused_with_the_known_ones():
    with pytest.raises(BadInput, match=r"'wizard'.*easy, medium"):
        cpu_table("human,wizard")
