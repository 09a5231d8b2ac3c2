import shutil

import pytest

from cabinet.scenes.attract.demos import Demo
from cabinet.scenes.attract.pages import Title
from cabinet.scenes.play.round import Round

PAID = {"coins.free_play": False}


def test_a_credit_buys_one_seat_in_one_match(new_cabinet):
    cabinet = new_cabinet(PAID)
    cabinet.tap_each("coin", "p1.hand1", "p2.hand1", "p1.right")
    assert (cabinet.screen, cabinet.scene.credits_short, cabinet.audits("credits")) == ("setup", 1, (1,))
    cabinet.tap_each("coin", "p1.right")
    assert (cabinet.screen, cabinet.audits("credits", "coins")) == ("briefing", (0, 2))


def test_a_credit_is_never_spent_by_waiting(new_cabinet):
    cabinet = new_cabinet(PAID)
    cabinet.tap_each("coin", "p1.hand1")
    cabinet.wait_for(Title, seconds=16)
    assert cabinet.audits("credits") == (1,)


@pytest.mark.parametrize("presses", [["p1.hand2", "p1.hand3", "p1.right"], ["p2.hand2", "p2.right"]])
def test_a_spare_credit_and_a_press_on_the_free_panel_buy_nobody_a_new_match(new_cabinet, presses):
    cabinet = new_cabinet(PAID)
    cabinet.tap_each("coin", "coin")
    cabinet.start_match("p1")
    played = cabinet.scene
    cabinet.tap_each("p2.hand1", gap_ms=2000)
    cabinet.tap_each(*presses)
    assert (cabinet.scene, cabinet.audits("matches", "credits")) == (played, (1, 1))


def test_a_coin_stops_attract_mode_from_asking_for_one(new_cabinet):
    cabinet = new_cabinet(PAID)
    cabinet.wait_for(Demo)
    assert cabinet.scene.invitation == "Insert a coin to play"
    cabinet.tap_each("coin")
    assert isinstance(cabinet.scene, Title)
    cabinet.wait_for(Demo)
    assert cabinet.scene.invitation == "Press any button to play  ·  Credits 1"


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
    cabinet.choose("p1", "Rematch")
    assert (cabinet.screen, cabinet.scene.credits_short) == ("setup", 1)


@pytest.mark.parametrize("moment", ["briefing", "round", "paused", "scoreboard"])
@pytest.mark.parametrize("interruption", ["service", "wizard", "crash", "stop", "power cut"])
def test_the_owner_s_interruptions_give_the_match_s_credits_back(new_cabinet, tmp_path, moment, interruption):
    cabinet = new_cabinet(PAID, data_dir=tmp_path / "data")
    cabinet.tap_each("coin", "coin", "coin", "p1.hand1", "p2.hand1", "p1.right")
    if moment != "briefing":
        cabinet.wait_for(Round)
    if moment == "paused":
        cabinet.tap_each("start")
    elif moment == "scoreboard":
        cabinet.play_round("p1", "p2")
    assert (cabinet.screen, cabinet.audits("credits")) == (moment, (1,))

    if interruption == "service":
        cabinet.tap_each("service")
    elif interruption == "wizard":
        cabinet.director.open_wizard()
        cabinet.next_frame()
    elif interruption == "crash":
        cabinet.director.recover(RuntimeError())
    elif interruption == "stop":
        cabinet.close()
    else:
        cabinet = new_cabinet(PAID, data_dir=shutil.copytree(tmp_path / "data", tmp_path / "after"))
    assert cabinet.audits("credits", "credits_spent", "credits_given_back", "matches") == (3, 0, 2, 0)
    assert cabinet.audits("interrupted_rounds") == (moment in ("round", "paused"),)


def test_a_match_that_has_been_decided_is_never_given_back(new_cabinet):
    cabinet = new_cabinet(PAID | {"match.format": "single", "play.opponent": "expert"})
    cabinet.tap_each("coin")
    cabinet.start_match("p1")
    while not cabinet.scene.result:
        cabinet.tap_each("p1.hand1", gap_ms=1000)
    cabinet.tap_each("service")
    assert cabinet.audits("credits", "credits_spent") == (0, 1)


def test_the_switch_test_takes_no_money(new_cabinet):
    cabinet = new_cabinet(PAID)
    cabinet.tap_each("service", gap_ms=600)
    cabinet.tap_each("p1.right", "coin")
    assert (cabinet.scene.title, cabinet.audits("credits", "coins_ever")) == ("Switch test", (0, 0))
