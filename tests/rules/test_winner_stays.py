from cabinet.rules.winner_stays import WinnerStays


def test_the_winner_keeps_their_seat_and_the_loser_joins_the_queue():
    party = WinnerStays((0, 1, 2, 3)).won_by(1)
    assert (party.up, party.queue, party.streak) == ((2, 1), (3, 0), 1)
    party = party.won_by(1).won_by(3)
    assert (party.up, party.queue, party.holder, party.streak) == ((3, 0), (2, 1), 3, 1)
    assert (party.champion, party.best_streak) == (1, 2)


def test_two_with_no_queue_play_on_and_one_cannot():
    party = WinnerStays((0, 1)).won_by(1)
    assert party.up == (0, 1)
    assert party.without(0).up is None


def test_a_holder_who_leaves_ends_their_streak_but_keeps_their_best():
    party = WinnerStays((0, 1, 2)).won_by(0).without(0)
    assert (party.up, party.streak, party.champion) == ((1, 2), 0, 0)
