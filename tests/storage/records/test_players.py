from dataclasses import replace

import pytest

from cabinet.storage.records.leaderboards import LADDER, Score
from cabinet.storage.records.match_results import NewBest, SeatResult
from cabinet.storage.records.players import PACE_HISTORY, Best, PlayerError
from cabinet.storage.records.ratings import CPU_RATINGS, Rating
from cabinet.storage.records.roster import MOST_PLAYERS, Roster
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.records.totals import ResetTarget
from tests.storage.records.samples import HARD, beat

ANN, BOB, CY = 1, 2, 3


@pytest.fixture
def records():
    with RecordsStore(None) as records:
        for name in ("Ann", "Bob", "Cy"):
            records.add_player(name, "star")
        yield records


def names(players):
    return [player.name for player in players]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("  Jo  Ann ", "Jo Ann"), ("Zoe\u0308", "Zoë"), ("');--", "');--"), ("0123456789", "0123456789")],
)
def test_a_name_is_tidied_and_otherwise_kept_as_typed(records, typed, stored):
    assert records.add_player(typed, "sun").name == stored


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("", "at least one"),
        ("   ", "at least one"),
        ("\u0301", "at least one"),
        ("Christopher", "at most 10"),
        ("a\x1b[H", "only letters"),
        ("a\nb", "only letters"),
        ("\u202eab", "only letters"),
        ("a\udc80", "only letters"),
        (" aNN", "Ann is taken"),
        ("\uff21nn", "Ann is taken"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason_and_changes_nothing(records, typed, error):
    before = records.totals
    for change in (lambda: records.add_player(typed, "sun"), lambda: records.rename_player(BOB, typed)):
        with pytest.raises(PlayerError, match=error):
            change()
    assert records.totals is before


def test_a_full_roster_says_what_to_do(records):
    ann = records.roster.get(ANN)
    roster = Roster({n: replace(ann, id=n, name=str(n)) for n in range(1, MOST_PLAYERS)}, MOST_PLAYERS)
    with pytest.raises(PlayerError, match="delete one"):
        roster.with_new_player("Last", "sun").with_new_player("Late", "sun")


def test_players_are_listed_by_name_by_last_appearance_and_by_rating(records):
    records.add_player("Álvaro", "sun")
    beat(records, CY, BOB)
    records.mark_seen(ANN)
    assert names(records.roster.alphabetical()) == ["Álvaro", "Ann", "Bob", "Cy"]
    assert names(records.roster.recent(3)) == ["Ann", "Bob", "Cy"]
    assert names(records.roster.ranked()) == ["Cy", "Bob"]


def test_a_match_moves_both_ratings_and_says_what_changed(records):
    changes = beat(records, ANN, BOB)
    assert changes[0].points_gained == -changes[1].points_gained > 0
    assert changes[0].after == records.roster.get(ANN)
    assert changes[1].after.rating.uncertainty < changes[1].before.rating.uncertainty
    assert [(c.rated, c.after.matches, c.after.wins) for c in changes.values()] == [
        (True, 1, 1),
        (True, 1, 0),
    ]


@pytest.mark.parametrize(("opponent", "rated"), [(None, True), (99, True), ("adaptive", True), (BOB, False)])
def test_a_guest_a_deleted_player_the_adaptive_cpu_and_an_unrated_match_move_no_rating(
    records, opponent, rated
):
    changes = [beat(records, ANN, opponent, rated=rated)[0], beat(records, opponent, ANN, rated=rated)[1]]
    assert [(change.rated, change.after.rating) for change in changes] == [(False, Rating())] * 2
    assert (records.roster.get(ANN).matches, records.roster.ranked()) == (2, [])


def test_someone_who_splits_matches_with_a_cpu_level_ends_at_its_mark(records):
    for _ in range(20):
        beat(records, ANN, "hard")
        beat(records, "hard", ANN)
    assert records.roster.get(ANN).rating.points == pytest.approx(CPU_RATINGS["hard"].points, abs=40)
    assert records.roster.head_to_head(ANN, "hard") == (20, 20)


def test_beating_the_easy_cpu_all_day_does_not_reach_the_experts_mark(records):
    for _ in range(300):
        beat(records, ANN, "easy")
    assert records.roster.get(ANN).rating.points < CPU_RATINGS["expert"].points


def test_with_four_seats_the_winner_has_beaten_each_of_the_others(records):
    seats = [SeatResult(who) for who in (ANN, BOB, "easy", "easy")]
    changes = records.add_match_result(seats, 1, rated=True, sets_bests=True)
    assert [records.roster.head_to_head(BOB, other) for other in (ANN, "easy")] == [(1, 0), (1, 0)]
    assert records.roster.head_to_head(ANN, "easy") == (0, 0)
    assert [change.after.rated_matches for change in changes.values()] == [1, 1]


def test_a_draw_counts_only_as_a_match_played(records):
    changes = records.add_match_result([SeatResult(ANN), SeatResult(BOB)], None, rated=True, sets_bests=True)
    assert [(c.rated, c.after.matches, c.after.wins) for c in changes.values()] == [(False, 1, 0)] * 2
    assert records.roster.rivalries() == []


def test_a_personal_best_must_be_beaten_in_a_match_that_may_set_one(records):
    def new_bests(*figures, sets_bests=True):
        seats = [SeatResult(ANN, *figures), SeatResult(None)]
        return records.add_match_result(seats, 0, rated=False, sets_bests=sets_bests)[0].new_bests

    assert new_bests(900, 4) == (NewBest(Best.CHAIN, 4, None), NewBest(Best.PACE, 900, None))
    assert new_bests(100, 9, 1, sets_bests=False) == ()
    assert new_bests(800, 4) == (NewBest(Best.PACE, 800, 900),)
    assert new_bests(801, 5, 30) == (NewBest(Best.FASTEST_WIN, 30, None), NewBest(Best.CHAIN, 5, 4))


def test_the_pace_history_keeps_the_latest_matches(records):
    for pace_us in [*range(1, 101), None]:
        records.add_match_result(
            [SeatResult(ANN, pace_us), SeatResult("easy")], 0, rated=True, sets_bests=True
        )
    assert records.roster.get(ANN).paces_us == tuple(range(101 - PACE_HISTORY, 101))


def test_rivalries_list_each_pair_once_with_the_most_played_first(records):
    for winner, loser in [(CY, ANN)] * 2 + [(ANN, CY), (ANN, BOB), (BOB, ANN), (CY, BOB)]:
        beat(records, winner, loser)
    listed = [(r.leader.name, *r.score, r.trailer.name) for r in records.roster.rivalries()]
    assert listed == [("Cy", 2, 1, "Ann"), ("Ann", 1, 1, "Bob"), ("Cy", 1, 0, "Bob")]
    assert len(records.roster.rivalries(records.roster.recent(2))) == 1


def test_a_score_shows_its_players_current_name_and_outlives_them_unsigned(records):
    records.add_score(Score(LADDER, 2, "ANN", player=ANN))
    beat(records, BOB, ANN)
    records.rename_player(ANN, "ANN")
    records.rename_player(ANN, "Annabel")
    assert records.totals.holder(records.boards()[LADDER][0]) == "Annabel"
    records.delete_player(ANN)
    assert records.boards()[LADDER] == [Score(LADDER, 2, "---")]
    assert (records.roster.get(BOB).wins, records.roster.get(BOB).wins_over.by_id()) == (1, {})
    with pytest.raises(PlayerError, match="deleted"):
        records.delete_player(ANN)


def test_a_merge_adds_up_two_histories_and_keeps_the_surer_rating(records):
    records.add_match_result([SeatResult(ANN, 700, 6), SeatResult("easy")], 0, rated=True, sets_bests=True)
    records.add_match_result([SeatResult(BOB, 600, 3), SeatResult("easy")], 1, rated=True, sets_bests=True)
    for winner, loser in [(ANN, BOB), (BOB, ANN), (ANN, CY), (BOB, CY), (CY, BOB), (CY, BOB), (CY, ANN)]:
        beat(records, winner, loser, rated=BOB in (winner, loser))
    records.set_rung(BOB, "Classic", 2)
    records.set_rung(ANN, "Classic", 1)
    records.add_score(Score(LADDER, 2, "---", player=BOB))
    surer = records.roster.get(BOB).rating

    records.merge_players(BOB, ANN)

    ann = records.roster.get(ANN)
    assert (ann.name, ann.rating, ann.rung("Classic"), ann.paces_us) == ("Ann", surer, 2, (600, 700))
    assert ann.bests == {Best.PACE: 600, Best.CHAIN: 6}
    assert [records.roster.head_to_head(ANN, other) for other in (CY, "easy", ANN)] == [
        (2, 3),
        (1, 1),
        (0, 0),
    ]
    assert (records.roster.get(BOB), records.boards()[LADDER][0].player) == (None, ANN)
    with pytest.raises(PlayerError, match="two different"):
        records.merge_players(ANN, ANN)


def test_striking_a_score_leaves_its_equal_and_every_other(records):
    scores = [Score(HARD, 5, "ANN"), Score(HARD, 5, "ANN"), Score(HARD, 6, "BOB"), Score(LADDER, 5, "ANN")]
    for score in scores:
        records.add_score(score)
    records.strike_score(scores[0])
    assert list(records.totals.scores) == scores[1:]


def test_no_reset_touches_the_players(records):
    roster = records.roster
    for part in ResetTarget:
        records.reset(part)
    assert records.roster == roster


def test_players_and_the_party_are_there_after_a_restart_and_no_id_is_used_twice(tmp_path):
    with RecordsStore(tmp_path) as records:
        for name in ("');--", "Zoë", "Gone"):
            records.add_player(name, "paw")
        records.flush()
        records.delete_player(3)
        records.set_rung(1, "Spit", 3)
        records.add_score(Score(LADDER, 3, "---", player=1))
        beat(records, "adaptive", 2)
        seats = [SeatResult(1, 650_000, 5, 31_000_000), SeatResult(2, 900_000)]
        records.add_match_result(seats, 0, rated=True, sets_bests=True)
        records.party = {"queue": [2, 1]}
        before = records.totals
    with RecordsStore(tmp_path) as records:
        assert (records.totals, records.party) == (before, {"queue": [2, 1]})
        beat(records, 1, 2)
        assert records.party == {"queue": [2, 1]}
        records.party = None
        assert records.add_player("New", "gem").id == 4
    with RecordsStore(tmp_path) as records:
        assert records.party is None
