from random import Random

import pytest

from cabinet.panel import PANEL_KEYS
from firmware_sim import IDEAL

PAID = {"coins.free_play": False}


def _challenge(cabinet):
    cabinet.tap_each("p2.hand2")
    cabinet.choose("p2", "Play next?")


def test_a_press_on_the_free_panel_asks_and_the_question_fades(cabinet):
    cabinet.start_match("p1")
    cabinet.tap_each("p2.hand4")
    assert (cabinet.screen, cabinet.labels, cabinet.lamps["p2.right"] > 0.6) == (
        "round",
        {"p2.right": "Play next?"},
        True,
    )
    cabinet.advance(ms=5000)
    assert cabinet.labels == {}
    cabinet.play_match("p1")
    cabinet.wait_for("results")
    cabinet.choose("p1", "Rematch")
    assert cabinet.scene.lineup.humans == {0}


def test_a_sleeve_across_the_whole_panel_confirms_nothing(cabinet):
    cabinet.start_match("p1")
    cabinet.tap_each(*(f"p2.{key}" for key in PANEL_KEYS), gap_ms=60)
    assert not cabinet.scene.challenge.waiting


def test_whatever_a_stranger_presses_the_match_is_played_card_for_card_the_same(new_cabinet):
    def rounds(stranger):
        cabinet, played = new_cabinet({"play.opponent": "medium"}), []
        cabinet.start_match("p1")
        cabinet.listeners.append(lambda frame: played.append(getattr(frame.scene, "events", None)))
        for tap in range(400 if stranger else 0):
            at_ms = cabinet.now_ms + 1 + tap * 200 + stranger.randrange(100)
            cabinet.tap(f"p2.{stranger.choice(PANEL_KEYS)}", at_ms=at_ms, contact=IDEAL)
        cabinet.play_match("p1")
        return [[type(event) for event in events] for events in {id(e): e for e in played if e}.values()]

    assert rounds(Random(3)) == rounds(None)


def test_a_confirmed_challenge_starts_when_the_match_ends(cabinet):
    cabinet.start_match("p1")
    _challenge(cabinet)
    assert cabinet.director.describe().challengers[1].title == "YOU'RE NEXT"
    cabinet.play_match("p1")
    assert cabinet.audits("wins_by_seat") == ([2, 0, 0, 0],)
    cabinet.wait_for("results")
    cabinet.wait_for("setup", seconds=7)
    assert cabinet.scene.heading == "A challenger!"
    cabinet.wait_for_go()
    assert cabinet.scene.lineup.humans == {0, 1}


def test_accepting_starts_it_at_once_and_loses_the_match_in_progress(cabinet):
    cabinet.start_match("p1")
    _challenge(cabinet)
    cabinet.tap_each("start")
    cabinet.choose("p1", "Accept")
    cabinet.choose("p1", "Yes")
    assert (cabinet.screen, cabinet.scene.lineup.humans) == ("briefing", {0, 1})
    assert cabinet.audits("cpu_wins", "matches") == (1, 2)


def test_a_challenger_needs_a_credit_and_each_pays_for_their_seat_in_the_new_match(new_cabinet):
    cabinet = new_cabinet(PAID)
    cabinet.tap_each("coin")
    cabinet.start_match("p1")
    cabinet.tap_each("p2.right", "p2.right")
    assert (cabinet.labels, cabinet.director.describe().challengers[1].detail) == ({}, "Insert a coin")
    cabinet.tap_each("coin", "p2.right", "start")
    assert "Accept" not in cabinet.labels.values()  # giving this match up would buy nothing
    cabinet.tap_each("coin")
    cabinet.choose("p1", "Accept")
    cabinet.choose("p1", "Yes")
    assert cabinet.audits("credits_spent", "credits") == (3, 0)


@pytest.mark.parametrize("presses", [["p2.hand4"], ["p2.hand4", "p2.right", "p1.hand2"]])
def test_a_climber_keeps_the_rung_through_a_stray_press_and_through_a_challenge(new_cabinet, presses):
    cabinet = new_cabinet({"play.opponent": "ladder", "match.format": "single"})
    cabinet.start_match("p1")
    cabinet.play_match("p1")
    cabinet.advance(ms=2000)
    for press in presses:
        cabinet.tap_each(press, gap_ms=700)
        if cabinet.screen == "initials":
            cabinet.wait_for("setup")
            cabinet.advance(ms=600)
    cabinet.tap_each("p1.right")
    cabinet.wait_for_go()
    assert cabinet.scene.table.seating[1].player == "bruno"


def test_a_challenge_on_the_results_page_ends_it_at_the_same_moment_at_any_frame_rate(new_cabinet):
    def results_lasted_us(fps):
        cabinet = new_cabinet(fps=fps)
        cabinet.start_match("p1")
        cabinet.tap_each("start")
        for label in ("Leave", "Yes"):
            cabinet.choose("p1", label)
        results = cabinet.scene
        cabinet.tap_each("p2.hand1", "p2.right")
        cabinet.wait_for("setup", seconds=2)
        return results.ended_us - results.started_us

    assert results_lasted_us(7) == results_lasted_us(30)
