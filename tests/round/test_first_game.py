from collections import Counter

import pytest

from cabinet.clock import SECOND
from cabinet.cpu.mashers import MASHERS
from cabinet.round.events import Flipped
from cabinet.settings.game import MatchSettings, RuleSettings, find_conflict
from tests.round.staging import LEFT, RIGHT, cpu_table, speed

FIRST_GAME = RuleSettings(first_game=True)


def stage(**options):
    return speed("5H TS", "4C 3C AD 8D 8H", "8S 8C 6D 2D 2H", side="7H 7S, 7C 2S", first_game=True, **options)


@pytest.mark.parametrize(("players", "decks"), [("easy,easy", 1), ("easy,easy,easy,easy", 2)])
def test_the_deck_is_one_to_ten_and_each_player_has_fifteen_cards(players, decks):
    snapshot = cpu_table(players, FIRST_GAME).snapshot()
    ranks = Counter(card.rank for pile in snapshot.piles.values() for card in pile.cards)
    assert ranks == dict.fromkeys(range(1, 11), 4 * decks)
    assert {seat.cards_left for seat in snapshot.seats} == {15}


def test_a_one_does_not_go_on_a_ten():
    table = stage()
    table.p1.tap(3, RIGHT)
    assert table.refusals == ["wrong_card"]


def lockouts_ms(table, *pauses_ms):
    for pause_ms in pauses_ms:
        table.wait(table.p1.locked_ms + pause_ms)
        table.p1.tap(4, LEFT)
        yield table.p1.locked_ms


def test_unhurried_slips_never_cost_more_but_hammering_does():
    assert list(lockouts_ms(stage(), *[1000] * 5)) == [300] * 5
    assert list(lockouts_ms(stage(), *[900] * 5, 1000)) == [300, 600, 2000, 4000, 4000, 300]


def test_a_lucky_card_in_the_middle_of_hammering_takes_nothing_off():
    table = stage()
    assert list(lockouts_ms(table, 0, 0)) == [300, 600]
    table.wait(600)
    table.p1.tap(1, LEFT)
    assert (table.played, list(lockouts_ms(table, 0))) == ("4C", [2000])


@pytest.mark.parametrize(("other_hand", "phase"), [("8S 8C", "stuck"), ("8S 6C", "play")])
def test_the_table_flips_when_the_only_player_with_a_move_is_hammering(other_hand, phase):
    table = speed("5H 5S", "4C 3C AD 8D", other_hand, side="7H, 7C", first_game=True)
    assert (list(lockouts_ms(table, 0, 0)), table.phase) == ([300, 600], "play")
    assert (list(lockouts_ms(table, 0)), table.phase) == ([2000], phase)


@pytest.mark.parametrize("first_game", [False, True])
def test_nobody_forfeits_a_first_game(first_game):
    table = speed("5H 5S", "4C 6C", "9S 9C", side="5C 3C 3H, 5D 3S 3D", first_game=first_game)
    for _ in range(100):
        table.p2.tap(1)
        table.wait(1000)
    assert table.outcome == (None if first_game else (1, "forfeit"))
    assert [flip.t_us // SECOND for flip in table.events(Flipped)] == (
        [33, 63, 93] if first_game else [13, 23, 33]
    )


@pytest.mark.parametrize("masher", MASHERS)
def test_a_masher_seldom_beats_medium(masher):
    tables = (cpu_table(f"{masher},medium", FIRST_GAME, seed, recorded=False) for seed in range(20))
    assert sum(table.play_out().winner == 0 for table in tables) <= 2


@pytest.mark.parametrize("change", [{"game": "spit"}, {"jokers": True}, {"hand_size": 6}, {"gentle": True}])
def test_a_house_rule_that_does_not_go_with_it_is_refused_by_name(change):
    conflict = find_conflict(RuleSettings(first_game=True, **change), MatchSettings())
    assert conflict[:2] == ("rules.first_game", f"rules.{next(iter(change))}")
