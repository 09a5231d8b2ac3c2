"""What all service pages share: which side they face, holding a button down, and timing out."""

from dataclasses import dataclass
from typing import ClassVar

from cabinet.clock import SECOND
from cabinet.panel import HAND_KEYS, SERVICE, Button, Change, Control, Key, Signal
from cabinet.scenes.cues import Cue, Music
from cabinet.scenes.lights import Lights
from cabinet.scenes.machine import Machine
from cabinet.scenes.scene import Labels, Scene
from cabinet.scenes.voice import Shout

LONGEST_CODE = 8


@dataclass(slots=True)
class Operator:
    """Whoever is in the menu. The pages face the panel that they last used."""

    machine: Machine
    seat: int = 0


class ServicePage(Scene):
    screen_name = "service"
    timeout_us: ClassVar[int] = 120 * SECOND
    hold_us: ClassVar[int] = 3 * SECOND
    service_button_exits: ClassVar[bool] = True

    def __init__(self, operator: Operator, title: str) -> None:
        super().__init__(operator.machine, self.timeout_us)
        self.operator = operator
        self.title = title
        self.abandoned = False  # it timed out, or the service button was pressed: leave every menu
        self._holds: dict[Button | Control | int | None, int] = {}  # when each began, by pin if it has one

    @property
    def held_since_us(self) -> int | None:
        return min(self._holds.values(), default=None)

    def labels(self) -> dict[Button, str]:
        """A service page draws only the buttons of the panel that it faces."""
        seat = self.operator.seat
        return {Button(seat, key): label for key, label in self.panel_labels(seat).items()}

    def counts_as_hold(self, signal: Signal) -> bool:
        """Whether keeping this press down for `hold_us` leads to `hold_completed`."""
        return False

    def hold_completed(self, t_us: int) -> None:
        self.ended_us = t_us

    def advance(self, t_us: int) -> None:
        if (since_us := self.held_since_us) is not None and since_us + self.hold_us <= t_us:
            self._holds.clear()
            self.hold_completed(since_us + self.hold_us)
        super().advance(t_us)

    def feed(self, signal: Signal) -> None:
        switch = (signal.control or signal.button) if signal.pin is None else signal.pin
        if signal.change is not Change.PRESS:
            self._holds.pop(switch, None)
            return
        self.deadline_us = signal.t_us + self.timeout_us
        if signal.button and signal.button.seat is not None:
            self.operator.seat = signal.button.seat
        if self.counts_as_hold(signal):
            self._holds[switch] = signal.t_us
        if signal.button == SERVICE and self.service_button_exits:
            self.time_out(signal.t_us)
        else:
            super().feed(signal)

    def time_out(self, t_us: int) -> None:
        self.abandoned, self.ended_us = True, t_us

    def music(self) -> Music | None:
        return None

    def sound(self, cue: Cue | Shout) -> None:
        self._machine.sounds.append(cue)


class Message(ServicePage):
    """Shows some text until any button is pressed."""

    timeout_us = 60 * SECOND

    def __init__(self, operator: Operator, title: str, text: str, *, good: bool) -> None:
        super().__init__(operator, title)
        self.text, self.good = text, good
        self.sound(Cue.CONFIRM if good else Cue.DENY)

    def panel_labels(self, seat: int) -> Labels:
        return {Key.RIGHT: "OK"}

    def press(self, button: Button, t_us: int) -> None:
        self.ended_us = t_us


class Confirm(ServicePage):
    """Asks for a hold, not a press, since the press that opened this page is easily repeated by accident."""

    hold_us = 2 * SECOND

    def __init__(self, operator: Operator, title: str, text: str) -> None:
        super().__init__(operator, title)
        self.text = text
        self.agreed = False

    def panel_labels(self, seat: int) -> Labels:
        return {Key.LEFT: "Cancel", Key.RIGHT: "Hold"}

    def counts_as_hold(self, signal: Signal) -> bool:
        return signal.button is not None and signal.button.key is Key.RIGHT

    def hold_completed(self, t_us: int) -> None:
        self.agreed, self.ended_us = True, t_us

    def press(self, button: Button, t_us: int) -> None:
        if button.key is Key.LEFT:
            self.ended_us = t_us


class Keypad(ServicePage):
    """Takes a code from the five hand buttons. `code` stays None if the operator cancels."""

    screen_name = "service_code"
    timeout_us = 20 * SECOND

    def __init__(self, operator: Operator, title: str, text: str) -> None:
        super().__init__(operator, title)
        self.text = text
        self.typed = ""
        self.code: str | None = None

    def lights(self, now_us: int) -> Lights:
        """No button lights up when it is pressed, or a bystander could read the code."""
        return super().lights(now_us)._replace(active=frozenset())

    def panel_labels(self, seat: int) -> Labels:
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
