"""Simulated switches by button name and in milliseconds: the base of `Panels` and `VirtualCabinet`."""

from collections.abc import Mapping

from cabinet.clock import MS, VirtualClock
from cabinet.panel import Button
from firmware_sim._arguments import check_amount
from firmware_sim._contacts import Contact
from firmware_sim._header import Fault, VirtualHeader


class NamedButtons:
    """`now_ms` and each `at_ms` count from the time on `clock` when this object is made."""

    def __init__(self, header: VirtualHeader, clock: VirtualClock, buttons: Mapping[int, Button]) -> None:
        self._header, self._clock = header, clock
        self._start_us = clock()
        self._pins = {str(button): pin for pin, button in buttons.items()}

    @property
    def now_ms(self) -> float:
        return (self._clock() - self._start_us) / MS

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
        self._header.tap(self._pin(button), self._when_us(at_ms), duration_us("hold_ms", hold_ms), contact)

    def spike(self, button: str, *, at_ms: float | None = None, width_ms: float = 0.1) -> None:
        """Pull the button's line low for a moment, as interference does."""
        self._header.spike(self._pin(button), self._when_us(at_ms), duration_us("width_ms", width_ms))

    def set_fault(self, button: str, fault: Fault | None, *, at_ms: float | None = None) -> None:
        """Short the button's wire, cut it, or have it chatter at 1 kHz. None repairs it."""
        self._header.set_fault(self._pin(button), fault, self._when_us(at_ms))

    def _pin(self, button: str) -> int:
        if not isinstance(button, str) or button not in self._pins:
            raise ValueError(f"There is no button {button!r}. The buttons are {', '.join(self._pins)}.")
        return self._pins[button]

    def _when_us(self, at_ms: float | None) -> int:
        at_us = self._clock() if at_ms is None else self._start_us + duration_us("at_ms", at_ms)
        if at_us < self._clock():
            raise ValueError(f"at_ms={at_ms} is in the past: the time is now {self.now_ms} ms.")
        return at_us


def duration_us(name: str, ms: float) -> int:
    """Check and convert the argument `name`."""
    check_amount(name, ms, "milliseconds")
    return round(ms * MS)
