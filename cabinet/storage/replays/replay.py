"""A finished round as a value: watching it again, and recomputing it from its presses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Self

from cabinet.clock import SECOND
from cabinet.errors import CabinetError
from cabinet.panel import Signal
from cabinet.round.events import Ended, RoundEvent
from cabinet.round.referee import Referee
from cabinet.round.snapshot import Moment, SeatState, Snapshot
from cabinet.rules.cards import Card, Pile, Place
from cabinet.rules.game import RULES_VERSION, Deal, Transfer
from cabinet.rules.games import new_game
from cabinet.settings.game import RuleSettings
from cabinet.storage.replays.json_values import event_to_json
from cabinet.table import Occupant, Table


@dataclass(frozen=True, slots=True)
class Replay:
    """A finished round: what is needed to show it (`moments`), and to recompute it (`signals`)."""

    rules: RuleSettings
    seating: tuple[Occupant, ...]
    facing: bool
    seed: int
    signals: tuple[Signal, ...]
    moments: tuple[Moment, ...]  # from the deal to the result
    rules_version: int = RULES_VERSION
    transfers: tuple[Transfer, ...] = ()

    @classmethod
    def of(cls, table: Table) -> Self:
        """The replay of a finished table. It copies only references, so it is quick enough for a frame."""
        if table.result is None or not table.moments or table.patient:
            raise ValueError("only a finished, recorded round that is not a lesson makes a replay")
        signals, moments = tuple(table.signals), tuple(table.moments)
        return cls(
            table.rules, table.seating, table.facing, table.seed, signals, moments, transfers=table.transfers
        )

    @property
    def start_us(self) -> int:
        return self.moments[0].t_us

    @property
    def duration_us(self) -> int:
        return self.moments[-1].t_us - self.start_us

    @property
    def deal(self) -> Deal:
        return {place: pile.cards for place, pile in self.moments[0].snapshot.piles.items()}

    @property
    def events(self) -> list[RoundEvent]:
        return [event for moment in self.moments for event in moment.events]

    @property
    def result(self) -> Ended:
        ended = self.moments[-1].events[-1]
        assert isinstance(ended, Ended)
        return ended


class Playback:
    """Shows a replay from `start_us`, through the same methods as a `Table`.

    It runs no rules, so an old round still plays after the rules have changed.
    """

    def __init__(self, replay: Replay, start_us: int) -> None:
        self.rules, self.seating, self.facing = replay.rules, replay.seating, replay.facing
        self.now_us = start_us
        self.result: Ended | None = None
        self._moments = replay.moments
        self._shift_us = start_us - replay.start_us
        self._shown = 0
        self._events: list[RoundEvent] = []
        self._stored: Snapshot | None = None
        self._snapshot: Snapshot | None = None
        self.advance(start_us)

    def advance(self, t_us: int) -> None:
        self.now_us = max(self.now_us, t_us)
        moments, until_us = self._moments, self.now_us - self._shift_us
        while self._shown < len(moments) and moments[self._shown].t_us <= until_us:
            for event in moments[self._shown].events:
                self._events.append(shifted := replace(event, t_us=event.t_us + self._shift_us))
                if isinstance(shifted, Ended):
                    self.result = shifted
            self._shown += 1

    def take_events(self) -> list[RoundEvent]:
        events, self._events = self._events, []
        return events

    def snapshot(self) -> Snapshot:
        stored = self._moments[self._shown - 1].snapshot
        if stored is not self._stored or self._snapshot is None:
            self._stored, self._snapshot = stored, self._shifted(stored, self._snapshot)
        return self._snapshot

    def _shifted(self, stored: Snapshot, last: Snapshot | None) -> Snapshot:
        """A stored snapshot with its times moved to this playback's clock."""
        seats = tuple(map(self._shifted_seat, stored.seats))
        if last:
            seats = tuple(old if old == new else new for old, new in zip(last.seats, seats, strict=True))
        return replace(
            stored,
            seats=seats,
            phase_from_us=stored.phase_from_us + self._shift_us,
            phase_until_us=None if stored.phase_until_us is None else stored.phase_until_us + self._shift_us,
            go_us=None if stored.go_us is None else stored.go_us + self._shift_us,
        )

    def _shifted_seat(self, seat: SeatState) -> SeatState:
        if not seat.locked_until_us:
            return seat
        return replace(
            seat,
            locked_from_us=seat.locked_from_us + self._shift_us,
            locked_until_us=seat.locked_until_us + self._shift_us,
        )


def check(replay: Replay) -> str | None:
    """Recompute a round from its deal and presses. Returns the first difference as a sentence, or None."""
    if replay.rules_version != RULES_VERSION:
        raise CabinetError(
            f"This round was played under rules version {replay.rules_version}, and this program has "
            f"version {RULES_VERSION}, so it cannot be recomputed. Leave out --check to watch it."
        )
    try:
        game = new_game(replay.rules, len(replay.seating), replay.seed, replay.deal, replay.transfers)
    except ValueError as error:
        return f"The deal cannot be played: {error}."
    referee = Referee(game, replay.seating, start_us=replay.start_us, facing=replay.facing, patient=False)
    stored = ((event, moment.snapshot.piles) for moment in replay.moments for event in moment.events)
    for old, new in zip_longest(stored, _recomputed(referee, replay)):
        if old is None or new is None or old[0] != new[0]:
            in_file, recomputed = (
                _describe_event(pair[0], replay) if pair else "nothing more" for pair in (old, new)
            )
            return f"The file has {in_file}, but its presses give {recomputed}."
        if _cards(old[1]) != _cards(new[1]):
            event = _describe_event(old[0], replay)
            return f"After {event}, the file's cards do not lie as its presses leave them."
    return None


def _recomputed(referee: Referee, replay: Replay) -> Iterator[tuple[RoundEvent, Mapping[Place, Pile]]]:
    """Run the replay's signals through a referee. Yields each event, with the piles just after it."""

    def new_events() -> Iterator[tuple[RoundEvent, Mapping[Place, Pile]]]:
        while referee.events:
            yield referee.events.pop(0), referee.game.piles

    yield from new_events()
    for signal in (*replay.signals, None):
        until_us = signal.t_us if signal else replay.moments[-1].t_us
        while referee.due_us <= until_us:
            referee.tick()
            yield from new_events()
        if signal and signal.button and signal.button.seat is not None and referee.result is None:
            referee.judge(signal.t_us, signal.change, signal.button.seat, signal.button.key)
            yield from new_events()


def _cards(piles: Mapping[Place, Pile]) -> dict[Place, tuple[Card, ...]]:
    return {place: pile.cards for place, pile in piles.items()}


def _describe_event(event: RoundEvent, replay: Replay) -> str:
    details = event_to_json(event)
    name = details.pop("event")
    listed = ", ".join(f"{field} {value}" for field, value in details.items())
    when = f'"{name}" at {(event.t_us - replay.start_us) / SECOND:.6f} s'
    return f"{when} ({listed})" if listed else when
