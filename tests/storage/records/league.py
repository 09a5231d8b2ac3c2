"""Rates CPUs of known pace, in real rounds. Run: python -m tests.storage.records.league marks | COUNT"""

import sys
from itertools import pairwise
from random import Random
from statistics import NormalDist, correlation, median

from cabinet.clock import MS
from cabinet.cpu.levels import LEVELS
from cabinet.rules.match import Match
from cabinet.settings.game import MatchSettings, RuleSettings
from cabinet.storage.records.match_results import SeatResult
from cabinet.storage.records.ratings import CPU_RATINGS, LUCK
from cabinet.storage.records.store import RecordsStore
from cabinet.table import Occupant, Table

PLAYERS = 12
MATCHES_EACH = 15
WIDE_MS = (450, 2000)  # from the expert's pace to the easy CPU's
NARROW_MS = (700, 1200)  # from the hard CPU's pace to the medium one's


def play_round(seating, rng):
    table = Table(RuleSettings(), seating, seed=rng.getrandbits(32), start_us=0, facing=True, recorded=False)
    return table.play_out()


def match_winner(seating, rng):
    match = Match.begin(MatchSettings(), 2)
    while not match.over:
        result = play_round(seating, rng)
        match = match.after(result.winner, result.cards_left)
    return match.winner


def rank_correlation(seed, paces_ms=WIDE_MS):
    """Spearman's, between pace and rating, after a league in which the players are paired at random."""
    rng, (quickest_ms, slowest_ms) = Random(seed), paces_ms
    paces_us = [
        round(quickest_ms * MS * (slowest_ms / quickest_ms) ** (n / (PLAYERS - 1))) for n in range(PLAYERS)
    ]
    rng.shuffle(paces_us)  # so that a tie, which goes to the lower id, favors nobody
    with RecordsStore(None) as records:
        pace_of = {records.add_player(str(pace_us), "star").id: pace_us for pace_us in paces_us}
        for _ in range(MATCHES_EACH):
            order = rng.sample(list(pace_of), PLAYERS)
            for pair in zip(order[::2], order[1::2], strict=True):
                winner = match_winner([Occupant("medium", pace_us=pace_of[player]) for player in pair], rng)
                records.add_match_result(
                    [SeatResult(player) for player in pair], winner, rated=True, sets_bests=True
                )
        true_places = [sorted(paces_us).index(pace_of[player.id]) for player in records.roster.ranked()]
    return correlation(true_places, range(PLAYERS))


def measured_gap(weaker, stronger, rounds):
    """The share of rounds that the stronger level wins, and the lead in points that this means in a match."""
    rng, wins = Random(f"{weaker} {stronger}"), 0
    for number in range(rounds):
        seat = number % 2
        seating = [Occupant(stronger if at == seat else weaker) for at in (0, 1)]
        wins += {seat: 1, None: 0.5}.get(play_round(seating, rng).winner, 0)
    share = wins / rounds
    best_of_three = share**2 * (3 - 2 * share)
    return share, NormalDist(0, LUCK * 2**0.5).inv_cdf(best_of_three)


if __name__ == "__main__":
    if sys.argv[1] == "marks":
        points = CPU_RATINGS[LEVELS[0]].points
        for weaker, stronger in pairwise(LEVELS):
            share, gap = measured_gap(weaker, stronger, 500)
            points += gap
            print(f"{stronger} wins {share:.1%} of 500 rounds against {weaker}: {points:.0f} points")
    else:
        for paces_ms in (WIDE_MS, NARROW_MS):
            found = sorted(rank_correlation(seed, paces_ms) for seed in range(int(sys.argv[1])))
            print(f"{paces_ms} ms: median {median(found):.2f} of", *(f"{value:.3f}" for value in found))
