"""Turns keys and gamepad buttons into presses of the cabinet's buttons."""

from collections.abc import Callable, Hashable, Mapping

from cabinet.clock import Clock
from cabinet.inputs.reader import Reading
from cabinet.panel import PANEL_KEYS, SEAT_CAPS, Button, Change, Key, Signal
from cabinet.view.devices import keyboard
from cabinet.view.devices.window_events import FocusLost, KeyMoved, PadGone, PadMoved, WindowEvent

_PAD_KEYS: dict[int | str, Key] = {**dict(enumerate(PANEL_KEYS)), "left": Key.LEFT, "right": Key.RIGHT}
# Key events arrive in order but without times. Spacing them out keeps two from counting as a dead heat.
_MIN_GAP_US = 300

# Closes or opens a button's simulated switch at a given time. Returns False if the button has none.
Contacts = Callable[[Button, bool, int], bool]


class Controls:
    """Tracks which buttons are held. A button is down while any key, gamepad or mouse holds it.

    In the simulator, holding a button closes its simulated switch. A button without one makes its signals
    directly, timed by when they were noticed, and `merge` sorts those in among the signals from the pins.
    """

    def __init__(self, clock: Clock, contacts: Contacts | None = None) -> None:
        self.first_pad_seat = 0
        self.keys: Mapping[int, Button] = keyboard.BUTTONS  # by scancode; any other key does nothing
        self._clock, self._contacts = clock, contacts
        self._held: dict[Hashable, Button] = {}
        self._signals: list[Signal] = []
        self._last_us = 0

    def handle(self, event: WindowEvent) -> None:
        match event:
            case KeyMoved(scancode, down) if scancode in self.keys:
                self.hold(scancode, self.keys[scancode] if down else None)
            case PadMoved(pad, control, down) if control in _PAD_KEYS:
                seat = self.first_pad_seat + pad
                button = Button(seat, _PAD_KEYS[control]) if down and seat < len(SEAT_CAPS) else None
                self.hold((pad, control), button)
            case PadGone(pad):
                for control in _PAD_KEYS:
                    self.hold((pad, control), None)
            case FocusLost():
                for holder in list(self._held):
                    self.hold(holder, None)

    def hold(self, holder: Hashable, button: Button | None) -> None:
        """Record that `holder` (a key, a gamepad's button or the mouse) now holds `button`, or nothing."""
        before = set(self._held.values())
        if button is None:
            self._held.pop(holder, None)
        else:
            self._held[holder] = button
        after = set(self._held.values())
        for moved in (*(before - after), *(after - before)):
            t_us = self._last_us = max(self._clock(), self._last_us + _MIN_GAP_US)
            if not (self._contacts and self._contacts(moved, moved in after, t_us)):
                self._signals.append(Signal(t_us, Change.PRESS if moved in after else Change.RELEASE, moved))

    def merge(self, reading: Reading) -> list[Signal]:
        """The pins' signals and ours, in time order. Ours are held back until `reading` reaches their
        time.
        """
        merged = list(reading.signals)
        while self._signals and self._signals[0].t_us <= reading.known_us:
            ours = self._signals.pop(0)
            merged.insert(
                next((at for at, other in enumerate(merged) if other.t_us > ours.t_us), len(merged)), ours
            )
        return merged
