"""One round of a match that people are playing."""

from collections.abc import Callable, Sequence

from cabinet.clock import SECOND
from cabinet.panel import Change, Key, Signal
from cabinet.players.events import Ended, Event, Raced
from cabinet.players.table import Seating, Table
from cabinet.rules.match import Match
from cabinet.scenes.callouts import Banner, Say
from cabinet.scenes.lineup import Lineup
from cabinet.scenes.machine import Machine
from cabinet.scenes.show import TableScene, TableShow
from cabinet.storage.records import RoundRecord
from cabinet.storage.replay import Replay

CELEBRATION_US = 3 * SECOND
WARNING_US = 10 * SECOND


class Round(TableScene):
    """It ends with a `result`, or a `challenger`, or with neither if the players have walked away."""

    def __init__(
        self,
        machine: Machine,
        lineup: Lineup,
        seating: Sequence[Seating],
        match: Match,
        on_result: Callable[["Round"], None],
    ) -> None:
        self._idle_us = machine.settings.play.idle_seconds * SECOND
        self._warning_us = min(WARNING_US, self._idle_us // 3)
        super().__init__(machine, self._idle_us)
        self.lineup = lineup
        rules = lineup.preset.rules
        seed = machine.rng.getrandbits(48)
        self.table = Table(rules, seating, seed=seed, start_us=self.started_us, facing=machine.facing)
        for button, change in machine.dead.items():
            self.table.feed(Signal(self.started_us, change, button))
        self.show = TableShow(self.table, rules, lineup.names, match=match)
        self.events: list[Event] = []
        self.result: Ended | None = None
        self.replay: str | None = None
        self.challenger: int | None = None
        self._pressed_us: int | None = None
        self._on_result = on_result
        self._withheld: Banner | None = None

    @property
    def opponent(self) -> str:
        return self.lineup.level if self.lineup.has_cpu else "human"

    @property
    def race(self) -> Raced | None:
        return self.show.race

    def keys_in_use(self, seat: int) -> Sequence[Key]:
        return self.table.usable_keys if seat in self.lineup.humans else ()

    def advance(self, t_us: int) -> None:
        playing = self.show.result is None
        self.events += self.catch_up(t_us)
        if playing and self.show.result:
            over_us = self.show.result.t_us
            if self._pressed_us is None or self._deserted(over_us):
                # A CPU that beats an empty chair has won nothing, so the result waits for a sign of life.
                self.deadline_us = over_us + self._warning_us
                self._withheld, self.show.banner = self.show.banner, None
            else:
                self._finish(self.show.result, over_us)
        in_doubt = self.result is None and (self.show.result is not None or self._deserted(t_us))
        self.show.alert = Say.STILL_THERE.line() if in_doubt else None
        super().advance(t_us)

    def feed(self, signal: Signal) -> None:
        if signal.button is None or signal.button.seat is None or self.result:
            return
        seat, pressed = signal.button.seat, signal.change is Change.PRESS
        if self.show.result:
            if pressed and seat in self.lineup.humans:
                self._finish(self.show.result, signal.t_us)
        elif seat in self.lineup.humans:
            if pressed:
                self._pressed_us, self.deadline_us = signal.t_us, signal.t_us + self._idle_us
            self.table.feed(signal)
            self.advance(signal.t_us)
        elif pressed and seat < self.lineup.seats and self._can_challenge():
            self.challenger, self.ended_us = seat, signal.t_us

    def _can_challenge(self) -> bool:
        return self.machine.settings.coins.free_play or self.machine.ledger.credits > 0

    def _deserted(self, t_us: int) -> bool:
        return t_us >= (self._pressed_us or self.started_us) + self._idle_us - self._warning_us

    def _finish(self, result: Ended, t_us: int) -> None:
        self.deadline_us = t_us + CELEBRATION_US
        if self._withheld:
            self.show.banner = self._withheld._replace(from_us=t_us)
        self.result, tally = result, self.show.tally
        record = RoundRecord(
            game=self.lineup.preset.rules.game,
            preset=self.lineup.preset.name,
            opponent=self.opponent,
            winner=result.winner,
            play_us=tally.play_us,
            margins_us=tuple(tally.margins_us),
            humans=tuple(sorted(self.lineup.humans)),
        )
        self.replay = self.machine.ledger.add_round(record, Replay.of(self.table))
        self._on_result(self)
