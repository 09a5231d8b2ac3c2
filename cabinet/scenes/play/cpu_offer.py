"""The page that offers a CPU for the seat of a player who has gone."""

from enum import Enum, auto

from cabinet.clock import SECOND
from cabinet.i18n import _
from cabinet.panel import START, Button, Change, Key, Signal
from cabinet.rules.match import Match
from cabinet.scenes.choice import ChoiceScene
from cabinet.scenes.cues import Cue
from cabinet.scenes.machine import Machine
from cabinet.scenes.names import cpu_name
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.scene import Labels

_TIMEOUT_US = 20 * SECOND


class OfferAnswer(Enum):
    YES = auto()
    NO = auto()  # wait for the player; or if they have left for good, finish the match
    NOBODY_THERE = auto()


class CpuOffer(ChoiceScene):
    screen_name = "cpu_offer"
    takes_start = True
    highlighted_key = Key.RIGHT

    def __init__(
        self, machine: Machine, lineup: Lineup, match: Match, seat: int, *, has_left: bool, walkover: bool
    ) -> None:
        """`has_left` is True if the player in `seat` chose to leave, and False if they only went quiet.

        With `walkover`, as in a party, what is offered is the match itself.
        """
        super().__init__(machine, _TIMEOUT_US, guard_us=SECOND)
        self.lineup, self.match, self.seat, self.has_left = lineup, match, seat, has_left
        self.walkover = walkover
        self.answer = OfferAnswer.NOBODY_THERE
        machine.sounds.append(Cue.TICK)

    @property
    def heading(self) -> str:
        text = _("{name} has left") if self.has_left else _("Has {name} gone?")
        return text.format(name=self.lineup.names[self.seat])

    @property
    def note(self) -> str:
        if self.walkover:
            return _("Their rival can take the match")
        return _("{cpu} can take that seat").format(cpu=cpu_name(self.lineup.without(self.seat).level))

    def music(self) -> None:
        return None

    def actions(self, seat: int) -> Labels:
        if seat == self.seat or seat not in self.lineup.humans:
            return {}
        return {
            Key.RIGHT: _("Take it") if self.walkover else _("Play CPU"),
            Key.LEFT: _("Finish") if self.has_left else _("Wait"),
        }

    def feed(self, signal: Signal) -> None:
        if signal.button is None or signal.change is not Change.PRESS:
            return
        if signal.button.seat == self.seat and not self.has_left:  # they were only thinking
            self._answer(OfferAnswer.NO, signal.t_us)
        elif signal.button == START or self.actions(signal.button.seat or 0):
            self.deadline_us = signal.t_us + _TIMEOUT_US
            super().feed(signal)

    def pause(self, t_us: int) -> bool:
        """A window that has lost focus keeps the question open."""
        if self._machine.windowed:
            self.deadline_us = None
        return False

    def press(self, button: Button, t_us: int) -> None:
        match self.action_of(button):
            case Key.RIGHT | Key.START:
                self._answer(OfferAnswer.YES, t_us)
            case Key.LEFT:
                self._answer(OfferAnswer.NO, t_us)

    def _answer(self, answer: OfferAnswer, t_us: int) -> None:
        self.answer, self.ended_us = answer, t_us
        self._machine.sounds.append(Cue.CONFIRM)
