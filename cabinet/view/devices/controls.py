"""Keys and gamepads as fingers on the buttons."""

from collections.abc import Callable, Hashable

from cabinet.clock import Clock
from cabinet.inputs.reader import Reading
from cabinet.panel import PANEL_KEYS, SEAT_CAPS, Button, Change, Key, Signal
from cabinet.view.devices import keyboard
from cabinet.view.devices.window_events import FocusLost, KeyMoved, PadGone, PadMoved, WindowEvent

_PAD_KEYS: dict[int | str, Key] = {**dict(enumerate(PANEL_KEYS)), "left": Key.LEFT, "right": Key.RIGHT}
# The system gives keys in order but with no times. This keeps two of them out of a dead heat.
_APART_US = 300

Contacts = Callable[[Button, bool, int], bool]  # works a simulated switch at a time; False if there is none


class Controls:
    """A button is down while any key, pad or mouse holds it.

    In the simulator that closes a modeled contact. A button that has none sends its signals directly,
    timed by when they were noticed, and `merge` fits them in among those from the pins.
    """

    def __init__(self, clock: Clock, contacts: Contacts | None = None) -> None:
        self.first_pad_seat = 0
        self._clock, self._contacts = clock, contacts
        self._held: dict[Hashable, Button] = {}
        self._signals: list[Signal] = []
        self._last_us = 0

    def handle(self, event: WindowEvent) -> None:
        match event:
            case KeyMoved(scancode, down) if scancode in keyboard.BUTTONS:
                self.hold(scancode, keyboard.BUTTONS[scancode] if down else None)
            case PadMoved(pad, control, down) if control in _PAD_KEYS:
                seat = self.first_pad_seat + pad
                button = Button(seat, _PAD_KEYS[control]) if down and seat < len(SEAT_CAPS) else None
                self.hold((pad, control), button)
            case PadGone(pad):
                for control in _PAD_KEYS:
                    self.hold((pad, control), None)
            case FocusLost():
                for finger in list(self._held):
                    self.hold(finger, None)

    def hold(self, finger: Hashable, button: Button | None) -> None:
        """Put a finger on a button, or with None lift it."""
        before = set(self._held.values())
        if button is None:
            self._held.pop(finger, None)
        else:
            self._held[finger] = button
        after = set(self._held.values())
        for moved in (*(before - after), *(after - before)):
            t_us = self._last_us = max(self._clock(), self._last_us + _APART_US)
            if not (self._contacts and self._contacts(moved, moved in after, t_us)):
                self._signals.append(Signal(t_us, Change.PRESS if moved in after else Change.RELEASE, moved))

    def merge(self, reading: Reading) -> list[Signal]:
        """The signals from the pins, with ours among them. Ours wait until the pins are known that far."""
        merged = list(reading.signals)
        while self._signals and self._signals[0].t_us <= reading.known_us:
            ours = self._signals.pop(0)
            merged.insert(
                next((at for at, other in enumerate(merged) if other.t_us > ours.t_us), len(merged)), ours
            )
        return merged
