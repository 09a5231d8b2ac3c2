"""The even game: how many cards each deal moves to the quicker players, and how a round corrects that."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple, Self

from cabinet.cpu.levels import SKILLS
from cabinet.round.events import Ended, Ending
from cabinet.round.stats import PlayStats
from cabinet.rules.game import Transfer
from cabinet.rules.games import GAMES
from cabinet.settings.game import RuleSettings

# What is known of a seat beforehand: a median reaction in microseconds, a CPU's name, or None for a guest.
KnownPace = int | str | None

# For each game, points (gap, share) on a curve. Two players whose median reactions are e ** gap times apart
# win equally often when the slower gives away that share of their cards. Measured between the CPU levels, up
# to a gap of 1.7.
_FAIR_SHARES = {
    "speed": ((0, 0), (0.6, 0.25), (1.2, 0.405), (1.7, 0.49), (3.5, 0.75)),
    "california": ((0, 0), (0.6, 0.117), (1.2, 0.207), (1.75, 0.3), (3.5, 0.7)),
    "spit": ((0, 0), (0.3, 0.28), (0.6, 0.46), (1.2, 0.66), (1.7, 0.73), (3.5, 0.8)),
}
_GUEST_LEVEL = "medium"  # a guest is taken to play like this, until a round shows otherwise
_FIRST_GAME_GUEST_LEVEL = "beginner"
_CPU_REACTION_PER_PACE = 0.9  # a CPU's chains make its measured median shorter than its level's
_PLAYS_GAP_PER_PACE_GAP = 1.13  # in California: the log of the ratio of cards played, over the gap
_CARDS_FOR_FULL_WEIGHT = 8  # a median of fewer reactions than this counts for less
_ROUNDS_REMEMBERED = 5
_WIN_STEP = 0.05  # a win makes a player count as about this much quicker: 5%
_MOST_CORRECTION = 1.0


class SeatPace(NamedTuple):
    """What the even game believes about one player. Paces are natural logarithms of microseconds."""

    measured: float  # their reactions, averaged over recent rounds
    rounds: float  # how many rounds that average rests on
    correction: float = 0.0  # for all that reactions do not show, learned from who wins

    @classmethod
    def of(cls, known: KnownPace) -> Self:
        if isinstance(known, int):
            return cls(math.log(max(known, 1)), rounds=1)
        level = known if known in SKILLS else _GUEST_LEVEL
        return cls(math.log(SKILLS[level].pace_us * _CPU_REACTION_PER_PACE), rounds=int(known in SKILLS))

    @property
    def pace(self) -> float:
        return self.measured + self.correction

    def averaged_with(self, measured: float, weight: float) -> Self:
        rounds = self.rounds + weight
        average = self.measured + (measured - self.measured) * weight / rounds
        return self._replace(measured=average, rounds=min(rounds, _ROUNDS_REMEMBERED - 1))

    def corrected_by(self, change: float) -> Self:
        correction = min(max(self.correction + change, -_MOST_CORRECTION), _MOST_CORRECTION)
        return self._replace(correction=correction)


@dataclass(frozen=True, slots=True)
class Handicap:
    """It is immutable: `after` returns the next one. It holds paces, not cards, so it suits any game."""

    seats: tuple[SeatPace, ...]
    last_transfers: tuple[Transfer, ...] | None = None  # those of the round before, to show what has changed

    @classmethod
    def starting(cls, known: Sequence[KnownPace]) -> Self:
        return cls(tuple(map(SeatPace.of, known)))

    def with_newcomer(self, seat: int, known: KnownPace) -> Self:
        """With another player in this seat. What was learned of the others is kept."""
        seats = tuple(SeatPace.of(known) if at == seat else pace for at, pace in enumerate(self.seats))
        return replace(self, seats=seats, last_transfers=None)

    def transfers(self, rules: RuleSettings) -> tuple[Transfer, ...]:
        """The cards that each deal of the next round moves. Empty between equals."""
        dealt, fewest = GAMES[rules.game].even_game_cards(rules)
        paces = [seat.pace for seat in self._with_guesses(rules)]
        shares = (_fair_share(rules.game, pace - min(paces)) for pace in paces)
        sizes = [(1 - share) / (1 + share) for share in shares]  # of each one's cards, over the quickest's
        changes = [max(dealt * size / fmean(sizes), fewest) - dealt for size in sizes]
        return tuple(_whole_cards(changes))

    def after(self, rules: RuleSettings, stats: PlayStats, result: Ended) -> Self:
        """The handicap after a round that was dealt with this one. A forfeit shows nobody's pace."""
        before, winner = self._with_guesses(rules), result.winner
        seats = list(before)
        if result.reason is not Ending.FORFEIT:
            for seat, measured, weight in self._measurements(rules, stats):
                seats[seat] = seats[seat].averaged_with(measured, weight)
            if winner is not None:
                seats = _after_win(seats, winner)
                if _favors(winner, before, seats):  # that would feel unfair, so the measurements are dropped
                    seats = _after_win(before, winner)
        return replace(self, seats=tuple(seats), last_transfers=self.transfers(rules))

    def _with_guesses(self, rules: RuleSettings) -> list[SeatPace]:
        """The seats, with a guess for each guest. It is never quicker than a known player."""
        usual = SeatPace.of(_FIRST_GAME_GUEST_LEVEL if rules.first_game else _GUEST_LEVEL)
        guess = max(seat.measured for seat in (usual, *self.seats) if seat.rounds)
        return [seat if seat.rounds else seat._replace(measured=guess) for seat in self.seats]

    def _measurements(self, rules: RuleSettings, stats: PlayStats) -> Iterator[tuple[int, float, float]]:
        """Each seat that a round has measured, with its pace and the weight to give that."""
        if GAMES[rules.game].shared_columns:
            # Both go for the same cards, so a slow player's reactions are seldom seen. Their share of the
            # plays says more.
            paces = [-math.log(seat.cards + 0.5) / _PLAYS_GAP_PER_PACE_GAP for seat in stats.seats]
            shift = fmean(seat.measured for seat in self.seats) - fmean(paces)
            yield from ((seat, pace + shift, 1) for seat, pace in enumerate(paces))
            return
        for seat, played in enumerate(stats.seats):
            if played.reaction_us:
                yield seat, math.log(played.reaction_us), min(played.cards / _CARDS_FOR_FULL_WEIGHT, 1)


def cards_gained(transfers: Sequence[Transfer], seat: int) -> int:
    """How many cards a seat takes. Negative for a seat that gives."""
    return sum(cards * ((seat == taker) - (seat == giver)) for giver, taker, cards in transfers)


def _favors(winner: int, before: Sequence[SeatPace], after: Sequence[SeatPace]) -> bool:
    """Whether the new paces would give a round's winner an easier deal than the one they won with."""
    changes = [new.pace - old.pace for old, new in zip(before, after, strict=True)]
    return changes[winner] > fmean(changes)


def _after_win(seats: Sequence[SeatPace], winner: int) -> list[SeatPace]:
    return [
        seat.corrected_by(_WIN_STEP * (1 / len(seats) - (number == winner)))
        for number, seat in enumerate(seats)
    ]


def _fair_share(game: str, gap: float) -> float:
    curve = _FAIR_SHARES[game]
    for (from_gap, from_share), (to_gap, to_share) in pairwise(curve):
        if gap <= to_gap:
            return from_share + (to_share - from_share) * (gap - from_gap) / (to_gap - from_gap)
    return curve[-1][1]


def _whole_cards(changes: Sequence[float]) -> Iterator[Transfer]:
    """Transfers that come as near as they can to these changes in each seat's number of cards."""
    owed = list(changes)
    for giver, change in enumerate(changes):
        takers = []
        for _ in range(round(-change)):
            takers.append(taker := owed.index(max(owed)))
            owed[taker] -= 1
        yield from (Transfer(giver, taker, takers.count(taker)) for taker in sorted(set(takers)))
