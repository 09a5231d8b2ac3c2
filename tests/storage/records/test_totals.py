from cabinet.storage.records.leaderboards import BEST_CHAIN, LADDER, Leaderboard, Score
from cabinet.storage.records.totals import ResetTarget, RoundRecord, Totals

HARD = Leaderboard.fastest_win("speed", "call_speed", "hard")


def with_scores(board, *values):
    totals = Totals()
    for number, value in enumerate(values):
        totals = totals.with_score(Score(board, value, "ABCDEFGH"[number]))
    return totals


def names(totals, board):
    return "".join(score.initials for score in totals.boards()[board])


def test_a_board_keeps_the_five_best_and_the_earlier_of_equals():
    assert names(with_scores(HARD, 30, 10, 50, 10, 40, 20, 40), HARD) == "BDFAE"
    assert names(with_scores(BEST_CHAIN, 3, 9, 4, 9, 5, 6, 4), BEST_CHAIN) == "BDFEC"


def test_a_place_on_a_full_board_has_to_beat_the_last_and_nothing_is_no_result():
    totals = with_scores(HARD, 10, 20, 30, 40, 50)
    assert [totals.qualifies(HARD, value) for value in (49, 50, 51)] == [True, False, False]
    assert totals.qualifies(Leaderboard.fastest_win("speed", "call_speed", "easy"), 51)
    assert not totals.qualifies(LADDER, 0)


def test_adding_the_same_score_again_never_shrinks_a_board():
    totals, score = with_scores(HARD, 1, 2, 3), Score(HARD, 9, "ZZZ")
    totals = totals.with_score(score).with_score(score).with_score(Score(HARD, 4, "D"))
    assert names(totals, HARD) == "ABCDZZZ"


def test_boards_name_themselves_and_their_values():
    assert (HARD.title, HARD.format(31_416_000)) == (
        "Fastest win: Call speed against the hard CPU",
        "31.42 s",
    )
    assert (BEST_CHAIN.title, BEST_CHAIN.format(7), LADDER.format(1)) == ("Best chain", "7 cards", "1 level")


def test_the_audits_tell_people_from_the_cpu_and_band_the_races():
    totals = Totals()
    for game, winner, margins_us in [
        ("speed", 1, (999, 1_000)),
        ("speed", 0, (0, 60_000)),
        ("spit", None, ()),
    ]:
        totals = totals.with_round(RoundRecord(game, "", "hard", winner, 5, margins_us, humans=(1,)))
    audits = totals.audits()
    assert (audits.rounds, audits.rounds_by_game, audits.play_us) == (3, {"speed": 2, "spit": 1}, 15)
    assert (audits.wins_by_seat, audits.cpu_wins, audits.draws) == ((0, 1, 0, 0), 1, 1)
    assert (list(audits.races_by_margin.values()), audits.closest_race_us) == ([2, 1, 0, 1], 0)


def test_coins_paid_at_a_higher_price_are_not_lost_when_it_drops():
    totals = Totals().with_coin(4).with_coin(4).with_coin(4).with_coin(1)
    assert (totals.count("credits"), totals.count("coins_pending")) == (4, 0)


def test_each_reset_clears_its_own_part_and_never_the_coin_meter():
    totals = with_scores(LADDER, 2).with_coin(1)
    left = {
        part: (len(after.scores), after.audits().coins, after.audits().credits)
        for part in ResetTarget
        for after in [totals.without(part)]
    }
    assert left == {
        ResetTarget.SCORES: (0, 1, 1),
        ResetTarget.AUDITS: (1, 0, 1),
        ResetTarget.CREDITS: (1, 1, 0),
    }
    assert {totals.without(part).audits().coins_ever for part in ResetTarget} == {1}
