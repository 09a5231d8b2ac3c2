"""The API for tests: work the buttons by name, and get what the game would get."""

import math
from dataclasses import dataclass

from cabinet.clock import MS, VirtualClock
from cabinet.inputs.filter import Decision, SwitchFilter
from cabinet.settings import Settings
from firmware_sim._contacts import TYPICAL, Contact
from firmware_sim._header import Fault, VirtualHeader


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """What the game is told. The fields are those of a line of `speed-cabinet decode`."""

    t_us: int  # when it happened: for a press, its first edge
    at_us: int  # when the game gets it
    pin: int
    button: str
    event: str  # "press", "release", "stuck", "chattering" or "recovered"; more may be added


def event_of(decision: Decision) -> Event:
    _, change, button, pin = decision.signal
    assert pin is not None  # only a gamepad's or a CPU's signal has none
    return Event(
        t_us=decision.dated_us, at_us=decision.at_us, pin=pin, button=str(button), event=change.value
    )


class Panels:
    """Both players' panels, wired to the default pins, behind the cabinet's real switch filter.

    Buttons are named "p1.hand1" to "p1.hand5", "p1.left", "p1.right", the same for "p2", and "start", "coin"
    and "service". Time starts at 0 and moves only in `advance`. Each `at_ms` is a time on that clock, and
    defaults to now. The same `seed` and calls give the same bounces.
    """

    def __init__(self, *, seed: int = 0, contact: Contact = TYPICAL) -> None:
        settings = Settings()
        buttons = settings.pins.buttons()
        self._pins = {str(button): pin for pin, button in buttons.items()}
        self._clock = VirtualClock()
        self._header = VirtualHeader(self._clock, seed, contact)
        self._header.open(buttons)
        self._filter = SwitchFilter(buttons, settings.input, self._header.levels(), start_us=0)

    @property
    def now_ms(self) -> float:
        return self._clock() / MS

    def press(self, button: str, *, at_ms: float | None = None, contact: Contact | None = None) -> None:
        """Put a finger down and keep it there."""
        self._header.press(self._pin(button), self._when_us(at_ms), contact)

    def release(self, button: str, *, at_ms: float | None = None, contact: Contact | None = None) -> None:
        """Lift the finger."""
        self._header.release(self._pin(button), self._when_us(at_ms), contact)

    def tap(
        self, button: str, *, at_ms: float | None = None, hold_ms: float = 60, contact: Contact | None = None
    ) -> None:
        """Press, and release `hold_ms` later."""
        self._header.tap(self._pin(button), self._when_us(at_ms), _length_us("hold_ms", hold_ms), contact)

    def spike(self, button: str, *, at_ms: float | None = None, width_ms: float = 0.1) -> None:
        """Pull the button's line low for a moment, as interference does."""
        self._header.spike(self._pin(button), self._when_us(at_ms), _length_us("width_ms", width_ms))

    def set_fault(self, button: str, fault: Fault | None, *, at_ms: float | None = None) -> None:
        """Short the button's wire, cut it, or have it chatter at 1 kHz. None mends it."""
        if fault not in (None, *Fault):
            raise ValueError(f"There is no fault {fault!r}. Use {', '.join(Fault)} or None.")
        self._header.set_fault(self._pin(button), Fault(fault) if fault else None, self._when_us(at_ms))

    def advance(self, ms: float) -> list[Event]:
        """Let time pass, and give what the game got meanwhile, in the order in which it got it."""
        self._clock.now_us += _length_us("ms", ms)
        drained = self._header.drain()
        for edge in drained.edges:
            self._filter.feed(edge)
        return [event_of(decision) for decision in self._filter.advance(drained.complete_us)]

    def _pin(self, button: str) -> int:
        if button not in self._pins:
            raise ValueError(f"There is no button {button!r}. The buttons are {', '.join(self._pins)}.")
        return self._pins[button]

    def _when_us(self, at_ms: float | None) -> int:
        at_us = self._clock() if at_ms is None else _length_us("at_ms", at_ms)
        if at_us < self._clock():
            raise ValueError(f"at_ms={at_ms} is in the past: the time is now {self.now_ms} ms.")
        return at_us


def _length_us(name: str, ms: float) -> int:
    if not 0 <= ms < math.inf:
        raise ValueError(f"{name} must be a number of milliseconds, 0 or more, not {ms}.")
    return round(ms * MS)
