import pytest

from cabinet.rules.match import Match
from cabinet.settings.game import MatchSettings


def after(settings, *rounds, seats=2):
    match = Match.begin(settings, seats)
    for winner, *cards_left in rounds:
        assert not match.over
        match = match.after(winner, cards_left)
    return match


@pytest.mark.parametrize(
    ("kind", "target", "winners"),
    [
        ("single", 3, [1]),
        ("best_of", 3, [1, 1]),
        ("best_of", 3, [1, 0, None, 1]),
        ("best_of", 5, [0, 0, 1, 1, 1]),
        ("first_to", 3, [1, 0, 0, 1, 1]),
    ],
)
def test_a_match_ends_with_the_deciding_round(kind, target, winners):
    match = after(MatchSettings(kind, target), *((winner, 4, 4) for winner in winners))
    assert (match.over, match.winner, match.rounds_played) == (True, 1, len(winners))


def test_a_single_round_can_be_a_draw():
    match = after(MatchSettings("single"), (None, 4, 4))
    assert (match.over, match.winner) == (True, None)


def test_for_points_the_loser_adds_their_cards_and_the_low_total_wins_at_fifty():
    match = after(MatchSettings("points"), (0, 0, 20), (1, 19, 3), (None, 9, 9), (0, 0, 18), (0, 0, 12))
    assert (match.scores, match.goal, match.winner) == ((19, 50), 50, 0)


def test_seats_that_share_the_low_total_play_on():
    match = after(MatchSettings("points", 10), (0, 0, 2, 9), (1, 2, 0, 9), (1, 1, 0, 1), seats=3)
    assert (match.scores, match.winner) == ((3, 2, 19), 1)
