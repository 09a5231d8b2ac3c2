from cabinet.panel import Key
from cabinet.round.events import Played, Raced
from cabinet.round.snapshot import Phase
from cabinet.rules.cards import Place, Zone
from tests.round.staging import LEFT, RIGHT, california


def pair_of_sevens(**options):
    return california("7H 2H 3H 4H", "5S 6S 7S 8S", draw="AC KC QC, AD TD 9D", **options)


def test_a_card_stays_coverable_after_its_partner_is_covered():
    table = pair_of_sevens()
    table.p1.tap(1, LEFT)
    table.wait(1000)
    table.p1.tap(3, RIGHT)
    assert (table.tops(Zone.ROW, 0), table.tops(Zone.ROW, 1)) == ("QC 2H 3H 4H", "5S 6S KC 8S")


def test_covering_a_card_with_no_match_locks_the_player_out():
    table = pair_of_sevens()
    table.p1.tap(2, LEFT)
    assert (table.played, table.p1.locked_ms) == ("", 300)


def test_a_covering_card_can_make_a_new_match():
    table = california("7H 2H 3H 4H", "5S 6S 7S 8S", draw="AC KC 5C, AD TD 9D")
    table.p1.tap(1, LEFT)
    table.p2.tap(1, RIGHT, 1, LEFT)
    assert table.played == "5C 9D TD"


def test_a_chain_is_cards_laid_one_on_another_here_too():
    table = california("7H 2H 3H 4H", "5S 6S 7S 8S", draw="AC KC QC 5C, AD")
    table.p1.tap(1, LEFT, 1, LEFT, 3, RIGHT)
    assert [play.chain for play in table.events(Played)] == [1, 2, 1]


def test_across_a_table_the_columns_are_as_each_player_sees_them_and_left_is_the_near_row():
    table = pair_of_sevens(facing=True)
    table.p2.tap(2)
    assert table.p2.state.picked == (Place(Zone.ROW, 0, 2), Place(Zone.ROW, 1, 2))
    table.p2.tap(LEFT, 4, RIGHT)
    assert (table.tops(Zone.ROW, 0), table.tops(Zone.ROW, 1)) == ("TD 2H 3H 4H", "5S 6S 9D 8S")


def test_the_fifth_hand_button_does_nothing():
    table = pair_of_sevens()
    table.p1.tap(1, 5, LEFT)
    assert table.played == "QC"
    assert Key.HAND5 not in table.table.usable_keys


def test_two_players_can_race_for_one_card():
    table = pair_of_sevens()
    table.p2.tap(1, LEFT)
    table.wait(14)
    table.p1.tap(1, LEFT)
    assert ([race.margin_us for race in table.events(Raced)], table.p1.locked_ms) == ([14_000], 0)


def test_with_nothing_to_cover_each_gathers_their_own_stacks_under_their_pile():
    table = california("AH 2H, 3H, 4H, 5H", "6S 7S 8S 9S", draw="TH JH QH KH, KS")
    assert table.phase is Phase.STUCK
    table.wait(1500)
    assert (table.tops(Zone.ROW, 0), table.pile(Zone.DRAW, 0)) == ("KH QH JH TH", "5H 4H 3H AH 2H")
    assert (table.tops(Zone.ROW, 1), table.pile(Zone.DRAW, 1)) == ("KS 6S 7S 8S", "9S")


def test_the_first_to_empty_their_pile_wins():
    table = california("7H 2H 3H 4H", "5S 6S 7S 8S", draw="AC KC, AD")
    table.p2.tap(1, LEFT)
    assert (table.outcome, table.table.result.cards_left) == ((1, "out"), (2, 0))


def test_layouts_that_come_round_again_with_no_match_are_a_deadlock():
    # The two kings are never laid out at the same time.
    table = california("KH 2H 3H 4H", "5S 6S 7S 8S", draw="AH 9H TH JH, 2S 3S 4S KS")
    assert table.outcome == (None, "deadlock")
