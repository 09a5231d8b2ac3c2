from cabinet.round.stats import PlayStats
from tests.round.staging import LEFT, RIGHT, speed


def round_of_two_seconds():
    table = speed("6H KS", "7C 8C", "7D 3C")
    table.wait(500)
    table.p1.tap(1, LEFT)
    table.wait(20)
    table.p2.tap(1, LEFT, 2, RIGHT)
    table.wait(1480)
    table.p1.tap(2, LEFT)
    return table.table.take_events()


def test_statistics_add_up_over_several_rounds():
    stats = PlayStats(2)
    for event in round_of_two_seconds() + round_of_two_seconds():
        stats.note(event)
    one, two = stats.seats
    assert (stats.play_us, stats.margins_us, stats.closest_race_us) == (4_000_000, [20_000] * 2, 20_000)
    assert (one.cards, one.cards_per_second, one.best_chain, one.reaction_us) == (4, 1.0, 2, 1_000_000)
    assert (one.races_won, one.misplays, two.races_won, two.misplays, two.reaction_us) == (2, 0, 0, 2, None)


def test_with_no_events_there_are_no_figures():
    stats = PlayStats(2)
    assert (stats.closest_race_us, stats.seats[0].cards_per_second) == (None, 0)
