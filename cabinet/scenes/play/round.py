"""One round of a match that people are playing."""

from collections.abc import Callable, Collection, Sequence

from cabinet.clock import SECOND
from cabinet.panel import Change, Key, Signal
from cabinet.round.events import Ended, Raced, RoundEvent
from cabinet.rules.match import Match
from cabinet.scenes.machine import Machine
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.table.callouts import Banner, CalloutKind
from cabinet.scenes.table.presenter import Audience, TablePresenter
from cabinet.scenes.table.table_scene import TableScene
from cabinet.storage.records.totals import RoundRecord
from cabinet.storage.replays.replay import Replay
from cabinet.table import Occupant, Table

CELEBRATION_US = 3 * SECOND
WARNING_US = 10 * SECOND


class Round(TableScene):
    """It ends with a `result`, or a `challenger`, or with neither if the players have walked away."""

    screen_name = "round"

    def __init__(
        self,
        machine: Machine,
        lineup: Lineup,
        seating: Sequence[Occupant],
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
        self.presenter = TablePresenter(self.table, rules, lineup.names, Audience.PLAYERS, match=match)
        self.events: list[RoundEvent] = []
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
        return self.presenter.race

    @property
    def players(self) -> Collection[int]:
        return self.lineup.humans

    def keys_in_use(self, seat: int) -> Sequence[Key]:
        return self.table.usable_keys if seat in self.lineup.humans else ()

    def advance(self, t_us: int) -> None:
        playing = self.presenter.result is None
        self.events += self.advance_table(t_us)
        if playing and self.presenter.result:
            over_us = self.presenter.result.t_us
            if self._pressed_us is None or self._deserted(over_us):
                # A CPU that beats an empty chair has won nothing, so the result waits for a sign of life.
                self.deadline_us = over_us + self._warning_us
                self._withheld, self.presenter.banner = self.presenter.banner, None
            else:
                self._finish(self.presenter.result, over_us)
        in_doubt = self.result is None and (self.presenter.result is not None or self._deserted(t_us))
        self.presenter.alert = CalloutKind.STILL_THERE.format() if in_doubt else None
        super().advance(t_us)

    def feed(self, signal: Signal) -> None:
        if signal.button is None or signal.button.seat is None or self.result:
            return
        seat, pressed = signal.button.seat, signal.change is Change.PRESS
        if self.presenter.result:
            if pressed and seat in self.lineup.humans:
                self._finish(self.presenter.result, signal.t_us)
        elif seat in self.lineup.humans:
            if pressed:
                self._pressed_us, self.deadline_us = signal.t_us, signal.t_us + self._idle_us
            self.table.feed(signal)
            self.advance(signal.t_us)
        elif pressed and seat < self.lineup.seats and self._can_challenge():
            self.challenger, self.ended_us = seat, signal.t_us

    def _can_challenge(self) -> bool:
        return self._machine.settings.coins.free_play or self._machine.records.credits > 0

    def _deserted(self, t_us: int) -> bool:
        return t_us >= (self._pressed_us or self.started_us) + self._idle_us - self._warning_us

    def _finish(self, result: Ended, t_us: int) -> None:
        self.deadline_us = t_us + CELEBRATION_US
        if self._withheld:
            self.presenter.banner = self._withheld._replace(from_us=t_us)
        self.result, stats = result, self.presenter.stats
        record = RoundRecord(
            game=self.lineup.preset.rules.game,
            preset=self.lineup.preset.id,
            opponent=self.opponent,
            winner=result.winner,
            play_us=stats.play_us,
            margins_us=tuple(stats.margins_us),
            humans=tuple(sorted(self.lineup.humans)),
        )
        self.replay = self._machine.records.add_round(record, Replay.of(self.table))
        self._on_result(self)
