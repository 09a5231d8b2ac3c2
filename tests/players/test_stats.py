from cabinet.players.stats import Tally
from tests.players.staging import LEFT, RIGHT, speed


def round_of_two_seconds():
    table = speed("6H KS", "7C 8C", "7D 3C")
    table.wait(500)
    table.p1.tap(1, LEFT)
    table.wait(20)
    table.p2.tap(1, LEFT, 2, RIGHT)
    table.wait(1480)
    table.p1.tap(2, LEFT)
    return table.table.take_events()


def test_a_tally_adds_up_several_rounds():
    tally = Tally(2)
    for event in round_of_two_seconds() + round_of_two_seconds():
        tally.note(event)
    one, two = tally.seats
    assert (tally.play_us, tally.margins_us, tally.closest_race_us) == (4_000_000, [20_000] * 2, 20_000)
    assert (one.cards, one.cards_per_second, one.best_chain, one.reaction_us) == (4, 1.0, 2, 1_000_000)
    assert (one.races_won, one.misplays, two.races_won, two.misplays, two.reaction_us) == (2, 0, 0, 2, None)


def test_an_empty_tally_has_no_figures():
    tally = Tally(2)
    assert (tally.closest_race_us, tally.seats[0].cards_per_second) == (None, 0)
