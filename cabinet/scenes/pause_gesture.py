"""Pausing from a panel with no start button: hold the two outer hand buttons, and no other, for a second.

Play never does that. It taps one hand button at a time, and a resting hand holds the middle ones too.
"""

from cabinet.clock import SECOND
from cabinet.panel import HAND_KEYS, PANEL_KEYS, Button, Change, Key, Signal
from cabinet.scenes.machine import Machine

HOLD_US = 1 * SECOND


def pause_keys(machine: Machine, seat: int) -> tuple[Key, ...]:
    """The two keys to hold. If one is dead, its neighbor stands in."""
    working = machine.working_keys(seat)
    hand = [key for key in working if key in HAND_KEYS]
    keys = hand if len(hand) > 1 else working
    return (keys[0], keys[-1]) if len(keys) > 1 else ()


class PauseGesture:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.completes_us: dict[int, int] = {}  # for each seat that is holding the two buttons

    def feed(self, signal: Signal) -> None:
        if signal.button is None or (seat := signal.button.seat) is None:
            return
        down = tuple(key for key in PANEL_KEYS if Button(seat, key) in self._machine.down)
        if signal.change is Change.PRESS and down == pause_keys(self._machine, seat):
            self.completes_us[seat] = signal.t_us + HOLD_US
        else:
            self.completes_us.pop(seat, None)
