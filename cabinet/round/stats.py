"""The figures for the results screen and the audits, added up from events."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median
from typing import Self

from cabinet.clock import SECOND
from cabinet.round.events import Dealt, Ended, Played, Raced, Refusal, Refused, RoundEvent, Started


@dataclass(slots=True)
class SeatStats:
    """One seat's share of `PlayStats`."""

    cards: int = 0
    best_chain: int = 0
    races_won: int = 0
    misplays: int = 0
    blocks: int = 0
    chains: int = 0  # a lone card is a chain of one
    play_us: int = 0
    reactions_us: list[int] = field(default_factory=list)

    @property
    def cards_per_second(self) -> float:
        return self.cards * SECOND / self.play_us if self.play_us else 0.0

    @property
    def mean_chain(self) -> float:
        return self.cards / self.chains if self.chains else 0.0

    @property
    def reaction_us(self) -> int | None:
        """The median reaction time, or None before the first card."""
        return round(median(self.reactions_us)) if self.reactions_us else None


class PlayStats:
    """Statistics for a round or a whole match. Pass each event to `note`, in order."""

    def __init__(self, seats: int) -> None:
        self.seats = tuple(SeatStats() for _ in range(seats))
        self.play_us = 0  # from each "Go!" to the end of its layout
        self.margins_us: list[int] = []
        self._counted_to_us: int | None = None

    @classmethod
    def of(cls, seats: int, events: Iterable[RoundEvent]) -> Self:
        stats = cls(seats)
        for event in events:
            stats.note(event)
        return stats

    @property
    def closest_race_us(self) -> int | None:
        return min(self.margins_us, default=None)

    def note(self, event: RoundEvent) -> None:
        # An abandoned round has no Ended event. The time from it to the next deal must not count as play.
        if self._counted_to_us is not None and not isinstance(event, Dealt):
            self.play_us += event.t_us - self._counted_to_us
            self._counted_to_us = event.t_us
            for seat in self.seats:
                seat.play_us = self.play_us
        match event:
            case Played():
                seat = self.seats[event.seat]
                seat.cards += 1
                seat.blocks += event.blocked
                seat.chains += event.chain == 1
                seat.best_chain = max(seat.best_chain, event.chain)
                seat.reactions_us.append(event.reaction_us)
            case Refused(reason=Refusal.WRONG_CARD):
                self.seats[event.seat].misplays += 1
            case Raced():
                self.seats[event.winner].races_won += 1
                self.margins_us.append(event.margin_us)
            case Started():
                self._counted_to_us = event.t_us
            case Dealt() | Ended():
                self._counted_to_us = None
