import time

import pytest

from cabinet.panel import PANEL_KEYS, Button, Change, Key
from cabinet.round.stats import PlayStats
from cabinet.rules.match import Match
from cabinet.scenes.attract.demos import Demo
from cabinet.scenes.attract.pages import Title
from cabinet.scenes.play.house_rules import HouseRules
from cabinet.scenes.play.initials import Initials
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.play.results import Results
from cabinet.scenes.play.round import Round
from cabinet.scenes.play.setup import Setup
from cabinet.settings.game import RuleSettings
from firmware_sim import Fault
from tests.virtual_cabinet import BUTTONS

CHORD = [f"p2.hand{number}" for number in range(1, 6)]
PAID = {"coins.free_play": False}


def _audits(cabinet):
    return cabinet.scores()["audits"]


def test_a_credit_buys_one_seat_in_one_match(new_cabinet):
    cabinet = new_cabinet(PAID)
    cabinet.tap_each("coin", "p1.hand1", "p2.hand1", "p1.right")
    assert (cabinet.screen, cabinet.scene.credits_short, _audits(cabinet)["credits"]) == ("setup", 1, 1)
    cabinet.tap_each("coin", "p1.right")
    assert (cabinet.screen, _audits(cabinet)["credits"], _audits(cabinet)["coins"]) == ("briefing", 0, 2)


def test_a_credit_is_never_spent_by_waiting(new_cabinet):
    cabinet = new_cabinet(PAID)
    cabinet.tap_each("coin", "p1.hand1")
    cabinet.wait_for(Title, seconds=16)
    assert _audits(cabinet)["credits"] == 1


def test_a_challenger_pays_for_their_own_seat_only(new_cabinet):
    cabinet = new_cabinet(PAID)
    cabinet.tap_each("coin")
    cabinet.start_match("p1")
    cabinet.tap_each("p2.left")
    assert cabinet.screen == "round"
    cabinet.tap_each("coin", "p2.left", gap_ms=1100)
    cabinet.tap_each("p2.right")
    assert (cabinet.screen, _audits(cabinet)["credits_spent"]) == ("briefing", 2)


def test_a_challenger_who_never_pays_costs_the_player_nothing(new_cabinet):
    cabinet = new_cabinet(PAID)
    cabinet.tap_each("coin", "coin")
    cabinet.start_match("p1")
    cabinet.tap_each("p2.left")
    cabinet.wait_for("round", seconds=16)
    assert (cabinet.scene.lineup.humans, _audits(cabinet)["credits"]) == ({0}, 1)


def test_a_coin_stops_attract_mode_from_asking_for_one(new_cabinet):
    cabinet = new_cabinet(PAID)
    cabinet.wait_for(Demo)
    assert cabinet.scene.presenter.default_headline.detail == "Insert a coin to play"
    cabinet.tap_each("coin")
    assert isinstance(cabinet.scene, Title)
    cabinet.wait_for(Demo)
    assert cabinet.scene.presenter.default_headline.detail == "Press any button to play"


def test_setup_waits_for_someone_who_is_feeding_in_coins(new_cabinet):
    cabinet = new_cabinet(PAID | {"coins.per_credit": 3})
    cabinet.tap_each("p1.hand1", "coin", "coin", "coin", gap_ms=10_000)
    cabinet.tap_each("p1.right")
    assert cabinet.screen == "briefing"


def test_a_rematch_needs_a_credit(new_cabinet):
    cabinet = new_cabinet(PAID | {"match.format": "single"})
    cabinet.tap_each("coin")
    cabinet.start_match("p1")
    cabinet.play_match("p1")
    cabinet.wait_for("results")
    cabinet.advance(ms=2000)
    cabinet.tap_each("p1.right")
    assert (cabinet.screen, cabinet.scene.credits_short) == ("setup", 1)


def test_five_hand_buttons_held_for_five_seconds_open_the_service_menu(cabinet):
    cabinet.hold(*CHORD)
    cabinet.advance(ms=4800)
    assert cabinet.screen != "service"
    cabinet.advance(ms=300)
    assert cabinet.screen == "service"


def test_a_chord_that_is_let_go_opens_nothing(cabinet):
    cabinet.hold(*CHORD)
    cabinet.advance(ms=4000)
    cabinet.let_go(CHORD[2])
    cabinet.advance(ms=2000)
    assert cabinet.screen != "service"


def test_a_palm_left_on_the_buttons_during_a_match_never_opens_the_service_menu(cabinet):
    cabinet.start_match("p2")
    cabinet.hold(*CHORD)
    cabinet.advance(ms=6000)
    cabinet.let_go(*CHORD)
    cabinet.play_round("p2")
    assert cabinet.screen == "scoreboard"
    cabinet.hold(*CHORD)
    cabinet.advance(ms=6000)
    assert cabinet.screen == "round"


@pytest.mark.parametrize("scene", ["briefing", "tutorial", "setup"])
def test_nor_does_a_child_s_palm_before_the_deal_or_a_challenger_s(new_cabinet, scene):
    cabinet = new_cabinet({"rules.jokers": True, "rules.hand_size": 7, "rules.gentle": True})
    if scene == "setup":
        cabinet.start_match("p1")
    else:
        cabinet.tap_each(
            "p1.hand1", "p2.hand1", *(["p1.right"] if scene == "briefing" else ["p1.hand1", "p1.left"])
        )
        cabinet.advance(ms=300)
    for name in CHORD:
        cabinet.hold(name)
    cabinet.advance(ms=5200)
    assert cabinet.screen == scene


def test_a_chattering_button_is_named_and_its_neighbor_plays_its_card(cabinet):
    cabinet.set_fault("p1.hand5", Fault.CHATTERING)
    cabinet.advance(ms=3000)
    assert cabinet.notices == ["Player 1's hand button 5 is chattering. Its neighbor is doing its job."]

    cabinet.wait_for("attract")
    cabinet.start_match("p1")
    assert cabinet.scene.presenter.seat_callout(0, cabinet.clock()).title == "BUTTON 5 IS OUT"
    cabinet.pins["p1.hand5"] = cabinet.pins["p1.hand4"]
    scene = cabinet.scene
    cabinet.play_round("p1")
    assert scene.result.winner == 0


def test_a_broken_wire_is_noticed_in_play_and_forgiven_when_it_is_mended(new_cabinet):
    cabinet = new_cabinet({"match.format": "first_to", "match.target": 9})
    cabinet.set_fault("p1.left", Fault.BROKEN)
    cabinet.start_match("p1")
    for _ in range(3):
        cabinet.wait_for_go()
        cabinet.play_round("p1")
    cabinet.wait_for_go()
    assert cabinet.machine.dead == {BUTTONS["p1.left"]: Change.SILENT}
    assert cabinet.snapshot.seats[0].dead == {Key.LEFT}

    cabinet.set_fault("p1.left", None)
    cabinet.tap_each("p1.left")
    assert not cabinet.machine.dead
    assert not cabinet.snapshot.seats[0].dead


def test_banging_on_two_buttons_does_not_make_the_others_dead(new_cabinet):
    cabinet = new_cabinet({"play.idle_seconds": 600})
    cabinet.start_match("p1", "p2")
    cabinet.tap_each(*["p1.hand1", "p1.left"] * 110, gap_ms=80)
    assert cabinet.screen == "round"
    assert not cabinet.machine.dead


def test_the_button_that_california_never_needs_is_not_taken_for_dead(new_cabinet):
    cabinet = new_cabinet({"rules.game": "california"})
    cabinet.tap_each("p1.hand1", "p2.hand1", "p1.right")
    cabinet.wait_for_go()
    for _ in range(15):
        cabinet.tap_each("p1.hand1", "p1.left", "p1.hand2", "p1.hand3", "p1.right", "p1.hand4", gap_ms=80)
    assert cabinet.screen == "round"
    assert not cabinet.machine.dead


def test_with_the_play_button_dead_the_other_pile_button_starts_the_match(cabinet):
    cabinet.set_fault("p1.right", Fault.CHATTERING)
    cabinet.advance(ms=2000)
    cabinet.tap_each("p1.hand1", "p1.left")
    assert cabinet.screen == "briefing"


@pytest.mark.parametrize("dead", PANEL_KEYS)
def test_any_one_dead_button_leaves_each_menu_all_that_matters(cabinet, dead):
    machine, lineup = cabinet.machine, Lineup.offered(cabinet.settings_store.settings).joined_by(0)
    machine.dead[Button(0, dead)] = Change.STUCK
    for menu in (
        Setup(machine, lineup),
        HouseRules(machine, RuleSettings(), 2),
        Initials(machine, {0: []}, {}, print),
        Results(machine, lineup, Match.begin(lineup.length, 2), PlayStats(2)),
    ):
        assert dead not in menu.panel_labels(0)
        assert set(menu.panel_labels(0).values()) == set(menu.actions(0).values()) - {"Seats"}


def test_initials_and_a_rematch_need_no_right_pile_button(new_cabinet):
    cabinet = new_cabinet({"match.format": "single"})
    cabinet.start_match("p1")
    cabinet.play_match("p1")
    cabinet.set_fault("p1.right", Fault.CHATTERING)
    cabinet.advance(ms=3000)
    cabinet.tap_each("p1.left", "p1.hand3", "p1.left", "p1.left")
    cabinet.wait_for("results", seconds=2)
    cabinet.advance(ms=2000)
    cabinet.tap_each("p1.left")
    assert (cabinet.records.champion().initials, cabinet.screen) == ("ABA", "round")


@pytest.mark.parametrize("method", ["advance", "feed"])
def test_a_failure_in_a_scene_is_logged_and_attract_mode_comes_back(cabinet, monkeypatch, caplog, method):
    cabinet.start_match("p1")
    monkeypatch.setattr(Round, method, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        cabinet.tap_each("p1.hand1")
    assert cabinet.screen in ("attract", "setup")
    assert "Round failed" in caplog.text
    assert "ZeroDivisionError" in caplog.text


def test_a_jump_of_the_wall_clock_has_no_effect_on_play(new_cabinet, monkeypatch):
    def events_after(jump_seconds):
        cabinet = new_cabinet()
        cabinet.start_match("p1")
        monkeypatch.setattr(time, "time", lambda: 1.8e9 + jump_seconds)
        cabinet.advance(ms=8000)
        return cabinet.scene.events

    assert events_after(0) == events_after(-9e8)


def test_a_new_pin_map_is_in_force_at_once(cabinet):
    cabinet.settings_store.change({"pins.start": 8})
    cabinet.advance(ms=100)
    cabinet.pins["start"] = 8
    cabinet.tap_each("start")
    assert cabinet.screen == "setup"
