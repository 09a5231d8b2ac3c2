"""The habits of a good player, for each game: how much they like each of their options."""

from collections.abc import Callable, Sequence

from cabinet.players.sight import Sight
from cabinet.rules.cards import JOKER, Zone, fitting_ranks
from cabinet.rules.center import CENTERS
from cabinet.rules.game import Move

Strategy = Callable[[Sight, Sequence[Move]], list[float]]

# A point is worth about one card played.
LOOK_AHEAD = 3
RIVAL_RUN = 0.9
BLOCK = 0.7
CONTESTED = 1.5
SAVED_JOKER = 5.0
FITS_BOTH = 0.5
SPARE_RANK = 0.7
DEEP_STOCK = 0.3
ENDGAME_CARDS = 3


class _Hand:
    """Visible cards as counts by rank, for trying out runs. Jokers are left out: they are for saving."""

    def __init__(self, ranks: Sequence[int], fitting: Sequence[frozenset[int]]) -> None:
        self.counts = [0] * len(fitting)
        for rank in ranks:
            self.counts[rank] += 1
        self._ranks = set(ranks) - {JOKER}
        self._fitting = fitting

    def run(self, top: int | None, most: int = LOOK_AHEAD) -> int:
        """The most cards in a row that could go on a pile."""
        if top is None:
            return 0
        best = 0
        for rank in self._fitting[top] & self._ranks:
            if self.counts[rank]:
                self.counts[rank] -= 1
                best = max(best, 1 + self.run(rank, most - 1)) if most > 1 else 1
                self.counts[rank] += 1
                if best == most:
                    break
        return best


def _runs_and_blocks(sight: Sight, moves: Sequence[Move], zone: Zone) -> list[float]:
    """Leave a run for yourself and none for your nearest rival, and stay off a pile they are reaching for."""
    fitting = fitting_ranks(sight.rules.wraparound, sight.rules.matching_ranks)
    rival = sight.rivals[0] if len(sight.rivals) == 1 else min(sight.rivals, key=sight.cards_left)
    own, theirs = _Hand(sight.ranks(zone, sight.seat), fitting), _Hand(sight.ranks(zone, rival), fitting)
    tops = [sight.rank(center) for center in CENTERS]
    their_runs = [theirs.run(top) for top in tops]
    contested = sight.contested()
    known: dict[tuple[int, int], float] = {}
    scores = []
    for move in moves:
        rank, pile = sight.rank(move.source) or JOKER, move.target.slot
        if (rank, pile) not in known:
            own.counts[rank] -= 1
            gain = own.run(rank) + own.run(tops[1 - pile]) + SPARE_RANK * own.counts[rank]
            own.counts[rank] += 1
            threat = theirs.run(rank) + their_runs[1 - pile]
            score = gain - RIVAL_RUN * threat + BLOCK * (threat == 0)
            known[rank, pile] = score - CONTESTED * (move.target in contested)
        scores.append(known[rank, pile])
    return scores


def speed(sight: Sight, moves: Sequence[Move]) -> list[float]:
    if moves[0].target.zone is Zone.HAND:
        return [0.0] * len(moves)  # one draw is as good as another
    scores = _runs_and_blocks(sight, moves, Zone.HAND)
    endgame = sight.cards_left(sight.seat) <= ENDGAME_CARDS
    sources = [move.source for move in moves]
    for at, source in enumerate(sources):
        if sight.rank(source) == JOKER:
            scores[at] -= SAVED_JOKER
        elif endgame and sources.count(source) > 1:
            scores[at] -= FITS_BOTH  # one play by a rival cannot take both of its piles away
    return scores


def spit(sight: Sight, moves: Sequence[Move]) -> list[float]:
    """As in Speed, and dig into the deepest stockpile."""
    uncovering = moves[0].target.zone is Zone.STOCK
    scores = [0.0] * len(moves) if uncovering else _runs_and_blocks(sight, moves, Zone.STOCK)
    return [score + DEEP_STOCK * sight.depth(move.source) for score, move in zip(scores, moves, strict=True)]


def california(sight: Sight, moves: Sequence[Move]) -> list[float]:
    """Cover the rival's row, since they are the one who will pick it up."""
    contested = sight.contested()
    return [(move.target.seat != sight.seat) - CONTESTED * (move.target in contested) for move in moves]


STRATEGIES: dict[str, Strategy] = {"speed": speed, "california": california, "spit": spit}
