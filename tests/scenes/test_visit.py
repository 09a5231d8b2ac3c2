from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.clock import MS, SECOND
from cabinet.panel import PANEL_BUTTONS
from cabinet.round.events import Ended, Played, Raced
from cabinet.round.snapshot import Phase
from cabinet.rules.presets import PRESETS
from cabinet.scenes.attract.pages import Title
from cabinet.settings.game import RuleSettings
from cabinet.storage.records.leaderboards import BEST_CHAIN, LADDER, BoardKind, Leaderboard, Score
from cabinet.storage.replays import replay_file
from firmware_sim import NEW, WORN
from tests.virtual_cabinet import CabinetUnderTest

NAMES = [str(button) for button in PANEL_BUTTONS]
HINTS_FOR_P2 = ("p2.hand4", "p2.hand3", "p2.right")


@pytest.mark.parametrize("layout", ["cocktail", "upright"])
def test_two_people_play_a_whole_match_through_bouncing_contacts(new_cabinet, layout):
    cabinet = new_cabinet({"screen.layout": layout})
    cabinet.start_match("p1", "p2")
    cabinet.play_match("p1", "p2")
    cabinet.wait_for("results")

    match, audits = cabinet.scene.match, cabinet.records.audits()
    assert max(match.scores) == 2
    assert audits.wins_by_seat[:2] == match.scores
    assert (audits.matches, audits.rounds) == (1, sum(match.scores))
    assert max(switch.worst_bounce_us for switch in cabinet.reader.health().values()) > MS


@pytest.mark.parametrize("seat", [0, 1])
def test_a_stranger_on_either_side_is_playing_within_two_presses(cabinet, seat):
    cabinet.tap_each(f"p{seat + 1}.hand4", f"p{seat + 1}.right")
    cabinet.wait_for("round", seconds=5)

    assert [occupant.player for occupant in cabinet.scene.table.seating] == ["human", "easy"][:: 1 - 2 * seat]


def test_one_press_and_some_patience_is_enough(cabinet):
    cabinet.tap_each("p1.left")
    cabinet.wait_for("round", seconds=20)
    assert cabinet.scene.lineup.humans == {0}


def test_a_whole_hand_slapped_down_to_join_changes_no_choice(cabinet):
    cabinet.hold(*NAMES[:7])
    assert cabinet.screen == "setup"
    assert (cabinet.scene.lineup.preset.name, cabinet.scene.lineup.opponent) == ("Classic", "easy")


@pytest.mark.parametrize("number", range(len(PRESETS)))
def test_each_preset_is_chosen_with_the_buttons_and_briefed(cabinet, number):
    cabinet.tap_each("p2.hand1", *["p2.hand1"] * number, "p2.right")
    assert cabinet.screen == "briefing"
    assert len(cabinet.scene.rules) >= 4
    cabinet.wait_for("round")
    assert cabinet.scene.table.rules == PRESETS[number].rules
    assert cabinet.scene.table.seating[1].hints == PRESETS[number].hints


def test_the_owners_rules_are_what_is_offered(new_cabinet):
    cabinet = new_cabinet({"rules.wraparound": False, "match.format": "points"})
    cabinet.tap_each("p1.hand1", "p1.right")
    lines = [rule.text for rule in cabinet.scene.rules]
    assert cabinet.scene.lineup.preset.name == "House rules"
    assert "Ace is low" in lines
    assert "Cards left add up. 50 loses" in lines


def test_players_mix_their_own_house_rules_and_nothing_is_saved(cabinet):
    cabinet.tap_each("p1.hand1", *["p1.hand1"] * len(PRESETS), "p1.left")
    cabinet.tap_each("p1.hand2", "p1.left", "p1.hand2", "p1.hand2", "p1.left", "p1.right", "p1.right")
    cabinet.wait_for("round")

    rules = cabinet.scene.table.rules
    assert (rules.wraparound, rules.jokers) == (False, True)
    assert cabinet.settings_store.settings.rules.wraparound


def test_opponent_length_and_seats_are_chosen_with_the_hand_buttons(cabinet):
    cabinet.tap_each("p1.hand1", "p1.hand2", "p1.hand2")
    for label in ("More", "Length", "Length", "Seats", "Seats", "Done", "Play"):
        cabinet.choose("p1", label)
    cabinet.wait_for("round")
    assert [occupant.player for occupant in cabinet.scene.table.seating] == ["human", "hard", "hard", "hard"]
    assert cabinet.scene.presenter.match.goal == 3


def test_hints_are_for_the_seat_that_asked(cabinet):
    cabinet.tap_each("p1.hand1", "p2.hand1", *HINTS_FOR_P2, "p1.right")
    cabinet.wait_for(lambda: cabinet.screen == "round" and cabinet.plays("p1") and cabinet.plays("p2"))
    assert [bool(seat.hints) for seat in cabinet.snapshot.seats] == [False, True]


def test_a_player_s_hints_survive_a_look_at_every_preset(cabinet):
    cabinet.tap_each("p1.hand1", "p2.hand1", *HINTS_FOR_P2, *["p1.hand1"] * (len(PRESETS) + 1))
    assert (cabinet.scene.lineup.preset.name, cabinet.scene.lineup.hints) == ("Classic", {1})


def test_changing_the_game_in_house_rules_keeps_the_rules_that_it_shares(new_cabinet):
    cabinet = new_cabinet({"rules.jokers": True, "rules.gentle": True, "rules.spit_rounds": 2})
    cabinet.tap_each("p1.hand1", "p1.left", "p1.left", "p1.left")
    assert cabinet.scene.rules == RuleSettings(game="spit", gentle=True, spit_rounds=2)


def test_a_rematch_is_one_press(new_cabinet):
    cabinet = new_cabinet({"match.format": "single"})
    cabinet.start_match("p1")
    cabinet.play_match("p1")
    cabinet.wait_for("results")
    cabinet.advance(ms=2000)
    cabinet.tap_each("p1.right")
    assert cabinet.screen == "round"


def test_mashing_through_a_win_skips_neither_the_initials_nor_the_results(new_cabinet):
    cabinet, rng = new_cabinet({"match.format": "single"}), Random(5)
    cabinet.start_match("p1")
    cabinet.play_match("p1")
    for scene in ("initials", "results"):
        cabinet.wait_for(scene)
        for _ in range(60):
            cabinet.tap_each(rng.choice(NAMES[:7]), gap_ms=120)
        assert cabinet.screen == scene
    assert cabinet.scores()["audits"]["rounds"] == 1


def test_mashing_through_deals_and_flips_loses_and_doubles_no_card(cabinet):
    rng, phases = Random(2), set()
    cabinet.tap_each("p1.hand1", "p2.hand1", "p1.right")
    cabinet.wait_for("round")
    scene = cabinet.scene
    while cabinet.scene is scene and len(phases) < 4:
        cards = [card for pile in cabinet.snapshot.piles.values() for card in pile.cards]
        assert len(cards) == len(set(cards)) == 52
        phases.add(cabinet.snapshot.phase)
        cabinet.tap_each(rng.choice(NAMES), gap_ms=40)
    assert phases >= {Phase.DEAL, Phase.COUNTDOWN, Phase.PLAY, Phase.STUCK}


def _shared_pile(cabinet):
    """Plays by both seats on one pile, across a table."""
    opposite = {"p1.left": "p2.right", "p1.right": "p2.left"}
    pairs = (
        (one, two) for one in cabinet.plays("p1") for two in cabinet.plays("p2") if opposite[one[1]] == two[1]
    )
    return next(pairs, None) if cabinet.snapshot.phase is Phase.PLAY else None


@pytest.mark.parametrize("first", [0, 1])
def test_the_earlier_finger_wins_even_on_a_worn_switch_and_the_margin_is_shown(cabinet, first):
    cabinet.start_match("p1", "p2")
    cabinet.wait_for(lambda: _shared_pile(cabinet))
    plays = _shared_pile(cabinet)
    cabinet.tap_each(plays[0][0], plays[1][0])

    now_us = cabinet.clock()
    cabinet.tap(plays[first][1], at_ms=cabinet.now_ms + 1.0, contact=WORN)
    cabinet.tap(plays[1 - first][1], at_ms=cabinet.now_ms + 1.4, contact=NEW)
    cabinet.advance(ms=100)

    assert [event.seat for event in cabinet.scene.events if isinstance(event, Played)] == [first]
    [race] = cabinet.director.races
    assert isinstance(race, Raced)
    assert (race.winner, race.margin_us) == (first, 400)
    assert cabinet.scene.presenter.seat_callout(1 - first, cabinet.clock()).detail == "Beaten by 0.4 ms"
    assert cabinet.snapshot.seats[1 - first].locked_until_us <= now_us


def _events_of_a_scripted_game(seed, fps, stall_at=None):
    """Everything that happened at a table, for one script of presses on bouncing contacts."""
    rng, rounds = Random(seed), []
    with CabinetUnderTest({"play.opponent": "hard"}, seed=seed, fps=fps, lamp_board=None) as cabinet:
        script = [(1.2, "p1.hand1"), (1.6, "p1.right")] + [
            (6 + 0.11 * n, rng.choice(NAMES[:7])) for n in range(220)
        ]
        for seconds, name in script:
            cabinet.tap(name, at_ms=seconds * 1000, hold_ms=rng.randrange(20, 90))
        while (left_ms := 32_000 - cabinet.now_ms) > 0:
            stalled = stall_at and stall_at <= cabinet.clock() < stall_at + SECOND // fps
            cabinet.stall(ms=min(500 if stalled else 1000 / fps, left_ms))
            if cabinet.screen == "round" and cabinet.scene not in rounds:
                rounds.append(cabinet.scene)
        return [event for played in rounds for event in played.events]


@settings(max_examples=4)
@given(seed=st.integers(0, 10_000), stall_at=st.integers(5 * SECOND, 25 * SECOND))
def test_the_same_seed_and_presses_give_the_same_game_at_any_frame_rate_and_through_a_stall(seed, stall_at):
    game = _events_of_a_scripted_game(seed, 60)
    assert any(isinstance(event, Played) for event in game)
    assert (
        _events_of_a_scripted_game(seed, 15)
        == _events_of_a_scripted_game(seed, 144)
        == _events_of_a_scripted_game(seed, 60, stall_at)
        == game
    )


def test_a_round_is_stored_as_a_replay_that_checks_out(new_cabinet):
    cabinet = new_cabinet({"match.format": "single"})
    cabinet.start_match("p2")
    scene = cabinet.scene
    cabinet.play_match("p2")
    cabinet.wait_for("results")

    assert [type(event) for event in scene.events].count(Ended) == 1
    assert replay_file.check(cabinet.records.champion_replay()) is None


def test_both_record_holders_sign_on_their_own_panels_at_once(new_cabinet):
    cabinet = new_cabinet({"match.format": "first_to", "match.target": 2})
    cabinet.start_match("p1", "p2")
    for keen in (0, 1, 0):
        cabinet.wait_for_go()
        while not cabinet.scene.presenter.result:
            other = cabinet.plays(f"p{2 - keen}") if cabinet.snapshot.seats[1 - keen].cards_left > 1 else []
            idle = [["p1.hand1", "p2.hand1"]]
            cabinet.tap_each(*(other or cabinet.plays(f"p{keen + 1}") or idle)[0], gap_ms=100)
    cabinet.wait_for("initials")
    cabinet.advance(ms=1100)

    cabinet.tap_each(
        "p1.hand3", "p2.hand4", "p1.right", "p2.right", "p2.hand2", "p1.right", "p2.right", "p1.right"
    )
    assert cabinet.screen == "initials"
    cabinet.tap_each("p2.right")
    cabinet.wait_for("results")

    wins = next(
        scores for board, scores in cabinet.records.boards().items() if board.kind is BoardKind.FASTEST_WIN
    )
    assert sorted(score.initials for score in wins) == ["BAA", "F-A"]


def test_a_score_that_is_not_the_best_is_told_its_place(new_cabinet):
    cabinet = new_cabinet({"match.format": "single"})
    for board in (Leaderboard.fastest_win("speed", "Classic", "easy"), BEST_CHAIN):
        cabinet.records.add_score(Score(board, 20, "ANN"))
    cabinet.start_match("p1")
    cabinet.play_match("p1")
    assert cabinet.scene.heading == "Second place!"
    assert {placed.place for placed in cabinet.scene.entries[0].scores} == {2}


@pytest.mark.parametrize("seed", range(3))
def test_a_hint_names_the_piles_that_its_card_fits(new_cabinet, seed):
    cabinet = new_cabinet({"play.p1_hints": True, "rules.matching_ranks": True}, seed=seed)
    cabinet.start_match("p1")
    while not cabinet.scene.result:
        fits = cabinet.scene.presenter.piles_that_fit
        hinted = {
            (f"p1.hand{place.slot + 1}", ("p1.left", "p1.right")[pile])
            for place in cabinet.snapshot.seats[0].hints
            for pile in fits(place)
        }
        assert hinted == set(cabinet.moves("p1"))
        cabinet.tap_each(*min(hinted, default=["p1.hand1"]), gap_ms=150)


def test_a_record_survives_the_service_button_before_it_is_signed(cabinet):
    cabinet.start_match("p1")
    cabinet.play_round("p1")
    assert cabinet.screen == "scoreboard"
    cabinet.tap_each("service")
    assert any(board.kind is BoardKind.FASTEST_WIN for board in cabinet.records.boards())


def test_a_record_is_saved_before_it_is_signed_and_only_once_after(cabinet):
    cabinet.start_match("p1")
    cabinet.play_round("p1")
    assert cabinet.records.champion().initials == "---"
    cabinet.play_match("p1")
    cabinet.wait_for("results")
    assert [score.initials for score in cabinet.records.boards()[cabinet.records.champion().board]] == ["AAA"]


def test_the_ladder_climbs_a_level_with_each_match_won_and_records_how_far(new_cabinet):
    cabinet, levels = new_cabinet({"play.opponent": "ladder", "match.format": "single"}), []
    cabinet.start_match("p1")
    for _ in range(2):
        levels.append(cabinet.scene.table.seating[1].player)
        cabinet.play_match("p1")
        cabinet.advance(ms=2000)
        cabinet.tap_each("p1.right")
    levels.append(cabinet.scene.table.seating[1].player)
    cabinet.wait_for(Title)

    assert levels == ["pip", "bruno", "octavia"]
    assert [score.value for score in cabinet.records.boards()[LADDER]] == [2]


def test_a_climber_who_goes_to_the_menu_signs_and_keeps_the_rung(new_cabinet):
    cabinet = new_cabinet({"play.opponent": "ladder", "match.format": "single"})
    cabinet.start_match("p1")
    cabinet.play_match("p1")
    cabinet.advance(ms=2000)
    cabinet.tap_each("p1.left", gap_ms=1100)
    cabinet.tap_each("p1.hand3", *["p1.right"] * 3, gap_ms=700)
    cabinet.wait_for("setup", seconds=2)
    cabinet.advance(ms=300)
    cabinet.tap_each("p1.hand4", "p1.hand3", "p1.right")
    assert [score.initials for score in cabinet.records.boards()[LADDER]] == ["BAA"]
    assert (cabinet.scene.lineup.level, cabinet.scene.lineup.hints) == ("medium", {0})


def test_the_adaptive_opponent_quickens_after_losing_to_a_quick_player(new_cabinet):
    cabinet = new_cabinet({"play.opponent": "adaptive"})
    cabinet.start_match("p1")
    before_us = cabinet.scene.table.seating[1].pace_us
    cabinet.play_round("p1")
    cabinet.wait_for("round")
    assert cabinet.scene.table.seating[1].pace_us < before_us / 2


def test_the_setup_screen_gives_a_long_notice_without_its_details(cabinet):
    cabinet.machine.notice_sources.append(
        lambda: f"There is no sound: it is unplugged ({'why ' * 30}). Fix it."
    )
    cabinet.tap_each("p1.hand1")
    assert cabinet.scene.note(cabinet.clock()) == "There is no sound: it is unplugged"
