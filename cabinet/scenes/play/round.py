"""One round of a match that people are playing."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from cabinet.clock import MS, SECOND
from cabinet.handicap import Handicap
from cabinet.panel import DEAD, HAND_KEYS, PANEL_KEYS, START, Button, Change, Key, Signal
from cabinet.round.events import Counted, Ended, Ending, Raced, RoundEvent, Started
from cabinet.round.referee import COUNTDOWN_US
from cabinet.round.seat import pile_keys
from cabinet.round.snapshot import Phase
from cabinet.rules.match import Match
from cabinet.scenes.cues import PLAY_TUNES, Music
from cabinet.scenes.lights import Lights
from cabinet.scenes.machine import Machine
from cabinet.scenes.pause_gesture import PauseGesture
from cabinet.scenes.photo_finish import CLOSE_US
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.play.presence import Presence
from cabinet.scenes.table.callouts import Banner, CalloutKind
from cabinet.scenes.table.commentary import tension
from cabinet.scenes.table.presenter import Audience, TablePresenter
from cabinet.scenes.table.table_scene import TableScene
from cabinet.storage.replays.races import Race, closest_race
from cabinet.storage.replays.replay import Replay
from cabinet.table import Occupant, Table

CELEBRATION_US = 3 * SECOND
_BEFORE_A_PHOTO_FINISH_US = 1500 * MS  # the banner gives up the rest of its time to the replay
_BANNER_GUARD_US = SECOND
WARNING_US = 10 * SECOND
_FIRST_GAME_PATIENCE = 3  # times play.idle_seconds


class PauseRequest(NamedTuple):
    made_by: int | None  # None if nobody chose it, or if it was the start button that several people share
    charged_to: int | None  # whose pauses it counts against, if they are limited


class Absence(NamedTuple):
    seat: int


class Deserted:
    """No player has pressed anything for play.idle_seconds."""


class Round(TableScene):
    """The scene ends with the round's `result`, or with a `stop` that says why play has stopped.

    After `resume`, its flow may show it again. The table's clock stands still meanwhile, so the table, its
    CPUs and its replay know nothing of pauses.
    """

    screen_name = "round"

    def __init__(
        self,
        machine: Machine,
        lineup: Lineup,
        seating: Sequence[Occupant],
        match: Match,
        pauses_left: Mapping[int, int],
        on_result: Callable[["Round", Ended], None],
        handicap: Handicap,
    ) -> None:
        """`pauses_left` is by seat. It applies only while more than one person is playing."""
        rules = lineup.preset.rules
        patience = _FIRST_GAME_PATIENCE if rules.first_game else 1
        self._idle_us = machine.settings.play.idle_seconds * SECOND * patience
        self._warning_us = min(WARNING_US, self._idle_us // 3)
        super().__init__(machine, self._idle_us)
        self.lineup = lineup
        seed = machine.rng.getrandbits(48)
        transfers = handicap.transfers(rules) if lineup.even else ()
        self.table = Table(
            rules, seating, seed=seed, start_us=self.started_us, facing=machine.facing, transfers=transfers
        )
        self._update_dead_keys()
        self.presenter = TablePresenter(self.table, rules, lineup.names, Audience.PLAYERS, match=match)
        if lineup.even:
            self.presenter.announce_even_game(handicap.last_transfers)
        self.events: list[RoundEvent] = []
        self.result: Ended | None = None
        self.finished_us = 0  # when the result came, on the cabinet's clock
        self.photo_finish: Race | None = None  # a race that was close enough to show again
        self.stop: PauseRequest | Absence | Deserted | None = None
        self.presence = Presence(lineup.humans, rules)
        self.replay: str | None = None  # the name that it is saved under
        self._pauses_left, self._on_result = pauses_left, on_result
        self._gesture = PauseGesture(machine)
        self._pressed_us: int | None = None
        self._paused_for_us = 0  # how far the table's clock is behind the cabinet's
        self._next_second_us = self.started_us + SECOND
        self._countdown_sounds: list[RoundEvent] = []  # after a pause; on the cabinet's clock
        self._withheld: Banner | None = None  # the result's banner, until a press shows that someone is there
        self.cpu_took_over = False
        self._tune = PLAY_TUNES[machine.records.totals.count("round_number") % len(PLAY_TUNES)]

    @property
    def opponent(self) -> str:
        return self.lineup.level if self.lineup.has_cpu else "human"

    @property
    def race(self) -> Raced | None:
        return self.presenter.race

    @property
    def players(self) -> Collection[int]:
        return self.lineup.humans

    def any_button(self) -> Button | None:
        """Enter pauses. But to "Still there?" it answers with a press that only picks a card."""
        return Button(min(self.lineup.humans), Key.HAND1) if self.presenter.alert else START

    def was_contested(self, seat: int) -> bool:
        """Whether this seat's rivals really played, from the deal to the last card."""
        stats, rivals = self.presenter.stats, self.lineup.humans - {seat}
        return (
            self.result is not None
            and self.result.reason is not Ending.FORFEIT
            and not self.cpu_took_over
            and all(stats.seats[rival].cards and rival not in self.presence.ever_absent for rival in rivals)
        )

    def table_us(self, now_us: int) -> int:
        return now_us - self._paused_for_us

    def music(self) -> Music | None:
        """From "Go!" to the last card."""
        snapshot = self.presenter.snapshot
        if snapshot.phase in (Phase.DEAL, Phase.COUNTDOWN, Phase.OVER):
            return None
        return Music(self._tune, tension(snapshot, self.presenter.match))

    def keys_in_use(self, seat: int) -> Sequence[Key]:
        return self.table.usable_keys if seat in self.lineup.humans else ()

    def moves(self, seat: int) -> Sequence[tuple[Key, ...]]:
        playing = self.screen_name == "round" and seat < self.lineup.seats
        return self.table.legal_presses(seat) if playing else ()

    def lights(self, now_us: int) -> Lights:
        """A first game also points out the next button to press: the suggested card's, then its pile's."""
        lights = super().lights(now_us)
        wanted = set(lights.wanted)
        for seat in self.lineup.humans:
            if suggestion := self.presenter.suggestion(seat):
                (card, pile), state = suggestion, self.presenter.snapshot.seats[seat]
                pile_key = pile_keys(seat, facing=self.table.facing)[pile]
                key = pile_key if card in state.picked else HAND_KEYS[card.slot]
                if key not in state.dead:
                    wanted.add(Button(seat, key))
        return lights._replace(wanted=frozenset(wanted))

    def advance(self, t_us: int) -> None:
        while self.result is None and self.ended_us is None:
            due_us = min(self._next_second_us, *self._gesture.completes_us.values(), self.deadline_us or t_us)
            self._run_table(min(due_us, t_us))
            if self.result or due_us > t_us:
                break
            self._run_timer(due_us)
        asking = self._withheld is not None or (self.result is None and self._seems_deserted(t_us))
        self.presenter.alert = CalloutKind.STILL_THERE.format() if asking else None
        super().advance(t_us)

    def feed(self, signal: Signal) -> None:
        t_us, pressed, humans = signal.t_us, signal.change is Change.PRESS, self.lineup.humans
        seat = signal.button and signal.button.seat
        if signal.button != START and seat not in humans:
            return
        if self.result:
            if pressed and self._withheld:
                self.presenter.banner = self._withheld._replace(from_us=self.table_us(t_us))
                self._withheld = None
                self._celebrate(t_us, CELEBRATION_US)
            elif not self._withheld:
                super().feed(signal)
            return
        if pressed:
            self._pressed_us, self.deadline_us = t_us, t_us + self._idle_us
        if seat is None:
            if pressed:
                self._ask_to_pause(None, t_us)
            return
        if pressed:
            self.presence.pressed(seat, has_move=bool(self.moves(seat)))
        self._gesture.feed(signal)
        if not (pressed and self.screen_name == "paused"):
            self.table.feed(signal._replace(t_us=self.table_us(t_us)))
            self.advance(t_us)

    def press(self, button: Button, t_us: int) -> None:
        """Only a fresh press on the banner comes here."""
        self.skip(t_us)

    def pause(self, t_us: int) -> bool:
        if self.result is None:
            self._stop(PauseRequest(None, None), t_us)
        return self.result is None

    def time_out(self, t_us: int) -> None:
        if self.result is None or self._withheld:
            self.stop = Deserted()
        self.ended_us = t_us

    def resume(self) -> None:
        """Start the countdown back into play."""
        now_us = self._machine.now_us
        self._update_dead_keys()
        from_us = self.presenter.count_down_to(self.table.now_us)
        self._paused_for_us = now_us - from_us
        play_us = self.table.now_us + self._paused_for_us
        beats = [Counted(now_us + COUNTDOWN_US * (3 - n) // 3, n) for n in (3, 2, 1)]
        self._countdown_sounds = [
            sound for sound in (*beats, Started(now_us + COUNTDOWN_US)) if now_us < play_us >= sound.t_us
        ]
        self.screen_name = "paused" if now_us < play_us else "round"
        self.stop = self.ended_us = None
        self._pressed_us, self.deadline_us = now_us, now_us + self._idle_us
        self._next_second_us = play_us + SECOND
        self.presence.restart()

    def replace_with_cpu(self, seat: int, cpu: Occupant, lineup: Lineup) -> None:
        """`lineup` is the match's lineup without that seat's person."""
        self.table.replace_with_cpu(seat, cpu)
        self.lineup, self.presenter.names, self.cpu_took_over = lineup, lineup.names, True

    def give_up(self, seat: int) -> None:
        """End the round as this seat's loss. Of the others, the one with the fewest cards wins."""
        cards_left = tuple(state.cards_left for state in self.table.snapshot().seats)
        winner = min(set(range(len(cards_left))) - {seat}, key=lambda other: (cards_left[other], other))
        self.result = Ended(self.table.now_us, winner, Ending.FORFEIT, cards_left)
        self.events.append(self.result)
        self.presenter.stats.note(self.result)
        self._on_result(self, self.result)

    def _run_table(self, t_us: int) -> None:
        while self._countdown_sounds and self._countdown_sounds[0].t_us <= t_us:
            self._machine.sounds.append(self._countdown_sounds.pop(0))
        if self.table_us(t_us) >= self.table.now_us:
            self.screen_name = "round"
        events = self.presenter.advance(self.table_us(t_us))
        self.sound_events(events)
        self.events += events
        if result := self.presenter.result:
            self._finish(result, result.t_us + self._paused_for_us)

    def _run_timer(self, t_us: int) -> None:
        if t_us == self.deadline_us:
            self.time_out(t_us)
        elif t_us == self._next_second_us:
            self._next_second_us += SECOND
            self._count_second(t_us)
        else:
            seat = min(self._gesture.completes_us, key=self._gesture.completes_us.__getitem__)
            del self._gesture.completes_us[seat]
            self._ask_to_pause(seat, t_us)

    def _count_second(self, t_us: int) -> None:
        humans = self.lineup.humans
        if len(humans) > 1 and self.presenter.snapshot.phase in (Phase.PLAY, Phase.STUCK):
            self.presence.tick(humans, [seat for seat in humans if self.moves(seat)])
            if (absent := self.presence.holding_up(humans)) is not None:
                self._stop(Absence(absent), t_us)

    def _ask_to_pause(self, seat: int | None, t_us: int) -> None:
        """With no `seat` it was the start button, which costs a pause to whoever has the most left."""
        humans = sorted(self.lineup.humans)
        asking = humans if seat is None else [seat]
        charged = max(asking, key=self._pauses_left.__getitem__)
        if len(humans) == 1:
            self._stop(PauseRequest(charged, None), t_us)
        elif self._pauses_left[charged]:
            self._stop(PauseRequest(seat, charged), t_us)
        else:
            for refused in asking:
                self.presenter.tell(refused, CalloutKind.NO_PAUSES.format(), self.table_us(t_us))

    def _stop(self, why: PauseRequest | Absence, t_us: int) -> None:
        """Every held button is let go, since its release will come while another scene is showing."""
        self.stop, self.ended_us = why, t_us
        self._gesture.completes_us.clear()
        for seat in sorted(self.lineup.humans):
            for key in sorted(self.table.snapshot().seats[seat].down):
                self.table.feed(Signal(self.table.now_us, Change.RELEASE, Button(seat, key)))

    def _update_dead_keys(self) -> None:
        """Tell the table of each button that has died or recovered while another scene was showing."""
        for seat in sorted(self.lineup.humans):
            known = self.table.snapshot().seats[seat].dead
            for button in (Button(seat, key) for key in PANEL_KEYS):
                change = self._machine.dead.get(button, Change.RECOVERED)
                if (change in DEAD) != (button.key in known):
                    self.table.feed(Signal(self.table.now_us, change, button))

    def _seems_deserted(self, t_us: int) -> bool:
        return t_us >= (self._pressed_us or self.started_us) + self._idle_us - self._warning_us

    def _finish(self, result: Ended, t_us: int) -> None:
        self.result = result
        if self._pressed_us is None or self._seems_deserted(t_us):
            # The result stands, but the match goes on only if there is someone to play it.
            self.deadline_us = t_us + self._warning_us
            self._withheld, self.presenter.banner = self.presenter.banner, None
        else:
            self.photo_finish = self._close_race(result)
            self._celebrate(t_us, _BEFORE_A_PHOTO_FINISH_US if self.photo_finish else CELEBRATION_US)
        self._on_result(self, result)

    def _celebrate(self, t_us: int, lasts_us: int) -> None:
        self.finished_us, self.deadline_us = t_us, t_us + lasts_us
        self._guarded_until_us = t_us + _BANNER_GUARD_US

    def _close_race(self, result: Ended) -> Race | None:
        """A first game has none, since its players cannot read a margin."""
        closest_us = self.presenter.stats.closest_race_us
        if closest_us is None or closest_us > CLOSE_US:
            return None
        if result.reason is Ending.FORFEIT or self.table.rules.first_game:
            return None
        race = closest_race(Replay.of(self.table), self.lineup.humans)
        return race if race and race.margin_us <= CLOSE_US else None
