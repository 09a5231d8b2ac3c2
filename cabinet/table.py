"""`Table`: one round with its referee and its CPUs. Scenes, tests and `selfplay` all play through it."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cabinet.cpu.button_presser import ButtonPresser
from cabinet.cpu.levels import SKILLS
from cabinet.cpu.mashers import MASHERS, Masher
from cabinet.cpu.player import Cpu
from cabinet.cpu.rivals import RIVALS_BY_ID
from cabinet.cpu.visible_table import VisibleTable
from cabinet.errors import BadInput
from cabinet.panel import HAND_KEYS, PANEL_KEYS, PILE_KEYS, Button, Change, Key, Signal
from cabinet.round.events import Ended, RoundEvent
from cabinet.round.referee import NEVER, Referee
from cabinet.round.seat import HUMAN
from cabinet.round.seat import Occupant as Occupant
from cabinet.round.snapshot import Moment, SeatState, Snapshot
from cabinet.rules.game import Deal, Transfer
from cabinet.rules.games import new_game
from cabinet.settings.game import RuleSettings

CPU_PLAYERS = (*SKILLS, *RIVALS_BY_ID, *MASHERS)


class Table:
    """One round in play. Give it people's signals with `feed`, and the time with `advance`.

    The same seed and signals give the same round, however the calls to `advance` are spaced.

    `facing` means that the players sit opposite each other. `piles` replaces the shuffled deal with any cards
    at all. `transfers` makes it an even game. `patient` is for lessons: no flip is forced, and no chain times
    out. `recorded` fills `signals` and `moments`, which a replay needs; a round runs faster without it.
    """

    def __init__(
        self,
        rules: RuleSettings,
        seating: Sequence[Occupant],
        *,
        seed: int,
        start_us: int,
        facing: bool,
        piles: Deal | None = None,
        transfers: Sequence[Transfer] = (),
        patient: bool = False,
        recorded: bool = True,
    ) -> None:
        self.rules, self.seating, self.seed = rules, tuple(seating), seed
        self.facing, self.patient = facing, patient
        self.transfers = tuple(transfers)
        self.now_us = start_us
        self.signals: list[Signal] = []
        self.moments: list[Moment] = []
        game = new_game(rules, len(seating), seed, piles, transfers)
        self.usable_keys = HAND_KEYS[: game.columns] + PILE_KEYS
        self._referee = Referee(game, seating, start_us=start_us, facing=facing, patient=patient)
        self._humans = {seat for seat, occupant in enumerate(seating) if occupant.player == HUMAN}
        self._cpus = [
            self._make_cpu(seat, occupant)
            for seat, occupant in enumerate(seating)
            if seat not in self._humans
        ]
        self._recorded = recorded
        self._events_recorded = 0
        self._events_taken = 0
        self._observed_change_count = 0
        self._snapshot: Snapshot | None = None
        self._stale_seats: set[int] = set()
        self._after_step()

    @property
    def result(self) -> Ended | None:
        return self._referee.result

    def feed(self, signal: Signal) -> None:
        """Advance to a signal's time, and pass it to the referee if it comes from a person's seat."""
        self.advance(signal.t_us)
        if signal.button is None or self.result:
            return
        seat, key = signal.button
        if seat is not None and seat in self._humans and key in PANEL_KEYS:
            self._signal(self.now_us, signal.change, seat, key)
            self._after_step(seat)

    def advance(self, t_us: int) -> None:
        """Run the timers and the CPUs up to and including `t_us`. Time never goes back."""
        self._run(t_us)
        self.now_us = max(self.now_us, t_us)

    def replace_with_cpu(self, seat: int, cpu: Occupant) -> None:
        """Let a CPU play on with a person's cards.

        `seating` stays as it was dealt. A replay needs no more, since it holds the CPU's presses too.
        """
        self._humans.remove(seat)
        self._cpus.append(self._make_cpu(seat, cpu))
        self._cpus[-1].observe(self.now_us)

    def play_out(self) -> Ended:
        """Run a table of CPUs to the end of its round."""
        if len(self._cpus) < len(self.seating):
            raise ValueError("only a table of CPUs is sure to finish by itself")
        self._run(NEVER - 1)
        assert self.result is not None
        self.now_us = max(self.now_us, self.result.t_us)
        return self.result

    def take_events(self) -> list[RoundEvent]:
        """What has happened since the last call."""
        fresh = self._referee.events[self._events_taken :]
        self._events_taken += len(fresh)
        return fresh

    def legal_presses(self, seat: int) -> list[tuple[Key, ...]]:
        """The keys to press, in order, for each move that a CPU in this seat would consider now."""
        return list(VisibleTable(self._referee, seat).options().values())

    def snapshot(self) -> Snapshot:
        """The current state. It returns the same object until something changes."""
        if self._stale_seats or self._snapshot is None:
            self._snapshot = self._build_snapshot(self._snapshot)
            self._stale_seats.clear()
        return self._snapshot

    def _make_cpu(self, seat: int, occupant: Occupant) -> ButtonPresser:
        visible, rng = VisibleTable(self._referee, seat), Random(f"seat {seat} {self.seed}")
        if occupant.player in MASHERS:
            return Masher(visible, rng, MASHERS[occupant.player])
        if occupant.player not in CPU_PLAYERS:
            raise BadInput(f"There is no player {occupant.player!r}. Choose from {', '.join(CPU_PLAYERS)}.")
        rival = RIVALS_BY_ID.get(occupant.player)
        skill = rival.skill_at(self.rules) if rival else SKILLS[occupant.player]
        return Cpu(visible, rng, replace(skill, pace_us=occupant.pace_us or skill.pace_us))

    def _run(self, until_us: int) -> None:
        referee = self._referee
        while referee.result is None:
            due_us, actor = referee.due_us, None
            for cpu in self._cpus:
                if cpu.due_us < due_us:
                    due_us, actor = cpu.due_us, cpu
            if due_us > until_us:
                return
            if actor is None:
                referee.tick()
                self._after_step()
            elif done := actor.act():
                change, key = done
                self._signal(due_us, change, actor.seat, key)
                if (
                    change is Change.PRESS
                    and referee.live
                    and referee.change_count == self._observed_change_count
                ):
                    actor.observe(due_us)  # its press changed nothing, but it still needs a new plan
                self._after_step(actor.seat)

    def _signal(self, t_us: int, change: Change, seat: int, key: Key) -> None:
        self._referee.judge(t_us, change, seat, key)
        if self._recorded:
            self.signals.append(Signal(t_us, change, Button(seat, key)))

    def _after_step(self, seat: int | None = None) -> None:
        """Update the CPUs and the recording after a timer, or after a signal from `seat`.

        Most signals change only their own seat, so the other seats' states are not rebuilt.
        """
        referee = self._referee
        if seat is None or referee.change_count != self._observed_change_count:
            self._stale_seats.update(range(len(self.seating)))
        else:
            self._stale_seats.add(seat)
        if referee.change_count != self._observed_change_count:
            self._observed_change_count = referee.change_count
            for cpu in self._cpus:
                cpu.observe(referee.now_us)
        if self._recorded:
            events, before = tuple(referee.events[self._events_recorded :]), self._snapshot
            self._events_recorded += len(events)
            if self.snapshot() is not before or events:
                self.moments.append(Moment(referee.now_us, events, self.snapshot()))

    def _build_snapshot(self, last: Snapshot | None) -> Snapshot:
        """A snapshot that reuses every part of `last` that has not changed."""
        referee = self._referee
        piles = last.piles if last and last.piles == referee.game.piles else dict(referee.game.piles)
        seats = list(last.seats) if last else [SeatState(0)] * len(self.seating)
        for number in self._stale_seats:
            if (seat := self._build_seat_state(number)) != seats[number]:
                seats[number] = seat
        fresh = Snapshot(
            piles,
            tuple(seats),
            referee.phase,
            referee.phase_from_us,
            referee.phase_until_us,
            referee.focus,
            referee.go_us,
            referee.game.layout_number,
        )
        return last if last and last == fresh else fresh

    def _build_seat_state(self, number: int) -> SeatState:
        referee = self._referee
        game, seat, legal_moves = referee.game, referee.seats[number], referee.legal_moves[number]
        columns = seat.columns[seat.picked] if seat.picked else ()
        hinted = referee.hinting or self.seating[number].hints
        return SeatState(
            cards_left=game.cards_left(number),
            down=frozenset(seat.down),
            dead=frozenset(seat.dead),
            picked_key=seat.picked,
            picked=tuple(place for column in columns for place in game.piles_in_column(number, column)),
            hints=frozenset(
                map(game.hint_place, (*legal_moves.plays, *legal_moves.side_moves) if hinted else ())
            ),
            locked_from_us=seat.locked_from_us,
            locked_until_us=seat.locked_until_us,
            chain=legal_moves.chain_length,
            warned=referee.stalling.warned(number),
        )
