import pytest

from cabinet.panel import Change, Key
from cabinet.round.events import Played
from tests.round.staging import GO_US, LEFT, RIGHT, speed, spit


def deal(**options):
    return speed("6H KS", "7C 8C 9C 2D QD", "4C 4D 7D", side="3S, 3H", **options)


@pytest.mark.parametrize("order", [(1, LEFT), (LEFT, 1)])
def test_either_order_plays_and_the_second_button_dates_the_move(order):
    table = deal()
    table.p1.press(order[0])
    table.wait(40)
    table.p1.press(order[1])
    assert [(str(play.card), play.t_us) for play in table.events(Played)] == [("7C", GO_US + 40_000)]


def test_holding_a_pile_and_tapping_cards_plays_a_chain():
    table = deal()
    table.p1.press(LEFT)
    table.p1.tap(1, 2, 3)
    assert [(str(play.card), play.chain) for play in table.events(Played)] == [
        ("7C", 1),
        ("8C", 2),
        ("9C", 3),
    ]


@pytest.mark.parametrize(("ms", "played"), [(149, "7C"), (150, "7C 8C")])
def test_a_pile_press_that_completed_a_play_counts_as_held_only_after_150_ms(ms, played):
    table = deal()
    table.p1.press(1, LEFT)
    table.wait(ms)
    table.p1.press(2)
    assert table.played == played


def test_a_released_pile_button_does_not_count_as_held():
    table = deal()
    table.p1.tap(LEFT, 1)
    assert (table.played, table.p1.state.picked_key) == ("", Key.HAND1)


def test_with_both_piles_held_only_the_later_counts():
    table = deal()
    table.p1.press(LEFT, RIGHT, 1)
    assert table.refusals == ["wrong_card"]


def test_a_new_pick_replaces_the_old_and_a_play_or_a_refusal_clears_it():
    table = deal()
    table.p1.tap(4, 1, LEFT, RIGHT, 4, RIGHT)
    assert (table.played, table.refusals, table.p1.state.picked) == ("7C", ["wrong_card"], ())


def test_a_pick_outlasts_a_flip():
    table = speed("6H KS", "2D 9C", "9D", side="3S, 3H")
    table.p1.tap(1)
    table.wait(1500)
    table.p1.tap(LEFT)
    assert table.played == "2D"


def test_nothing_is_played_or_punished_before_go():
    table = deal(go=False)
    table.wait(2000)
    table.p1.tap(4, LEFT, 1, LEFT)
    table.wait(1000)
    assert (table.played, table.refusals) == ("", [])
    table.p1.tap(LEFT)
    assert table.played == "7C"


@pytest.mark.parametrize(("facing", "key"), [(True, RIGHT), (False, LEFT)])
def test_across_a_table_one_player_s_left_is_the_other_s_right(facing, key):
    table = deal(facing=facing)
    table.p2.tap(3, key)
    assert table.center == "7D KS"


def misplay(table):
    table.p1.tap(4, RIGHT)
    locked_ms = table.p1.locked_ms
    table.wait(locked_ms)
    return locked_ms


def test_the_lockout_climbs_and_each_good_play_steps_back_once():
    table = deal(patient=True)
    assert [misplay(table) for _ in range(5)] == [300, 600, 1200, 2400, 2400]
    table.p1.tap(1, LEFT, 2, LEFT)
    assert misplay(table) == 600


def test_the_gentle_lockout_stays_short():
    table = deal(gentle=True)
    assert [misplay(table) for _ in range(4)] == [150, 300, 600, 600]


def test_presses_during_a_lockout_are_dropped_even_if_held_past_it():
    table = deal()
    table.p1.tap(4, RIGHT)
    table.wait(299)
    table.p1.press(1, LEFT)
    table.wait(1)
    table.p1.tap(2)
    assert (table.played, table.refusals) == ("", ["wrong_card"])
    assert table.p1.state.down == {Key.HAND1, LEFT}


@pytest.mark.parametrize("fault", [Change.STUCK, Change.CHATTERING, Change.SILENT])
def test_a_dead_slot_s_card_shares_its_neighbor_s_button_until_it_recovers(fault):
    table = deal()
    table.p1.signal(fault, 1)
    table.p1.tap(2)
    assert ([place.slot for place in table.p1.state.picked], table.p1.state.dead) == ([1, 0], {Key.HAND1})
    table.p1.tap(LEFT)
    table.p1.signal(Change.RECOVERED, 1)
    table.p1.tap(2)
    assert (table.played, len(table.p1.state.picked), table.p1.state.dead) == ("7C", 1, set())


def test_one_working_hand_button_reaches_every_card():
    table = deal()
    for key in (1, 2, 3, 5):
        table.p1.signal(Change.STUCK, key)
    table.p1.tap(4, LEFT, 4, RIGHT, 4, LEFT)
    assert table.played == "7C QD 8C"


def test_with_a_dead_pile_button_the_other_plays_wherever_the_card_fits():
    table = deal()
    table.p1.signal(Change.STUCK, LEFT)
    table.p1.tap(1, RIGHT, 5, RIGHT, 4, RIGHT)
    assert (table.center, table.refusals) == ("7C QD", ["wrong_card"])


def test_a_pile_button_that_dies_while_held_does_not_count_as_held():
    table = deal()
    table.p1.press(RIGHT)
    table.p1.signal(Change.STUCK, RIGHT)
    table.p1.tap(1)
    assert (table.played, table.refusals) == ("", [])


@pytest.mark.parametrize(("dead", "keys"), [([LEFT], (1, RIGHT)), ([LEFT, RIGHT], (1,))])
def test_a_player_with_dead_pile_buttons_can_still_go_out_and_call(dead, keys):
    table = speed("6H KS", "7C", "4C", call_speed=True)
    for key in dead:
        table.p1.signal(Change.SILENT, key)
    table.p1.press(*keys)
    assert table.outcome == (0, "out")


def test_a_dead_empty_slot_draws_through_its_neighbor():
    table = speed("6H KS", "- 2D 2H 2S 2C", "4C", draw="JD,", auto_draw=False)
    table.p1.signal(Change.STUCK, 1)
    table.p1.tap(2)
    assert table.p1.hand == "JD 2D 2H 2S 2C"


def test_a_dead_empty_stockpile_is_filled_through_its_neighbor():
    table = spit("6H KS", "-, 2D, 9C 2H, 2S, 2C", "7D")
    table.p1.signal(Change.STUCK, 1)
    table.p1.tap(3, 2)
    assert table.tops("stock", 0) == "2H 2D 9C 2S 2C"
