"""Scripts the switch filter: press buttons by name, and get the events that the game would get."""

from dataclasses import dataclass

from cabinet.clock import VirtualClock
from cabinet.inputs.filter import Decision, SwitchFilter
from cabinet.settings import Settings
from firmware_sim._contacts import TYPICAL, Contact
from firmware_sim._header import VirtualHeader
from firmware_sim._named_buttons import NamedButtons, duration_us


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """What the game is told. The fields are those of a line of `speed-cabinet decode`."""

    t_us: int  # when it happened: for a press, its first edge
    at_us: int  # when the game gets it
    pin: int
    button: str
    event: str  # "press", "release", "stuck", "chattering" or "recovered"; more may be added


def event_of(decision: Decision) -> Event:
    change, button, pin = decision.signal.change, decision.signal.button, decision.signal.pin
    assert pin is not None  # only a gamepad's or a CPU's signal has none
    return Event(
        t_us=decision.dated_us, at_us=decision.at_us, pin=pin, button=str(button), event=change.value
    )


class Panels(NamedButtons):
    """Both players' panels, wired to the default pins, behind the cabinet's real switch filter.

    Buttons are named "p1.hand1" to "p1.hand5", "p1.left", "p1.right", the same for "p2", and "start", "coin"
    and "service". Time starts at 0 and moves only in `advance`. Each `at_ms` is a time on that clock, and
    defaults to now. The same `seed` and calls give the same bounces.
    """

    def __init__(self, *, seed: int = 0, contact: Contact = TYPICAL) -> None:
        settings = Settings()
        buttons = settings.pins.buttons()
        clock = VirtualClock()
        super().__init__(VirtualHeader(clock, seed, contact), clock, buttons)
        self._header.open(buttons)
        self._filter = SwitchFilter(buttons, settings.input, self._header.levels(), start_us=0)

    def advance(self, ms: float) -> list[Event]:
        """Let time pass, and give what the game got meanwhile, in the order in which it got it."""
        self._clock.now_us += duration_us("ms", ms)
        drained = self._header.drain()
        for edge in drained.edges:
            self._filter.feed(edge)
        return [event_of(decision) for decision in self._filter.advance(drained.complete_us)]
