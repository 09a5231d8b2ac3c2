"""The habits of a good player, for each game: how much they like each of their options."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cabinet.cpu.sight import Sight
from cabinet.rules.cards import JOKER, Zone, fitting_ranks
from cabinet.rules.center import CENTERS
from cabinet.rules.game import Move


class Strategy(NamedTuple):
    rate: Callable[[Sight, Sequence[Move]], list[float]]
    sees_pairs: bool = False  # one look finds several plays, so the next needs no new search


# A point is worth about one card played.
LOOK_AHEAD = 3
RIVAL_RUN = 0.9
BLOCK = 0.7
CONTESTED = 1.5
SPENT_JOKER = -20.0  # below any other play
FITS_BOTH = 0.5
SPARE_RANK = 0.7
DEEP_STOCK = 0.3
ENDGAME_CARDS = 3


def _run(hand: list[int], top: int | None, fitting: Sequence[frozenset[int]], most: int = LOOK_AHEAD) -> int:
    """The most cards in a row that a hand of ranks could put on a pile."""
    best = 0
    for rank in fitting[top].intersection(hand) if top is not None else ():
        if most == 1:
            return 1
        rest = hand.copy()
        rest.remove(rank)
        length = 1 + _run(rest, rank, fitting, most - 1)
        if length == most:
            return length
        best = max(best, length)
    return best


def _runs_and_blocks(sight: Sight, moves: Sequence[Move], zone: Zone) -> list[float]:
    """Leave a run for yourself and none for your nearest rival, and stay off a pile they are reaching for.

    Jokers count toward no run: they are for saving.
    """
    fitting = fitting_ranks(sight.rules.wraparound, sight.rules.matching_ranks)
    rival = sight.rivals[0] if len(sight.rivals) == 1 else min(sight.rivals, key=sight.cards_left)
    own, theirs = ([r for r in sight.ranks(zone, seat) if r != JOKER] for seat in (sight.seat, rival))
    tops = [sight.rank(center) for center in CENTERS]
    their_runs = [_run(theirs, top, fitting) for top in tops]
    contested = sight.contested()
    by_rank: dict[int, tuple[list[int], int, int]] = {}
    scores = []
    for move in moves:
        rank, other = sight.rank(move.source) or JOKER, 1 - move.target.slot
        if rank == JOKER:
            scores.append(SPENT_JOKER)
            continue
        if rank not in by_rank:
            rest = own.copy()
            rest.remove(rank)
            by_rank[rank] = rest, _run(rest, rank, fitting), _run(theirs, rank, fitting)
        rest, own_run, their_run = by_rank[rank]
        gain = own_run + _run(rest, tops[other], fitting) + SPARE_RANK * rest.count(rank)
        threat = their_run + their_runs[other]
        scores.append(
            gain - RIVAL_RUN * threat + BLOCK * (not threat) - CONTESTED * (move.target in contested)
        )
    return scores


def speed(sight: Sight, moves: Sequence[Move]) -> list[float]:
    if moves[0].target.zone is Zone.HAND:
        return [0.0] * len(moves)  # one draw is as good as another
    scores = _runs_and_blocks(sight, moves, Zone.HAND)
    if sight.cards_left(sight.seat) > ENDGAME_CARDS:
        return scores
    # Hold a card that fits both piles: one play by a rival cannot take both away.
    sources = [move.source for move in moves]
    return [score - FITS_BOTH * (sources.count(s) > 1) for score, s in zip(scores, sources, strict=True)]


def spit(sight: Sight, moves: Sequence[Move]) -> list[float]:
    """As in Speed, and dig into the deepest stockpile."""
    uncovering = moves[0].target.zone is Zone.STOCK
    scores = [0.0] * len(moves) if uncovering else _runs_and_blocks(sight, moves, Zone.STOCK)
    return [score + DEEP_STOCK * sight.depth(move.source) for score, move in zip(scores, moves, strict=True)]


def california(sight: Sight, moves: Sequence[Move]) -> list[float]:
    """Cover the rival's row, since they are the one who will pick it up."""
    contested = sight.contested()
    return [(move.target.seat != sight.seat) - CONTESTED * (move.target in contested) for move in moves]


STRATEGIES = {
    "speed": Strategy(speed),
    "california": Strategy(california, sees_pairs=True),
    "spit": Strategy(spit),
}
