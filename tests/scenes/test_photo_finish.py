import pytest

from cabinet.clock import MS
from cabinet.round.events import Raced
from cabinet.rules.cards import fitting_ranks
from cabinet.settings.game import RuleSettings
from cabinet.storage.replays.races import closest_race
from cabinet.storage.replays.replay import Replay
from cabinet.table import Occupant, Table
from tests.scenes.races import play_to_the_last_card, stage_a_race

# From the last card, as the first release took them.
NEXT_ROUND_MS, NEXT_ROUND_BY_A_PRESS_MS, REMATCH_BY_A_PRESS_MS = 6500, 4000, 4500
ONE_ROUND = {"match.format": "single"}


@pytest.fixture
def finished(new_cabinet):
    """Makes a cabinet just after the last card of a round with one race, and a way to wait from that card."""

    def make(margin_ms, settings=None):
        cabinet = new_cabinet(settings)
        cabinet.records.qualifies = lambda *_: False  # so that nobody has initials to sign
        cabinet.start_match("p1", "p2")
        stage_a_race(cabinet, margin_ms)
        last_card_us = play_to_the_last_card(cabinet)
        return cabinet, lambda ms: cabinet.advance(ms=ms - (cabinet.clock.now_us - last_card_us) / MS)

    return make


@pytest.mark.parametrize(("margin_ms", "screen"), [(12, "photo_finish"), (30, "round")])
def test_only_a_close_race_is_shown_again_and_the_next_round_is_no_later_for_it(finished, margin_ms, screen):
    cabinet, wait_until = finished(margin_ms)
    last_card_us = cabinet.scene.finished_us
    wait_until(2000)
    assert cabinet.screen == screen
    wait_until(NEXT_ROUND_MS - 1500)
    assert cabinet.screen == "scoreboard"
    cabinet.wait_for("round")
    assert cabinet.scene.started_us == last_card_us + NEXT_ROUND_MS * MS


def test_the_margin_counts_up_to_that_of_the_race_and_then_stays(finished):
    cabinet, _ = finished(12)
    cabinet.wait_for("photo_finish")
    scene = cabinet.scene
    assert (scene.close_race.winner, scene.close_race.loser, scene.close_race.margin_us) == (1, 0, 12 * MS)
    shares = [scene.measured(scene.started_us + ms * MS) for ms in range(0, 3000, 300)]
    assert shares == sorted(shares) and shares[:3] == [0] * 3 and shares[-3:] == [1] * 3
    assert len(set(shares)) > 3


@pytest.mark.parametrize("margin_ms", [12, 30])
@pytest.mark.parametrize(
    ("settings", "press_ms"), [({}, NEXT_ROUND_BY_A_PRESS_MS), (ONE_ROUND, REMATCH_BY_A_PRESS_MS)]
)
def test_one_press_deals_again_as_soon_as_it_ever_did(finished, margin_ms, settings, press_ms):
    cabinet, wait_until = finished(margin_ms, settings)
    wait_until(press_ms + 1)
    cabinet.hold("p1.right")
    assert cabinet.screen == "round" and cabinet.scene.result is None


def test_one_fresh_press_skips_the_banner_the_replay_or_the_scoreboard(finished):
    cabinet, wait_until = finished(12, ONE_ROUND)
    wait_until(1100)
    for screen in ("photo_finish", "results"):
        cabinet.tap_each("p2.hand2", gap_ms=550)
        assert cabinet.screen == screen
    cabinet, wait_until = finished(30)
    wait_until(1100)
    for screen in ("scoreboard", "round"):
        cabinet.tap_each("p2.hand2", gap_ms=550)
        assert cabinet.screen == screen


def test_mashing_neither_skips_the_replay_nor_starts_a_rematch(finished):
    cabinet, _ = finished(12, ONE_ROUND)
    screens = []
    for _ in range(35):
        cabinet.tap_each("p1.right", gap_ms=200)
        screens.append(cabinet.screen)
    assert screens.count("photo_finish") >= 14 and screens[-1] == "results"


@pytest.mark.parametrize("game", ["speed", "california", "spit"])
def test_a_replays_closest_race_has_the_least_margin_and_the_cards_that_ran(game):
    rules, found = RuleSettings(game=game, spit_rounds=2), 0
    for seed in range(4):
        table = Table(rules, [Occupant("expert")] * 2, seed=seed, start_us=0, facing=False)
        table.play_out()
        replay = Replay.of(table)
        margins = [event.margin_us for event in replay.events if isinstance(event, Raced)]
        race = closest_race(replay)
        assert (race and race.margin_us) == min(margins, default=None)
        assert closest_race(replay, seats=()) is None
        found += bool(race)
        if race and game != "california":
            fitting = fitting_ranks(rules.wraparound, rules.matching_ranks)[race.covered.rank]
            assert race.winning_card.rank in fitting and race.losing_card.rank in fitting
    assert found
