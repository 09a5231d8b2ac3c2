from collections import Counter

import pytest

from cabinet.errors import BadInput
from cabinet.round.events import Called, Flipped, Moved
from cabinet.round.snapshot import Phase
from cabinet.rules.cards import Zone
from cabinet.rules.games import new_game
from cabinet.settings.game import RuleSettings
from tests.round.staging import LEFT, RIGHT, speed


@pytest.mark.parametrize(
    ("seats", "rules", "hand", "draw", "sides"),
    [
        (2, {}, 5, 15, 10),
        (2, {"jokers": True}, 5, 16, 10),
        (2, {"hand_size": 7}, 7, 13, 10),
        (3, {}, 5, 15, 42),
        (4, {}, 5, 15, 22),
        (3, {"jokers": True}, 5, 16, 43),
    ],
)
def test_the_deal(seats, rules, hand, draw, sides):
    game = new_game(RuleSettings(**rules), seats, seed=1)
    counts = Counter((place.zone, place.seat) for place, pile in game.piles.items() for _ in pile.cards)
    assert all((counts[Zone.HAND, seat], counts[Zone.DRAW, seat]) == (hand, draw) for seat in range(seats))
    assert (counts[Zone.CENTER, None], counts[Zone.SIDE, None]) == (2, sides)


@pytest.mark.parametrize(("game", "seats"), [("speed", 1), ("speed", 5), ("spit", 3), ("california", 4)])
def test_a_game_refuses_a_number_of_players_that_it_has_no_room_for(game, seats):
    with pytest.raises(BadInput, match=f"{game}.*not {seats}"):
        new_game(RuleSettings(game=game), seats, seed=1)


@pytest.mark.parametrize(
    ("card", "top", "rules", "fits"),
    [
        ("7C", "6H", {}, True),
        ("5C", "6H", {}, True),
        ("8C", "6H", {}, False),
        ("6C", "6H", {}, False),
        ("6C", "6H", {"matching_ranks": True}, True),
        ("AC", "KH", {}, True),
        ("KC", "AH", {}, True),
        ("AC", "KH", {"wraparound": False}, False),
        ("KC", "AH", {"wraparound": False}, False),
        ("AC", "2H", {"wraparound": False}, True),
        ("JK", "6H", {"jokers": True}, True),
        ("6C", "JK", {"jokers": True}, True),
    ],
)
def test_what_fits(card, top, rules, fits):
    table = speed(f"{top} 9S", f"{card} TD", "3C 3D", **rules)
    table.p1.tap(1, LEFT)
    assert table.played == (card if fits else "")


def test_the_center_cards_stay_face_down_until_go():
    table = speed("6H KS", "7C", "2C", go=False)
    showing = []
    for ms in (2999, 1):
        table.wait(ms)
        showing.append(
            {pile.face_up for p, pile in table.table.snapshot().piles.items() if p.zone == "center"}
        )
    assert showing == [{False}, {True}]


def test_the_new_card_lands_in_the_slot_just_emptied():
    table = speed("6H KS", "2D 2H 7C 4S 9C", "3C", draw="JD TD,")
    table.p1.tap(3, LEFT)
    assert table.p1.hand == "2D 2H TD 4S 9C"


def test_of_two_cards_on_one_button_the_one_that_fits_is_played_and_the_front_one_if_both_do():
    table = speed("6H KS", "2D 7C 9D 9H 9S 7H 5C", "3C", hand_size=7)
    table.p1.tap(2, LEFT)
    assert table.played == "7C"
    table = speed("6H KS", "2D 7C 9D 9H 9S 7H 5C", "3C", hand_size=7)
    table.p1.tap(1, LEFT)
    assert table.played == "7H"


def test_by_hand_an_empty_slot_s_button_draws_and_a_possible_draw_holds_off_the_flip():
    table = speed("6H KS", "7C 2D 2H 2S 2C", "3C", draw="JD,", side="AS,AD", auto_draw=False)
    table.p1.tap(1, LEFT)
    table.wait(3000)
    assert (table.p1.hand, table.phase) == ("- 2D 2H 2S 2C", Phase.PLAY)
    table.p1.tap(1)
    assert (table.p1.hand, table.phase, len(table.events(Moved))) == ("JD 2D 2H 2S 2C", Phase.STUCK, 1)


def test_side_stacks_of_unequal_size_are_each_rebuilt_when_they_run_out():
    table = speed("2H 3H 4H, 2S", "9C", "9D", side=", TS 4S 3S", recycle="turn_over")
    seen = []
    for _ in range(3):
        table.wait(1500)
        seen.append(table.center)
    assert seen == ["2H 3S", "3H 4S", "4H TS"]
    assert [flip.rebuilt for flip in table.events(Flipped)] == [True, False, False]


def test_a_shuffled_rebuild_differs_by_seed_and_keeps_each_pile_on_its_own_side():
    firsts = set()
    for seed in range(8):
        table = speed("TH 2H 3H 4H, 2S 3S", "9C", "9D", seed=seed)
        table.wait(1500)
        firsts.add(table.center.split()[0])
        assert {name[1] for name in table.pile(Zone.SIDE, None, 0).split()} == {"H"}
    assert len(firsts) > 1


@pytest.mark.parametrize(("last_card", "winner"), [("QC", None), ("", 1)])
def test_the_deadlock_is_called_at_once_for_the_player_with_fewer_cards(last_card, winner):
    draw = f"6S 6H 6D 6C 8S 8H 8D 8C, TS TH TD TC QS QH QD {last_card}"
    table = speed("2H 4S", "7S 7H 7D 7C 9S", "9H 9D 9C JS JH", draw=draw, side="AS KS 3S, 5S JD JC")
    assert table.outcome == (winner, "deadlock")


def test_one_helpful_card_at_the_bottom_of_a_center_pile_is_no_deadlock():
    table = speed("8H 2H, 4S", "7S 7H", "JS JH", side="AS KS, 5S", recycle="turn_over")
    table.wait(3 * 1500)
    assert (table.outcome, table.phase, table.center[:2]) == (None, Phase.PLAY, "8H")


def test_a_joker_turned_up_in_the_center_takes_any_card():
    table = speed("2H 2S", "7C 9C", "9D", side="JK, 4S", jokers=True)
    table.wait(1500)
    table.p1.tap(2, LEFT)
    assert table.played == "9C"


def test_a_play_that_would_leave_only_jokers_is_refused_with_no_lockout():
    table = speed("6H KS", "7C JK jk", "3C", jokers=True)
    table.p1.tap(1, LEFT)
    assert (table.refusals, table.p1.locked_ms) == (["joker_last"], 0)
    table.p1.tap(2, RIGHT, 3, RIGHT, 1, LEFT)
    assert table.outcome == (0, "out")


def test_a_hand_of_jokers_plays_while_the_draw_pile_has_a_real_card_and_never_goes_out():
    table = speed("6H KS", "JK jk", "3C", jokers=True, auto_draw=False, draw="9C,")
    table.p1.tap(1, LEFT)
    assert table.played == "JK"
    table = speed("6H KS", "JK", "7D 3C", jokers=True)
    table.p1.tap(1, LEFT)
    assert (table.refusals, table.outcome) == (["joker_last"], None)


def test_the_last_card_freezes_the_table_until_both_pile_buttons_are_down_together():
    table = speed("6H KS", "7C", "QD", call_speed=True)
    table.p1.tap(1, LEFT)
    table.p2.tap(1, RIGHT)
    table.p2.press(LEFT, RIGHT)
    table.p1.tap(3, RIGHT, LEFT)
    assert (table.phase, table.played, table.refusals) == (Phase.CALL, "7C", [])
    table.wait(1999)
    table.p1.press(LEFT, RIGHT)
    assert table.outcome == (0, "out")


def test_a_pile_button_still_held_counts_toward_the_call():
    table = speed("6H KS", "7C", "QD", call_speed=True)
    table.p1.press(1, LEFT, RIGHT)
    assert (table.outcome, table.events(Called)[0].in_time) == ((0, "out"), True)


def test_a_missed_call_with_empty_side_stacks_takes_the_pile_and_play_goes_on():
    table = speed("JK 2H 3H 4H 5H 9H 6H, KS", "7C", "TD", call_speed=True, jokers=True)
    table.p1.tap(1, LEFT)
    table.wait(2000)
    assert (table.events(Called)[0].in_time, table.outcome, table.p1.state.cards_left) == (False, None, 7)
    assert table.pile(Zone.CENTER, None, 0) in ("2H", "3H", "4H", "5H", "9H", "6H", "7C")
    assert "-" not in table.p1.hand


def test_a_missed_call_that_would_hand_over_only_a_joker_takes_the_other_pile_too():
    table = speed("JK, 2S 3S KS", "7C", "QD", call_speed=True, jokers=True)
    table.p1.tap(1, LEFT)
    table.wait(2000)
    assert (table.p1.state.cards_left, table.pile(Zone.CENTER, None, 0)) == (3, "7C")
    assert len(table.pile(Zone.CENTER, None, 1).split()) == 1


def test_a_missed_call_with_bare_center_piles_takes_a_side_stack():
    table = speed("JK KS", "7C", "QD", side="2S 3S, 4S", call_speed=True, jokers=True)
    table.p1.tap(1, LEFT)
    table.wait(2000)
    assert sorted(table.p1.hand.split()) == ["-", "-", "2S", "3S", "JK"]
