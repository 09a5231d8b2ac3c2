from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.clock import MS
from cabinet.cpu.levels import LEVELS
from cabinet.panel import HAND_KEYS, PANEL_KEYS, PILE_KEYS, Button, Change, Signal
from cabinet.round.events import Played
from cabinet.round.snapshot import Phase
from cabinet.rules.presets import max_seats
from cabinet.storage.replays.replay_file import Replay, check
from cabinet.table import Occupant, Table
from tests.round.oracle import Oracle, audit, valid_mixes
from tests.round.staging import GO_US, cpu_table

MIXES = valid_mixes()
# Each game gets an equal share of the examples, though Speed has most of the mixes.
any_rules = st.one_of(
    st.sampled_from([r for r in MIXES if r.game == g]) for g in ("speed", "california", "spit")
)
# A round is too long to shrink in good time, and its rules and seed are enough to repeat it.
seeded = settings(max_examples=15, derandomize=True, deadline=None, database=None, phases=["generate"])


@pytest.mark.parametrize("level", LEVELS)
def test_in_every_valid_mix_a_round_keeps_the_rules_and_ends(level):
    assert len(MIXES) == 192 + 1 + 8
    for seed in range(LEVELS.index(level), len(MIXES), len(LEVELS)):
        rules = replace(MIXES[seed], gentle=seed % 5 == 0)
        seats = min(max_seats(rules), (2, 2, 2, 2, 2, 3, 4)[seed % 7])
        table = cpu_table(",".join([level, *LEVELS[::-1]][:seats]), rules, seed)
        assert table.play_out().reason != "forfeit"
        audit(table)


@seeded
@given(any_rules, st.integers(0, 999), st.randoms(use_true_random=True))
def test_a_pair_of_buttons_plays_exactly_when_the_rule_book_allows(rules, seed, rng):
    table = Table(rules, [Occupant()] * 2, seed=seed, start_us=0, facing=False)
    oracle, followed = Oracle(rules, table.snapshot()), 0
    table.advance(GO_US)
    for _ in range(80):
        table.advance(table.now_us + 2400 * MS)  # outlasts any lockout
        for moment in table.moments[followed:]:
            oracle.follow(moment)
        followed = len(table.moments)
        seat, column, pile = rng.randrange(2), rng.randrange(5), rng.randrange(2)
        if table.snapshot().phase not in (Phase.PLAY, Phase.STUCK):
            continue
        if rules.game == "california":
            legal = any((target.slot, target.seat) == (column, pile) for _, target in oracle.plays(seat))
        else:
            lone = sum(place.zone == "center" for place in oracle.piles) == 1
            legal = any(s.slot % 5 == column and (lone or t.slot == pile) for s, t in oracle.plays(seat))
        table.take_events()
        for key in (HAND_KEYS[column], PILE_KEYS[pile]):
            table.feed(Signal(table.now_us, Change.PRESS, Button(seat, key)))
            table.feed(Signal(table.now_us, Change.RELEASE, Button(seat, key)))
        kinds = [type(event).__name__ for event in table.take_events()]
        assert "Moved" in kinds or ("Played" in kinds) == legal


@seeded
@given(any_rules, st.integers(0, 999), st.randoms(use_true_random=True))
def test_no_random_presses_and_faults_break_a_round_or_its_replay(rules, seed, rng):
    table = cpu_table("human,expert", replace(rules, spit_rounds=2), seed)
    changes = [Change.PRESS, Change.RELEASE] * 8 + [Change.STUCK, Change.RECOVERED]
    while table.result is None:
        t_us = table.now_us + rng.choice((-100, 0, 20 * MS, 2000 * MS))
        table.feed(Signal(t_us, rng.choice(changes), Button(0, rng.choice(PANEL_KEYS))))
    audit(table)
    assert any(isinstance(event, Played) for event in table.take_events())
    assert check(Replay.of(table)) is None
