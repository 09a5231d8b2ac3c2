"""`python -m tests.cpu.even_game_table speed 500 150` prints one game's rows for docs/measurements.md.

The numbers are the rounds of one long run, and how many runs of three rounds to play. A run with seed N is
`selfplay --even --seed N`.
"""

import sys
from itertools import combinations
from random import Random
from statistics import median

from cabinet.cpu.levels import LEVELS
from cabinet.handicap import Handicap, cards_gained
from cabinet.round.stats import PlayStats
from cabinet.settings.game import RuleSettings
from cabinet.table import Occupant, Table


def run(rules, players, rounds, seed, *, even=True):
    """Yields each round's result, and the cards that its deals gave the second player."""
    handicap, seeds = Handicap.starting([None, None]), Random(f"selfplay {seed}")
    seating = [Occupant(player) for player in players]
    for _ in range(rounds):
        transfers, round_seed = handicap.transfers(rules) if even else (), seeds.getrandbits(48)
        table = Table(
            rules, seating, seed=round_seed, start_us=0, facing=True, transfers=transfers, recorded=False
        )
        result = table.play_out()
        handicap = handicap.after(rules, PlayStats.of(2, table.take_events()), result)
        yield result, cards_gained(transfers, 1)


def first_player_wins(rounds):
    return f"{sum(result.winner == 0 for result, _ in rounds) / len(rounds):.0%}"


def losers_cards(rounds):
    return f"{median(r.cards_left[1 - r.winner] for r, _ in rounds if r.winner is not None):g}"


if __name__ == "__main__":
    rules, rounds, short_runs = RuleSettings(game=sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    for players in combinations(LEVELS, 2):
        long = list(run(rules, players, rounds, seed=1))
        short = [list(run(rules, players, 3, seed)) for seed in range(2, 2 + short_runs)]
        second, third = ([one[number] for one in short] for number in (1, 2))
        cells = (*map(first_player_wins, (long, second, third)), f"{median(n for _, n in long):g}")
        print(f"| `{','.join(players)}` |", " | ".join((*cells, losers_cards(long))), "|", flush=True)
    equals = (list(run(rules, (level, level), short_runs, seed=1, even=False)) for level in LEVELS)
    print("Two equal players, from easy to expert:", ", ".join(map(losers_cards, equals)))
