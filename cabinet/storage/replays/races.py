"""The races in a replay, each with its cards."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from cabinet.round.events import Played, Raced, Refused
from cabinet.rules.cards import Card
from cabinet.storage.replays.replay import Replay


class Race(NamedTuple):
    """Two seats went for one pile."""

    winner: int
    loser: int
    margin_us: int
    pile: int  # the number of the pile button that the winner pressed
    covered: Card  # what lay on that pile
    winning_card: Card
    losing_card: Card


def closest_race(replay: Replay, seats: Collection[int] | None = None) -> Race | None:
    """The race with the smallest margin, if there was any. With `seats`, one of those must have run in it."""
    races = (race for race in _races(replay) if seats is None or race.winner in seats or race.loser in seats)
    return min(races, key=lambda race: race.margin_us, default=None)


def _races(replay: Replay) -> Iterator[Race]:
    plays: dict[tuple[int, int], tuple[Played, Card]] = {}  # by seat and time, with the card underneath
    for before, moment in pairwise(replay.moments):
        late_card = None
        for event in moment.events:
            match event:
                case Played() if (pile := before.snapshot.piles.get(event.target)) and pile.cards:
                    plays[event.seat, event.t_us] = event, pile.cards[-1]
                case Refused() if (pile := before.snapshot.piles.get(event.source)) and pile.cards:
                    late_card = pile.cards[-1]
                case Raced(winner=winner, loser=loser, margin_us=margin_us) if late_card:
                    if won := plays.get((winner, event.t_us - margin_us)):
                        played, covered = won
                        target = played.target  # in California, the pile button chooses a seat's row
                        number = target.slot if target.seat is None else target.seat
                        yield Race(winner, loser, margin_us, number, covered, played.card, late_card)
