import time

import pytest

from cabinet.panel import PANEL_KEYS, Button, Change, Key
from cabinet.round.stats import PlayStats
from cabinet.rules.match import Match
from cabinet.scenes.play.house_rules import HouseRules
from cabinet.scenes.play.initials import Initials
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.play.results import Results
from cabinet.scenes.play.round import Round
from cabinet.scenes.play.setup import Setup
from cabinet.settings.game import RuleSettings
from firmware_sim import Fault
from tests.arcade import BUTTONS

CHORD = [f"p2.hand{number}" for number in range(1, 6)]
PAID = {"coins.free_play": False}


def test_a_credit_buys_one_seat_in_one_match(arcade):
    cabinet = arcade(PAID)
    cabinet.tap("coin", "p1.hand1", "p2.hand1", "p1.right")
    assert (cabinet.showing, cabinet.scene.credits_short, cabinet.records.credits) == ("Setup", 1, 1)
    cabinet.tap("coin", "p1.right")
    assert (cabinet.showing, cabinet.records.credits, cabinet.records.audits().coins) == ("Briefing", 0, 2)


def test_a_credit_is_never_spent_by_waiting(arcade):
    cabinet = arcade(PAID)
    cabinet.tap("coin", "p1.hand1")
    cabinet.until("Title", seconds=16)
    assert cabinet.records.credits == 1


def test_a_challenger_pays_for_their_own_seat_only(arcade):
    cabinet = arcade(PAID)
    cabinet.tap("coin")
    cabinet.start_match(0)
    cabinet.tap("p2.left")
    assert cabinet.showing == "Round"
    cabinet.tap("coin", "p2.left", gap=1.1)
    cabinet.tap("p2.right")
    assert (cabinet.showing, cabinet.records.audits().credits_spent) == ("Briefing", 2)


def test_a_challenger_who_never_pays_costs_the_player_nothing(arcade):
    cabinet = arcade(PAID)
    cabinet.tap("coin", "coin")
    cabinet.start_match(0)
    cabinet.tap("p2.left")
    cabinet.until("Round", seconds=16)
    assert (cabinet.scene.lineup.humans, cabinet.records.credits) == ({0}, 1)


def test_a_coin_stops_attract_mode_from_asking_for_one(arcade):
    cabinet = arcade(PAID)
    cabinet.until("Demo")
    assert cabinet.scene.presenter.standing.detail == "Insert a coin to play"
    cabinet.tap("coin")
    assert cabinet.showing == "Title"
    cabinet.until("Demo")
    assert cabinet.scene.presenter.standing.detail == "Press any button to play"


def test_setup_waits_for_someone_who_is_feeding_in_coins(arcade):
    cabinet = arcade(PAID | {"coins.per_credit": 3})
    cabinet.tap("p1.hand1", "coin", "coin", "coin", gap=10)
    cabinet.tap("p1.right")
    assert cabinet.showing == "Briefing"


def test_a_rematch_needs_a_credit(arcade):
    cabinet = arcade(PAID | {"match.format": "single"})
    cabinet.tap("coin")
    cabinet.start_match(0)
    cabinet.play_match(0)
    cabinet.until("Results")
    cabinet.wait(2)
    cabinet.tap("p1.right")
    assert (cabinet.showing, cabinet.scene.credits_short) == ("Setup", 1)


def test_five_hand_buttons_held_for_five_seconds_open_the_service_menu(cabinet):
    cabinet.hold(*CHORD)
    cabinet.wait(4.8)
    assert not cabinet.director.in_operator_flow
    cabinet.wait(0.3)
    assert cabinet.director.in_operator_flow


def test_a_chord_that_is_let_go_opens_nothing(cabinet):
    cabinet.hold(*CHORD)
    cabinet.wait(4)
    cabinet.release(CHORD[2])
    cabinet.wait(2)
    assert not cabinet.director.in_operator_flow


def test_a_palm_left_on_the_buttons_during_a_match_never_opens_the_service_menu(cabinet):
    cabinet.start_match(1)
    cabinet.hold(*CHORD)
    cabinet.wait(6)
    cabinet.release(*CHORD)
    cabinet.play_round(1)
    assert cabinet.showing == "Scoreboard"
    cabinet.hold(*CHORD)
    cabinet.wait(6)
    assert cabinet.showing == "Round"


@pytest.mark.parametrize("scene", ["Briefing", "LessonScene", "Setup"])
def test_nor_does_a_child_s_palm_before_the_deal_or_a_challenger_s(arcade, scene):
    cabinet = arcade({"rules.jokers": True, "rules.hand_size": 7, "rules.gentle": True})
    if scene == "Setup":
        cabinet.start_match(0)
    else:
        cabinet.tap(
            "p1.hand1", "p2.hand1", *(["p1.right"] if scene == "Briefing" else ["p1.hand1", "p1.left"])
        )
        cabinet.wait(0.3)
    for name in CHORD:
        cabinet.hold(name)
    cabinet.wait(5.2)
    assert cabinet.showing == scene


def test_a_chattering_button_is_named_and_its_neighbor_plays_its_card(cabinet):
    cabinet.header.set_fault(cabinet.pins["p1.hand5"], Fault.CHATTERING)
    cabinet.wait(3)
    assert cabinet.machine.notices() == [
        "Player 1's hand button 5 is chattering. Its neighbor is doing its job."
    ]

    cabinet.until(lambda: cabinet.scene.attracting)
    cabinet.start_match(0)
    assert cabinet.scene.presenter.line(0, cabinet.clock()).title == "BUTTON 5 IS OUT"
    cabinet.pins["p1.hand5"] = cabinet.pins["p1.hand4"]
    scene = cabinet.scene
    cabinet.play_round(0)
    assert scene.result.winner == 0


def test_a_broken_wire_is_noticed_in_play_and_forgiven_when_it_is_mended(arcade):
    cabinet = arcade({"match.format": "first_to", "match.target": 9})
    cabinet.header.set_fault(cabinet.pins["p1.left"], Fault.BROKEN)
    cabinet.start_match(0)
    for _ in range(3):
        cabinet.until_play()
        cabinet.play_round(0)
    cabinet.until_play()
    assert cabinet.machine.dead == {BUTTONS["p1.left"]: Change.SILENT}
    assert cabinet.table.seats[0].dead == {Key.LEFT}

    cabinet.header.set_fault(cabinet.pins["p1.left"], None)
    cabinet.tap("p1.left")
    assert not cabinet.machine.dead
    assert not cabinet.table.seats[0].dead


def test_banging_on_two_buttons_does_not_make_the_others_dead(arcade):
    cabinet = arcade({"play.idle_seconds": 600})
    cabinet.start_match(0, 1)
    cabinet.tap(*["p1.hand1", "p1.left"] * 110, gap=0.08)
    assert cabinet.showing == "Round"
    assert not cabinet.machine.dead


def test_the_button_that_california_never_needs_is_not_taken_for_dead(arcade):
    cabinet = arcade({"rules.game": "california"})
    cabinet.tap("p1.hand1", "p2.hand1", "p1.right")
    cabinet.until_play()
    for _ in range(15):
        cabinet.tap("p1.hand1", "p1.left", "p1.hand2", "p1.hand3", "p1.right", "p1.hand4", gap=0.08)
    assert cabinet.showing == "Round"
    assert not cabinet.machine.dead


def test_with_the_play_button_dead_the_other_pile_button_starts_the_match(cabinet):
    cabinet.header.set_fault(cabinet.pins["p1.right"], Fault.CHATTERING)
    cabinet.wait(2)
    cabinet.tap("p1.hand1", "p1.left")
    assert cabinet.showing == "Briefing"


@pytest.mark.parametrize("dead", PANEL_KEYS)
def test_any_one_dead_button_leaves_each_menu_all_that_matters(cabinet, dead):
    machine, lineup = cabinet.machine, Lineup.offered(cabinet.store.settings).joined_by(0)
    machine.dead[Button(0, dead)] = Change.STUCK
    for menu in (
        Setup(machine, lineup),
        HouseRules(machine, RuleSettings(), 2),
        Initials(machine, {0: []}, {}, print),
        Results(machine, lineup, Match.begin(lineup.length, 2), PlayStats(2)),
    ):
        assert dead not in menu.legend(0)
        assert set(menu.legend(0).values()) == set(menu.jobs(0).values()) - {"Seats"}


def test_initials_and_a_rematch_need_no_right_pile_button(arcade):
    cabinet = arcade({"match.format": "single"})
    cabinet.start_match(0)
    cabinet.play_match(0)
    cabinet.header.set_fault(cabinet.pins["p1.right"], Fault.CHATTERING)
    cabinet.wait(3)
    cabinet.tap("p1.left", "p1.hand3", "p1.left", "p1.left")
    cabinet.until("Results", seconds=2)
    cabinet.wait(2)
    cabinet.tap("p1.left")
    assert (cabinet.records.champion().initials, cabinet.showing) == ("ABA", "Round")


@pytest.mark.parametrize("method", ["advance", "feed"])
def test_a_failure_in_a_scene_is_logged_and_attract_mode_comes_back(cabinet, monkeypatch, caplog, method):
    cabinet.start_match(0)
    cabinet.failures_allowed = 1
    monkeypatch.setattr(Round, method, lambda *_: 1 / 0)
    cabinet.tap("p1.hand1")
    assert cabinet.showing in ("Title", "Setup")
    assert "Round failed" in caplog.text
    assert "ZeroDivisionError" in caplog.text


def test_a_jump_of_the_wall_clock_has_no_effect_on_play(arcade, monkeypatch):
    def events_after(jump_seconds):
        cabinet = arcade()
        cabinet.start_match(0)
        monkeypatch.setattr(time, "time", lambda: 1.8e9 + jump_seconds)
        cabinet.wait(8)
        return cabinet.scene.events

    assert events_after(0) == events_after(-9e8)


def test_a_new_pin_map_is_in_force_at_once(cabinet):
    cabinet.store.change({"pins.start": 8})
    cabinet.wait(0.1)
    cabinet.pins["start"] = 8
    cabinet.tap("start")
    assert cabinet.showing == "Setup"
