from cabinet.panel import Change
from cabinet.round.events import Flipped, Slapped
from cabinet.round.snapshot import Phase
from cabinet.rules.cards import Zone
from cabinet.rules.games import new_game
from cabinet.settings.game import RuleSettings
from tests.round.staging import LEFT, RIGHT, spit

CLUBS = "AC 2C 3C 4C 5C 6C 8C 9C TC JC QC KC"


def cleared(**options):
    """Player 1 has just cleared. The left pile has 2 cards and the right has 13."""
    table = spit(f"6H, {CLUBS} KS", "7C", "3D 4D", spits="2H, 9D TD JD", **options)
    table.p1.tap(1, LEFT)
    return table


def cards_left(table):
    return table.p1.state.cards_left, table.p2.state.cards_left


def test_each_player_has_stockpiles_of_one_to_five_and_eleven_spit_cards():
    game = new_game(RuleSettings(game="spit"), 2, seed=1)
    for seat in (0, 1):
        sizes = [len(pile.cards) for place, pile in game.piles.items() if place.seat == seat]
        assert sizes == [1, 2, 3, 4, 5, 11]


def test_go_turns_up_a_spit_card_from_each():
    assert spit(",", "9C", "9D", spits="2H 8H, 2S 3S").center == "8H 3S"


def test_a_card_moves_to_an_empty_stockpile_and_only_uncovering_keeps_a_player_from_being_stuck():
    table = spit("6H KS", "2C 9C, 4C, -", "9D", spits="8H, 8S")
    assert table.phase is Phase.PLAY
    table.p1.tap(1, 3)
    assert (table.tops(Zone.STOCK, 0), table.phase) == ("2C 4C 9C - -", Phase.STUCK)
    table.wait(1000)
    table.p1.tap(2, 5)
    table.wait(500)
    assert (table.tops(Zone.STOCK, 0), table.center) == ("2C - 9C - 4C", "8H 8S")


def test_a_player_with_no_spit_cards_leaves_it_to_the_other_and_then_the_center_piles_turn_over():
    table = spit("8H 2H, 3S 2S", "9C", "JD", spits=", 4S")
    table.wait(1500)
    assert table.center == "2H 4S"
    table.wait(1500)
    assert (table.center, [flip.rebuilt for flip in table.events(Flipped)]) == ("8H 3S", [False, True])


def test_only_a_fresh_press_after_the_cue_takes_a_pile():
    table = cleared()
    table.wait(499)
    table.p1.press(LEFT)
    table.wait(100)
    assert table.phase is Phase.SLAP
    table.p2.tap(LEFT)
    assert [(slap.seat, slap.cards) for slap in table.events(Slapped)] == [(1, 2)]
    assert (table.phase, cards_left(table), table.table.snapshot().layout_number) == (Phase.DEAL, (14, 7), 2)


def test_with_no_slap_the_player_who_cleared_gets_the_smaller_pile():
    table = cleared()
    table.wait(3500)
    assert cards_left(table) == (3, 18)


def test_with_a_dead_pile_button_the_other_slaps_the_smaller_pile():
    table = cleared()
    table.p2.signal(Change.STUCK, LEFT)
    table.wait(500)
    table.p2.tap(RIGHT)
    assert cards_left(table) == (14, 7)


def test_a_player_with_fifteen_cards_or_fewer_has_no_spit_pile_and_no_center_pile():
    table = cleared()
    table.wait(3500)
    assert [place.slot for place in table.table.snapshot().piles if place.zone is Zone.CENTER] == [1]
    assert table.pile(Zone.SPIT, 0) == ""


def test_the_short_player_wins_by_clearing_with_either_pile_button():
    table = spit(", 6H", "7C 8C", "3D", spits=", 2S")
    table.p1.tap(1, LEFT, 2, RIGHT)
    assert table.outcome == (0, "out")


def test_when_the_other_clears_first_the_short_player_takes_the_pile_with_no_slap():
    table = spit(", 2H 6H", "9C", "7D", spits=", 2S")
    table.p2.tap(1, RIGHT)
    table.wait(500)
    assert (table.events(Slapped), table.phase, cards_left(table)) == ([], Phase.DEAL, (4, 1))


def test_after_the_last_layout_the_fewest_cards_win():
    table = cleared(spit_rounds=1)
    table.wait(500)
    table.p2.tap(LEFT)
    assert (table.outcome, table.table.result.cards_left) == ((1, "cap"), (14, 7))
