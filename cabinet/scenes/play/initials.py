"""Record holders sign the boards, each on their own panel and all at once."""

import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from cabinet.clock import SECOND
from cabinet.panel import Button, Key
from cabinet.scenes.choice import ChoiceScene, following
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.scene import Labels
from cabinet.storage.records.totals import Score

_LETTERS = string.ascii_uppercase + string.digits + "-"
_STEPS = {Key.HAND1: -5, Key.HAND2: -1, Key.HAND3: 1, Key.HAND4: 5}
_PATIENCE_US = 20 * SECOND
LENGTH = 3


@dataclass(slots=True)
class Signing:
    scores: Sequence[Score]
    letters: list[str] = field(default_factory=lambda: ["A"] * LENGTH)
    at: int = 0

    @property
    def done(self) -> bool:
        return self.at == LENGTH


class Initials(ChoiceScene):
    def __init__(
        self,
        machine: Machine,
        earned: Mapping[int, Sequence[Score]],
        known: Mapping[int, str],
        on_signed: Callable[[int, str], None],
    ) -> None:
        """`known` has what each seat signed before."""
        super().__init__(machine, _PATIENCE_US, guard_us=SECOND)
        self._on_signed = on_signed
        self.signings = {
            seat: Signing(scores, list(known.get(seat, "A" * LENGTH))) for seat, scores in earned.items()
        }
        machine.sounds.append(Cue.COIN)

    def jobs(self, seat: int) -> Labels:
        if seat not in self.signings or self.signings[seat].done:
            return {}
        needed = {Key.RIGHT: "OK", Key.HAND3: "Next", Key.HAND2: "Back", Key.LEFT: "Undo"}
        return needed | {Key.HAND4: "+5", Key.HAND1: "−5"}

    def press(self, button: Button, t_us: int) -> None:
        job = self.job_of(button)
        if button.seat is None or job is None:
            return
        signing = self.signings[button.seat]
        self.deadline_us = t_us + _PATIENCE_US
        if job in _STEPS:
            signing.letters[signing.at] = following(_LETTERS, signing.letters[signing.at], _STEPS[job])
        elif job is Key.LEFT:
            signing.at = max(signing.at - 1, 0)
        elif signing.at < LENGTH - 1:
            signing.at += 1
        else:
            self._sign(button.seat)
        self.machine.sounds.append(Cue.CONFIRM if signing.done else Cue.TICK)
        if all(other.done for other in self.signings.values()):
            self.deadline_us = t_us + SECOND

    def sign_for_the_rest(self) -> None:
        """Whatever ends this scene, a record is kept, under the letters that were showing."""
        for seat, signing in self.signings.items():
            if not signing.done:
                self._sign(seat)

    def _sign(self, seat: int) -> None:
        signing = self.signings[seat]
        signing.at = LENGTH
        self._on_signed(seat, "".join(signing.letters))
