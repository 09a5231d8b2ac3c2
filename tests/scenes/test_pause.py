from random import Random

import pytest

from cabinet.clock import MS
from cabinet.round.events import Counted, Started
from cabinet.storage.replays import replay_file
from firmware_sim import Fault


def test_start_stops_the_clock_and_play_resumes_on_a_countdown_with_the_cards_face_down(new_cabinet):
    cabinet, sounds = new_cabinet({"play.opponent": "expert"}), []
    cabinet.start_match("p1")
    played = cabinet.scene
    cabinet.tap_each("start")
    cards, table_us = cabinet.table, played.table.now_us
    cabinet.advance(ms=20_000)
    assert (cabinet.screen, cabinet.labels) == ("paused", {"p1.right": "Resume", "p1.left": "Leave"})

    cabinet.listeners.append(lambda frame: sounds.extend(frame.sounds))
    cabinet.tap_each("p1.right", "p1.hand1", "p1.left", "p1.hand2", "p1.right")
    assert not any(pile.face_up for pile in cabinet.snapshot.piles.values())
    assert (cabinet.screen, cabinet.table, played.table.now_us) == ("paused", cards, table_us)
    cabinet.advance(ms=350)
    assert cabinet.screen == "round"
    assert played.table.now_us - table_us < 60 * MS
    assert [type(sound) for sound in sounds[1:5]] == [Counted, Counted, Counted, Started]


@pytest.mark.parametrize("game", ["speed", "california", "spit"])
def test_a_round_is_the_same_however_often_it_is_paused_and_its_replay_checks(new_cabinet, game):
    def cpu_s_round(pause_rng):
        cabinet = new_cabinet({"rules.game": game, "play.opponent": "expert", "play.idle_seconds": 600})
        cabinet.tap_each("p1.hand1", "p1.right")
        cabinet.wait_for("round")
        played = cabinet.scene
        while not played.result:
            if pause_rng:
                cabinet.tap_each("start", "start", gap_ms=pause_rng.randrange(100, 900))
            cabinet.stall(ms=pause_rng.randrange(100, 9000) if pause_rng else 1000)
        return played

    paused = cpu_s_round(Random(1))
    assert paused.events == cpu_s_round(None).events
    assert replay_file.check(replay_file.Replay.of(paused.table)) is None


def test_a_paused_win_keeps_its_record_and_its_replay(new_cabinet):
    cabinet = new_cabinet({"match.format": "single"})
    cabinet.start_match("p1")
    cabinet.pause_from("p1")
    cabinet.advance(ms=100_000)
    cabinet.choose("p1", "Resume")
    cabinet.play_match("p1")
    assert cabinet.records.champion().value < 60_000_000
    assert replay_file.check(cabinet.records.champion_replay()) is None


def test_a_panel_pauses_by_holding_its_outer_hand_buttons_for_a_second(cabinet):
    cabinet.start_match("p1")
    cabinet.hold("p1.hand1", "p1.hand5", ms=950)
    assert cabinet.screen == "round"
    cabinet.advance(ms=100)
    assert cabinet.screen == "paused"


@pytest.mark.parametrize(
    "keys", ["hand1 hand2 hand3 hand4 hand5", "left right", "hand1 hand5 left", "hand1 hand2", "hand5"]
)
def test_no_other_hold_pauses(cabinet, keys):
    cabinet.start_match("p1")
    cabinet.hold(*(f"p1.{key}" for key in keys.split()), ms=3000)
    assert cabinet.screen == "round"


def test_with_a_dead_outer_button_its_neighbor_pauses(cabinet):
    cabinet.set_fault("p1.hand5", Fault.CHATTERING)
    cabinet.advance(ms=1000)
    cabinet.wait_for("attract")
    cabinet.start_match("p1")
    cabinet.hold("p1.hand1", "p1.hand4", ms=1100)
    assert cabinet.screen == "paused"


def test_a_button_that_dies_during_a_pause_is_stood_in_for_afterward(cabinet):
    cabinet.start_match("p1")
    cabinet.tap_each("start")
    cabinet.set_fault("p1.hand2", Fault.CHATTERING)
    cabinet.advance(ms=1000)
    cabinet.tap_each("start")
    cabinet.wait_for("round")
    assert cabinet.snapshot.seats[0].dead == {"hand2"}


def test_a_pile_button_that_was_let_go_during_the_pause_is_no_longer_held(cabinet):
    cabinet.start_match("p1")
    cabinet.hold("p1.left")
    cabinet.tap_each("start")
    cabinet.let_go("p1.left")
    cabinet.tap_each("start")
    cabinet.wait_for("round")
    assert not cabinet.snapshot.seats[0].down


def test_against_a_person_each_has_two_pauses_and_either_may_resume(cabinet):
    cabinet.start_match("p1", "p2")
    for resumer in ("p1", "p2"):
        cabinet.pause_from("p2")
        cabinet.choose(resumer, "Resume")
        cabinet.wait_for("round", seconds=2)
    cabinet.pause_from("p2")
    assert cabinet.screen == "round"
    assert cabinet.scene.presenter.seat_callout(1, cabinet.scene.table.now_us).title == "NO PAUSES LEFT"

    screens = []
    for _ in range(3):
        cabinet.tap_each("start")
        screens.append(cabinet.screen)
        cabinet.tap_each("start", gap_ms=2000)
    assert screens == ["paused", "paused", "round"]
    cabinet.director.request_pause()
    cabinet.next_frame()
    assert cabinet.screen == "paused"


@pytest.mark.parametrize(("players", "wins", "cpu_wins"), [(["p2"], [0, 0], 1), (["p1", "p2"], [1, 0], 0)])
def test_an_abandoned_pause_is_a_loss_for_whoever_made_it_and_ends_in_attract_mode(
    cabinet, players, wins, cpu_wins
):
    cabinet.start_match(*players)
    cabinet.pause_from("p2")
    cabinet.stall(ms=119_000)
    assert cabinet.screen == "paused"
    cabinet.stall(ms=2000)
    assert cabinet.screen == "attract"
    assert cabinet.audits("wins_by_seat", "cpu_wins") == ([*wins, 0, 0], cpu_wins)


def test_a_window_stays_paused(new_cabinet):
    cabinet = new_cabinet(mode="window")
    cabinet.start_match("p1")
    cabinet.tap_each("start")
    cabinet.stall(ms=3_600_000)
    assert cabinet.screen == "paused"


def test_focus_that_is_lost_between_rounds_pauses_the_next_deal(cabinet):
    cabinet.start_match("p1")
    cabinet.play_round("p1")
    cabinet.director.request_pause()
    cabinet.advance(ms=5000)
    assert cabinet.screen == "paused"


def test_esc_pauses_and_asks_and_a_second_esc_quits(cabinet):
    assert cabinet.director.ask_to_quit()  # attract mode has nothing to lose
    cabinet.start_match("p1")
    assert not cabinet.director.ask_to_quit()
    cabinet.advance(ms=1000)
    assert (cabinet.screen, cabinet.director.describe().asking_to_quit) == ("paused", True)
    assert cabinet.director.ask_to_quit()
    cabinet.tap_each("p1.hand1")
    assert not cabinet.director.describe().asking_to_quit
