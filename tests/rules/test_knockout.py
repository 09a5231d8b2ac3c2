from random import Random

import pytest

from cabinet.rules.knockout import Knockout


def _played_out(knockout, winner_of=min):
    while knockout.up:
        knockout = knockout.won_by(winner_of(knockout.up))
    return knockout


@pytest.mark.parametrize("entrants", range(3, 17))
def test_byes_go_to_the_best_seeds_in_the_first_round_only_and_the_top_two_meet_last(entrants):
    first_round = Knockout(entrants).stages[0]
    byes = sorted(pairing.winner for pairing in first_round if pairing.decided)
    assert byes == list(range(2 * len(first_round) - entrants))
    done = _played_out(Knockout(entrants))
    assert (len(done.results), done.results[-1], done.champion) == (entrants - 1, (0, 1), 0)


@pytest.mark.parametrize("seed", range(10))
def test_whoever_leaves_or_waits_it_ends_with_a_champion_who_alone_has_not_lost(seed):
    rng = Random(seed)
    knockout = Knockout(rng.randint(3, 16))
    while up := knockout.up:
        assert not {*up} & {loser for _, loser in knockout.results}
        one = rng.choice(up)
        knockout = rng.choice([knockout.won_by(one), knockout.without(one), knockout.put_off()])
    out = {loser for _, loser in knockout.results}
    assert {knockout.champion} == set(range(knockout.entrants)) - out


def test_a_match_that_is_put_off_comes_after_the_others_that_are_ready():
    assert Knockout(4).ready == [(0, 3), (1, 2)]
    assert Knockout(4).put_off().ready == [(1, 2), (0, 3)]
    assert Knockout(4).put_off().put_off().up == (0, 3)
