"""What all service pages share: whose side they face, holding a button, and giving up when left alone."""

from dataclasses import dataclass
from typing import ClassVar

from cabinet.clock import SECOND
from cabinet.panel import HAND_KEYS, SERVICE, Button, Change, Key, Signal
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.scene import Labels, Scene

LONGEST_CODE = 8


@dataclass(slots=True)
class Operator:
    """Whoever is in the menu. The pages face the panel that they last used."""

    machine: Machine
    seat: int = 0


class ServicePage(Scene):
    patience_us: ClassVar[int] = 120 * SECOND
    hold_us: ClassVar[int] = 3 * SECOND
    service_leaves: ClassVar[bool] = True

    def __init__(self, operator: Operator, title: str) -> None:
        super().__init__(operator.machine, self.patience_us)
        self.operator = operator
        self.title = title
        self.abandoned = False  # left alone or left by the service button: the whole visit is over
        self._holds: dict[Button | int | None, int] = {}  # when each began, by pin if it has one

    @property
    def held_since_us(self) -> int | None:
        return min(self._holds.values(), default=None)

    def counts_as_hold(self, signal: Signal) -> bool:
        return False

    def held(self, t_us: int) -> None:
        """A button that counts has been down for `hold_us`."""
        self.ended_us = t_us

    def advance(self, t_us: int) -> None:
        if (since_us := self.held_since_us) is not None and since_us + self.hold_us <= t_us:
            self._holds.clear()
            self.held(since_us + self.hold_us)
        super().advance(t_us)

    def feed(self, signal: Signal) -> None:
        switch = signal.button if signal.pin is None else signal.pin
        if signal.change is not Change.PRESS:
            self._holds.pop(switch, None)
            return
        self.deadline_us = signal.t_us + self.patience_us
        if signal.button and signal.button.seat is not None:
            self.operator.seat = signal.button.seat
        if self.counts_as_hold(signal):
            self._holds[switch] = signal.t_us
        if signal.button == SERVICE and self.service_leaves:
            self.time_out(signal.t_us)
        else:
            super().feed(signal)

    def time_out(self, t_us: int) -> None:
        self.abandoned, self.ended_us = True, t_us

    def sound(self, cue: Cue) -> None:
        self.machine.sounds.append(cue)


class Message(ServicePage):
    """A few words, until any button is pressed."""

    patience_us = 60 * SECOND

    def __init__(self, operator: Operator, title: str, words: str, *, good: bool) -> None:
        super().__init__(operator, title)
        self.words, self.good = words, good
        self.sound(Cue.CONFIRM if good else Cue.DENY)

    def legend(self, seat: int) -> Labels:
        return {Key.RIGHT: "OK"}

    def press(self, button: Button, t_us: int) -> None:
        self.ended_us = t_us


class Confirm(ServicePage):
    """Asks for a hold, since the press that opened this page is easily made twice."""

    hold_us = 2 * SECOND

    def __init__(self, operator: Operator, title: str, words: str) -> None:
        super().__init__(operator, title)
        self.words = words
        self.agreed = False

    def legend(self, seat: int) -> Labels:
        return {Key.LEFT: "Cancel", Key.RIGHT: "Hold"}

    def counts_as_hold(self, signal: Signal) -> bool:
        return signal.button is not None and signal.button.key is Key.RIGHT

    def held(self, t_us: int) -> None:
        self.agreed, self.ended_us = True, t_us

    def press(self, button: Button, t_us: int) -> None:
        if button.key is Key.LEFT:
            self.ended_us = t_us


class Keypad(ServicePage):
    """Takes a code from the five hand buttons. `code` stays None if that is called off."""

    patience_us = 20 * SECOND

    def __init__(self, operator: Operator, title: str, words: str) -> None:
        super().__init__(operator, title)
        self.words = words
        self.typed = ""
        self.code: str | None = None

    def legend(self, seat: int) -> Labels:
        digits = {key: str(number) for number, key in enumerate(HAND_KEYS, start=1)}
        return digits | {Key.LEFT: "Undo" if self.typed else "Cancel", Key.RIGHT: "OK"}

    def press(self, button: Button, t_us: int) -> None:
        self.sound(Cue.TICK)
        if button.key in HAND_KEYS:
            self.typed = f"{self.typed}{HAND_KEYS.index(button.key) + 1}"[:LONGEST_CODE]
        elif button.key is Key.RIGHT:
            self.code, self.ended_us = self.typed, t_us
        elif button.key is Key.LEFT and self.typed:
            self.typed = self.typed[:-1]
        elif button.key is Key.LEFT:
            self.ended_us = t_us
