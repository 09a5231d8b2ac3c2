"""Connects the simulator's keys and clicks to the switches of a virtual header."""

from collections.abc import Mapping

from cabinet.panel import Button
from firmware_sim._header import VirtualHeader


class SimulatedWiring:
    """Which simulated switch is on which pin. Like real wires, it ignores later changes to the pin map."""

    def __init__(self, header: VirtualHeader, buttons: Mapping[int, Button]) -> None:
        self._header = header
        self._pins = {button: pin for pin, button in buttons.items()}

    def set_button(self, button: Button, down: bool, at_us: int) -> bool:
        """Press or release a button's switch. False if it has none."""
        if button in self._pins:
            (self._header.press if down else self._header.release)(self._pins[button], at_us)
        return button in self._pins
