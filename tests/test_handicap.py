from itertools import product

import pytest

from cabinet.clock import MS, SECOND
from cabinet.handicap import Handicap, cards_gained
from cabinet.round.events import Dealt, Ended, Ending, Flipped, Started, Transferred
from cabinet.round.stats import PlayStats
from cabinet.rules.cards import Zone
from cabinet.rules.game import Transfer
from cabinet.rules.presets import PRESETS
from cabinet.settings.game import RuleSettings
from cabinet.storage.replays.replay_file import Replay, check, decode, encode
from cabinet.table import Occupant, Table

SPEED, CALIFORNIA, SPIT = (RuleSettings(game=game) for game in ("speed", "california", "spit"))
GAMES = pytest.mark.parametrize("rules", [SPEED, CALIFORNIA, SPIT], ids=lambda rules: rules.game)


def played(rules, transfers, players=("easy", "expert"), seed=1, recorded=True):
    seating = [Occupant(player) for player in players]
    table = Table(rules, seating, seed=seed, start_us=0, facing=True, transfers=transfers, recorded=recorded)
    table.play_out()
    return table


def next_handicap(handicap, rules, players, seed):
    table = played(rules, handicap.transfers(rules), players, seed, recorded=False)
    return handicap.after(rules, PlayStats.of(len(players), table.take_events()), table.result), table.result


def at_each(kind, table):
    return [moment.snapshot for moment in table.moments if any(type(e) is kind for e in moment.events)]


@GAMES
def test_guests_start_level_and_the_slower_of_two_known_players_gives(rules):
    assert Handicap.starting([None, None]).transfers(rules) == ()
    [(giver, taker, cards)] = Handicap.starting([600 * MS, 2 * SECOND]).transfers(rules)
    assert (giver, taker) == (1, 0) and cards >= 4


def test_a_cpu_starts_from_its_level():
    assert Handicap.starting(["easy", "medium"]).transfers(SPEED) == (Transfer(0, 1, 4),)
    assert Handicap.starting(["easy", "expert"]).transfers(SPEED) == (Transfer(0, 1, 9),)
    assert Handicap.starting([None, "adaptive"]).transfers(SPEED) == ()


def test_a_guest_never_takes_cards_on_a_guess_and_in_a_first_game_is_taken_for_a_child():
    assert Handicap.starting([None, "easy"]).transfers(SPEED) == ()
    assert Handicap.starting([None, "easy"]).transfers(RuleSettings(first_game=True)) == (Transfer(0, 1, 5),)


def test_speed_moves_cards_between_the_draw_piles_after_the_deal_and_before_go():
    table = played(SPEED, [Transfer(0, 1, 9)])
    counts = [[seat.cards_left for seat in at_each(kind, table)[0].seats] for kind in (Dealt, Started)]
    assert counts == [[20, 20], [11, 29]]
    assert len(at_each(Transferred, table)) == 1


def test_california_moves_cards_at_each_gathering_but_never_the_last_card():
    table = played(CALIFORNIA, [Transfer(0, 1, 30)], ("masher", "easy"), seed=3)
    dealt = at_each(Transferred, table)
    assert {snapshot.seats[0].cards_left for snapshot in dealt} == {1}
    table = played(CALIFORNIA, [Transfer(0, 1, 1)], ("easy", "medium"))
    assert len(at_each(Transferred, table)) == 1 + len(at_each(Flipped, table)) > 2


def test_spit_moves_stockpile_cards_in_each_layout():
    table = played(SPIT, [Transfer(0, 1, 6)], ("easy", "medium"))
    assert len(at_each(Transferred, table)) == len(at_each(Dealt, table)) > 1
    piles = at_each(Started, table)[0].piles.items()
    stocks = [[len(p.cards) for at, p in piles if at[:2] == (Zone.STOCK, seat)] for seat in (0, 1)]
    assert stocks == [[1, 2, 2, 2, 2], [4, 4, 4, 4, 5]]


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_the_largest_handicap_loses_no_card_and_its_replay_checks(preset):
    transfers = Handicap.starting([60 * SECOND, 100 * MS]).transfers(preset.rules)
    table = played(preset.rules, transfers)
    first = next(event for event in table.take_events() if isinstance(event, Transferred))
    assert (first.giver, first.taker, first.cards) == transfers[0]  # what the briefing promises
    assert len({sum(len(pile.cards) for pile in m.snapshot.piles.values()) for m in table.moments}) == 1
    replay = decode(encode(Replay.of(table)))
    assert (replay, check(replay)) == (Replay.of(table), None)


def test_of_three_or_four_players_each_gets_cards_by_their_own_pace():
    for levels in product(("easy", "medium", "expert"), repeat=4):
        transfers = Handicap.starting(levels).transfers(SPEED)
        gained = [cards_gained(transfers, seat) for seat in range(4)]
        assert len(transfers) <= 4 and min(gained) >= -15
        for one, other in product(range(4), repeat=2):
            if (levels[one], levels[other]) in (("easy", "medium"), ("medium", "expert")):
                assert gained[one] < gained[other]


@GAMES
def test_one_round_between_guests_is_enough_to_even_the_next(rules):
    wins = 0
    for seed in range(8):
        handicap, _ = next_handicap(Handicap.starting([None, None]), rules, ("easy", "expert"), seed)
        wins += next_handicap(handicap, rules, ("easy", "expert"), seed + 100)[1].winner == 0
    assert 2 <= wins <= 6


def test_winning_never_earns_an_easier_deal():
    handicap = Handicap.starting([None, None])
    for seed in range(30):
        before = handicap.transfers(SPEED)
        handicap, result = next_handicap(handicap, SPEED, ("medium", "medium"), seed)
        assert handicap.last_transfers == before
        assert cards_gained(handicap.transfers(SPEED), result.winner) >= cards_gained(before, result.winner)


def test_a_slower_player_is_given_help_after_losing_but_not_after_winning():
    stats = PlayStats(2)
    for seat, reaction_us in zip(stats.seats, (2 * SECOND, SECOND), strict=True):
        seat.cards, seat.reactions_us = 18, [reaction_us] * 18
    guests = Handicap.starting([None, None])
    won, lost = (guests.after(SPEED, stats, Ended(0, winner, Ending.OUT, (0, 0))) for winner in (0, 1))
    assert (won.transfers(SPEED), lost.transfers(SPEED)) == ((), (Transfer(0, 1, 6),))


def test_wins_alone_move_cards_and_a_forfeit_moves_none():
    handicap = forfeited = Handicap.starting([None, None])
    for _ in range(5):
        handicap = handicap.after(SPEED, PlayStats(2), Ended(0, 1, Ending.OUT, (3, 0)))
        forfeited = forfeited.after(SPEED, PlayStats(2), Ended(0, 1, Ending.FORFEIT, (3, 2)))
    assert (handicap.transfers(SPEED), forfeited.transfers(SPEED)) == ((Transfer(0, 1, 2),), ())


def test_a_newcomer_starts_afresh_and_the_other_player_does_not():
    handicap = Handicap.starting(["easy", "expert"]).with_newcomer(1, "easy")
    assert handicap == Handicap.starting(["easy", "easy"])
