import pytest

from cabinet.cpu.levels import LEVELS
from cabinet.storage.records.ratings import CPU_RATINGS, Rating, after_win
from tests.storage.records import league


def test_twelve_players_of_known_pace_are_in_nearly_the_right_order_after_15_matches_each():
    assert league.rank_correlation(seed=0) >= 0.9


def test_the_cpu_marks_are_about_as_far_apart_as_their_results():
    share, gap = league.measured_gap("hard", "expert", rounds=150)
    assert share > 0.5
    assert CPU_RATINGS["expert"].points - CPU_RATINGS["hard"].points == pytest.approx(gap, abs=170)
    assert tuple(CPU_RATINGS) == LEVELS


def test_an_upset_moves_a_rating_further_than_an_expected_win_and_a_sure_rating_moves_less():
    def gain(winner, loser):
        return after_win(winner, loser)[0].mean - winner.mean

    sure, unsure = Rating(1300, 80), Rating(1300, 400)
    assert (
        0
        < gain(sure, CPU_RATINGS["easy"])
        < gain(sure, CPU_RATINGS["hard"])
        < gain(unsure, CPU_RATINGS["hard"])
    )


def test_no_run_of_losses_takes_a_rating_below_100():
    rating = Rating()
    for _ in range(500):
        _, rating = after_win(Rating(300, 50), rating)
    assert rating.points == 100
