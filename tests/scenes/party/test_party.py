import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cabinet.scenes.party.pages import UpNext
from cabinet.scenes.party.saving import saved_party
from cabinet.storage.records.match_results import SeatResult
from tests.scenes.party.steps import lose_by_leaving, start_party
from tests.view.pictures import Camera

SAMPLES = Path(__file__).parents[2] / "fixtures/parties"


def test_a_knockout_is_seeded_by_rating_played_to_a_champion_and_then_forgotten(new_cabinet):
    cabinet = new_cabinet({"match.format": "single"})
    ann, bob, _cy = (cabinet.records.add_player(name, "star") for name in ("Ann", "Bob", "Cy"))
    cabinet.records.add_match_result(
        [SeatResult(ann.id), SeatResult(bob.id)], 1, rated=True, sets_bests=False
    )
    start_party(cabinet, "Knock-out", names=["Ann", "Bob", "Cy"])
    assert (cabinet.scene.heading, cabinet.scene.note) == ("Cy vs Ann", "Next: the winner plays Bob")
    lose_by_leaving(cabinet, "p1")
    assert (cabinet.scene.heading, cabinet.scene.note) == ("Bob vs Ann", "The final")
    cabinet.choose("p2", "Play")
    cabinet.play_match("p1", "p2")
    winner = ("Bob", "Ann")[cabinet.scene.match.winner]
    cabinet.choose("p1", "Next")
    assert (cabinet.screen, cabinet.scene.champion.name, cabinet.records.party) == ("champion", winner, None)
    assert all(any(level for name, level in cabinet.lamps.items() if seat in name) for seat in ("p1", "p2"))
    assert cabinet.records.roster.get(ann.id).matches == 3


@pytest.mark.parametrize("kind", ["Winner stays", "Knock-out"])
def test_two_who_have_met_see_their_score_before_their_match(cabinet, kind):
    ann, bob, cy = (cabinet.records.add_player(name, "star") for name in ("Ann", "Bob", "Cy"))
    for winner, loser in ((ann, bob), (ann, bob), (bob, ann), (cy, ann), (cy, bob)):
        seats = [SeatResult(winner.id), SeatResult(loser.id)]
        cabinet.records.add_match_result(seats, 0, rated=winner is cy, sets_bests=False)
    start_party(cabinet, kind, names=["Ann", "Bob", "Cy"])
    score = {"Ann vs Bob": "2 – 1", "Bob vs Ann": "1 – 2"}[cabinet.scene.heading]
    assert f"Head to head {score}" in Camera(cabinet).shoot().words


def test_a_knockout_goes_round_someone_who_has_left_and_waits_for_someone_who_is_late(cabinet):
    start_party(cabinet, "Knock-out", guests=7)
    late, following = cabinet.scene.heading, cabinet.scene.note
    for label in ("Not here", "Later"):
        cabinet.choose("p1", label)
    assert f"Next: {cabinet.scene.heading}" == following != late
    gone = cabinet.scene.heading.partition(" vs ")[0]
    for label in ("Not here", gone, "Yes"):
        cabinet.choose("p2", label)
    played = []
    while cabinet.screen == "party":
        played.append(cabinet.scene.heading)
        lose_by_leaving(cabinet, "p2")
    assert (len(played), late in played, gone in " ".join(played), cabinet.screen) == (
        5,
        True,
        False,
        "champion",
    )


def test_a_player_who_walks_off_in_a_party_match_gives_their_rival_a_walkover_and_no_cpu(cabinet):
    start_party(cabinet, "Winner stays", guests=3)
    cabinet.choose("p1", "Play")
    while cabinet.screen != "cpu_offer":
        cabinet.play_or_pick("p2", gap_ms=700)
    cabinet.advance(ms=1000)
    for label in ("Take it", "Next"):
        cabinet.choose("p2", label)
    assert cabinet.scene.heading == "Guest 3 vs Guest 2"


def test_winner_stays_keeps_a_queue_that_a_latecomer_can_join_and_crowns_the_best_streak(cabinet):
    start_party(cabinet, "Winner stays", guests=3)
    cabinet.choose("p2", "Add guest")
    headings = []
    for loser in ("p2", "p2", "p1"):
        lose_by_leaving(cabinet, loser)
        headings.append(cabinet.scene.heading)
    assert headings == ["Guest 1 vs Guest 3", "Guest 1 vs Guest 4", "Guest 2 vs Guest 4"]
    for label in ("Stop", "End it"):
        cabinet.choose("p1", label)
    assert (cabinet.scene.champion.name, cabinet.scene.note) == ("Guest 1", "The best streak: 2 wins")


@pytest.mark.parametrize("kind", ["Knock-out", "Winner stays"])
def test_a_power_cut_between_two_rounds_loses_neither_the_party_nor_the_score_nor_a_credit(
    new_cabinet, tmp_path, kind
):
    paid = {"coins.free_play": False, "rules.jokers": True, "rules.wraparound": False}
    cabinet = new_cabinet(paid, data_dir=tmp_path / "data")
    cabinet.tap_each(*["coin"] * 4)
    start_party(cabinet, kind, guests=5)
    lose_by_leaving(cabinet, "p1")
    heading = cabinet.scene.heading
    cabinet.choose("p1", "Play")
    cabinet.wait_for_go()
    cabinet.play_round("p1", "p2")
    scores, rules = cabinet.scene.match.scores, cabinet.scene.lineup.preset.rules
    assert cabinet.audits("credits") == (0,)

    cabinet = new_cabinet(
        {"coins.free_play": False}, data_dir=shutil.copytree(tmp_path / "data", tmp_path / "after")
    )
    assert (cabinet.screen, cabinet.scene.heading) == ("party", heading)
    cabinet.choose("p1", "Play")
    assert (cabinet.scene.presenter.match.scores, cabinet.scene.table.rules) == (scores, rules)
    assert cabinet.audits("credits") == (0,)


def test_a_party_that_is_left_alone_waits_behind_the_setup_screen_and_a_guest_still_plays(
    new_cabinet, tmp_path
):
    with new_cabinet(data_dir=tmp_path) as cabinet:
        start_party(cabinet, "Knock-out", guests=4)
        heading = cabinet.scene.heading
        cabinet.stall(ms=301_000)
    cabinet = new_cabinet(data_dir=tmp_path)
    cabinet.start_match("p1")
    cabinet.wait_for("attract")
    cabinet.tap_each("p2.hand1")
    cabinet.choose("p2", "Resume party")
    assert cabinet.scene.heading == heading


@pytest.mark.parametrize(("sample", "up"), [("knockout-v1.json", (0, 3)), ("winner-stays-v1.json", (2, 1))])
def test_the_version_1_samples_open(cabinet, sample, up):
    cabinet.records.party = json.loads((SAMPLES / sample).read_text())
    party = saved_party(cabinet.records)
    assert (party.order.up, party.match.scores, party.entrants[0].name) == (up, (1, 0), "Ann")


@pytest.mark.parametrize("value", [None, 99, -1, float("inf"), "x", [], [[0, 99]], {}])
def test_a_stored_party_with_any_field_damaged_is_playable_or_left_out(cabinet, value):
    for sample in sorted(SAMPLES.iterdir()):
        stored = json.loads(sample.read_text())
        for part in (stored, stored.get("knockout") or stored["winner_stays"], stored["entrants"][0]):
            for name, good in list(part.items()):
                part[name] = value
                cabinet.records.party = stored
                party = saved_party(cabinet.records)
                assert party is None or set(party.order.up or ()) <= set(range(len(party.entrants)))
                part[name] = good


@pytest.mark.parametrize("keys", ["hand3 hand2 hand1", "left hand2", "hand3 hand4 hand1 hand2 hand5"])
def test_a_palm_on_the_panel_takes_nobody_out_and_ends_no_party(cabinet, keys):
    start_party(cabinet, "Knock-out", guests=5)
    before = cabinet.records.party
    cabinet.advance(ms=1000)
    cabinet.tap_each(*(f"p2.{key}" for key in keys.split()), gap_ms=20)
    assert cabinet.records.party == before


def test_nor_does_a_hand_that_is_laid_down_one_finger_at_a_time_to_open_the_service_menu(new_cabinet):
    cabinet = new_cabinet({"pins.service": "none"})
    start_party(cabinet, "Knock-out", guests=4)
    before = cabinet.records.party
    for number in (5, 4, 3, 2, 1):
        cabinet.hold(f"p1.hand{number}", ms=600)
    cabinet.advance(ms=5000)
    assert (cabinet.screen, cabinet.records.party) == ("service", before)


def test_no_save_has_a_match_s_result_without_its_place_in_the_bracket(new_cabinet, tmp_path, monkeypatch):
    cabinet, saves = new_cabinet(data_dir=tmp_path), set()
    for name in ("Ann", "Bob", "Cy"):
        cabinet.records.add_player(name, "star")
    start_party(cabinet, "Knock-out", names=["Ann", "Bob", "Cy"])
    queue_save = cabinet.records._queue_save

    def save_at_the_worst_moment():
        def look():
            if cabinet.records._lock.acquire(blocking=False):
                totals = cabinet.records.totals
                cabinet.records._lock.release()
                wins = sum(player.wins for player in totals.roster.players.values())
                results = json.loads(totals.party_json)["knockout"]["results"]
                saves.add((totals.audits().rounds, wins, len(results)))

        with ThreadPoolExecutor(1) as writer:
            writer.submit(look).result()
        queue_save()

    monkeypatch.setattr(cabinet.records, "_queue_save", save_at_the_worst_moment)
    lose_by_leaving(cabinet, "p1")
    save_at_the_worst_moment()
    assert (1, 1, 1) in saves <= {(0, 0, 0), (1, 1, 1)}


def test_a_party_page_that_fails_gives_way_to_attract_mode_and_the_party_waits(cabinet, monkeypatch):
    start_party(cabinet, "Knock-out", guests=3)
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(UpNext, "actions", lambda *_: 1 / 0)
        cabinet.next_frame()
    assert cabinet.screen == "attract"
    cabinet.tap_each("p1.hand1")
    cabinet.choose("p1", "Resume party")
    assert cabinet.screen == "party"


def test_a_player_who_is_deleted_or_merged_in_mid_party_plays_on_as_a_guest(cabinet):
    ann, bob, cy, _di = (cabinet.records.add_player(name, "star") for name in ("Ann", "Bob", "Cy", "Di"))
    start_party(cabinet, "Winner stays", names=["Ann", "Bob", "Cy"])
    cabinet.records.merge_players(bob.id, ann.id)
    lose_by_leaving(cabinet, "p2")
    cabinet.records.delete_player(cy.id)
    cabinet.tap_each("service", "service", gap_ms=600)
    assert cabinet.scene.heading == "Ann vs Cy"
    lose_by_leaving(cabinet, "p2")
    assert (cabinet.scene.heading, cabinet.records.roster.get(ann.id).wins) == ("Ann vs Bob", 2)


def test_nobody_is_taken_out_without_a_yes(cabinet):
    start_party(cabinet, "Knock-out", guests=4)
    before, first = cabinet.records.party, cabinet.scene.heading.partition(" vs ")[0]
    cabinet.choose("p1", "Not here")
    cabinet.tap_each(*["p1.hand1"] * 3)
    assert cabinet.scene.heading == f"Take {first} out?"
    cabinet.choose("p1", "Back")
    assert (cabinet.screen, cabinet.records.party) == ("party", before)


def test_the_length_is_chosen_with_the_entrants_and_shown_on_each_page(cabinet):
    cabinet.tap_each("p1.hand1")
    for label in ("More", "Party"):
        cabinet.choose("p1", label)
    assert "Best of 3" in cabinet.scene.note
    for label in ("Knock-out", *["Add guest"] * 3, "Length"):
        cabinet.choose("p1", label)
    assert "One round" in Camera(cabinet).shoot().words
    cabinet.choose("p1", "Start")
    assert saved_party(cabinet.records).length.format == "single"
    words = Camera(cabinet).shoot().words
    assert "One round" in words and "THE FINAL" in words


def test_going_on_with_a_party_and_starting_another_have_different_names(cabinet):
    start_party(cabinet, "Knock-out", guests=3)
    for label in ("Stop", "Later"):
        cabinet.choose("p1", label)
    assert cabinet.labels["p1.hand5"] == "Resume party"
    cabinet.choose("p1", "More")
    assert cabinet.labels["p1.hand5"] == "New party"


def test_the_bye_goes_to_the_weakest_known_player_before_any_guest(cabinet):
    ann = cabinet.records.add_player("Ann", "star")
    cabinet.records.add_match_result(
        [SeatResult(ann.id), SeatResult("easy")], 1, rated=True, sets_bests=False
    )
    start_party(cabinet, "Knock-out", names=["Ann"], guests=2)
    assert cabinet.scene.note == "Next: the winner plays Ann"


def test_back_from_the_entrants_offers_the_kinds_again_and_keeps_the_players(cabinet):
    cabinet.tap_each("p1.hand1")
    for label in ("More", "Party", "Winner stays", "Add guest", "Add guest", "Back", "Knock-out"):
        cabinet.choose("p1", label)
    assert (cabinet.scene.heading, len(cabinet.scene.entrants)) == ("Knock-out", 2)
    cabinet.choose("p1", "Back")
    cabinet.choose("p1", "Back")
    assert cabinet.screen == "setup"
