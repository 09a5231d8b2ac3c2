"""Lessons at a real table, learnt by doing. The other seat waits for the learner."""

from cabinet.clock import MS, SECOND
from cabinet.panel import HAND_KEYS, PILE_CAPS, Button, Change, Signal, pile_for
from cabinet.round.referee import COUNTDOWN_US, DEAL_US
from cabinet.round.seat import column_keys, pile_keys
from cabinet.round.snapshot import Phase
from cabinet.rules.games import GAMES
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.table.callouts import Line, Tone
from cabinet.scenes.table.presenter import TablePresenter, TableScene
from cabinet.scenes.tutorial.lessons import Lesson
from cabinet.settings.game import RuleSettings
from cabinet.table import Occupant, Table

_MORAL_US = 2 * SECOND
_TAP_US = 140 * MS
_RIVAL_US = 60 * MS


class LessonScene(TableScene):
    """Only the button with the ring reaches the table, so a learner cannot get lost."""

    def __init__(self, machine: Machine, rules: RuleSettings, lesson: Lesson, learner: int) -> None:
        self._patience_us = machine.settings.play.idle_seconds * SECOND
        super().__init__(machine, self._patience_us)
        self.learner, self._lesson, self._rules = learner, lesson, rules
        self._table = Table(
            rules,
            [Occupant()] * 2,
            seed=0,
            start_us=self.started_us - DEAL_US - COUNTDOWN_US,
            facing=machine.facing,
            piles=lesson.deal(learner),
            patient=True,
        )
        self._table.advance(self.started_us)
        self._table.take_events()
        self.to_press = [self._button(learner, key) for key in lesson.keys]
        self._due: list[Signal] = []
        names = ["You" if seat == learner else "Rival" for seat in (0, 1)]
        headlines = [*map(self._asking_for, self.to_press), lesson.moral]
        self.presenter = TablePresenter(self._table, rules, names, teaching=True, headlines=headlines)
        if lesson.rival:
            self._tap(self._button(1 - learner, lesson.rival[0]), self.started_us)

    @property
    def wanted(self) -> Button | None:
        """The button to press now."""
        waiting = self.presenter.snapshot.phase not in (Phase.PLAY, Phase.SLAP)
        return None if waiting or not self.to_press else self.to_press[0]

    def advance(self, t_us: int) -> None:
        while self._due and self._due[0].t_us <= t_us:
            self._table.feed(self._due.pop(0))
        self.catch_up(t_us)
        self.presenter.pointers = (self.wanted,) if self.wanted else ()
        self.presenter.standing = self._asking_for(self.to_press[0]) if self.to_press else self._lesson.moral
        super().advance(t_us)

    def press(self, button: Button, t_us: int) -> None:
        # Lessons have two seats, so the third and fourth players borrow those.
        if button.seat is None or button.seat % 2 != self.learner or self.wanted is None:
            return
        self.deadline_us = t_us + self._patience_us
        if button.key is self.wanted.key or self.wanted in self.machine.dead:
            self.obey(t_us)
        else:
            self.machine.sounds.append(Cue.DENY)

    def obey(self, t_us: int) -> None:
        self._tap(self.to_press.pop(0), t_us)
        if not self.to_press:
            self.deadline_us = t_us + _MORAL_US
            if self._lesson.rival:
                self._tap(self._button(1 - self.learner, self._lesson.rival[1]), t_us + _RIVAL_US)

    def _tap(self, button: Button, t_us: int) -> None:
        self._due += [Signal(t_us, Change.PRESS, button), Signal(t_us + _TAP_US, Change.RELEASE, button)]
        self._due.sort(key=lambda signal: signal.t_us)

    def _button(self, seat: int, name: str) -> Button:
        game, facing = GAMES[self._rules.game], self.machine.facing
        if name.isdigit():
            return Button(seat, column_keys(game, seat, facing=facing)[int(name) - 1])
        return Button(seat, pile_keys(seat, facing=facing)["GR".index(name)])

    def _asking_for(self, button: Button) -> Line:
        if button.key in HAND_KEYS:
            return Line(self._lesson.title, f"Press button {HAND_KEYS.index(button.key) + 1}", Tone.BIG)
        cap = PILE_CAPS[pile_for(self.learner, button.key, facing=self.machine.facing)]
        return Line(self._lesson.title, f"Press the {cap.color_name} {cap.shape}", Tone.BIG)
