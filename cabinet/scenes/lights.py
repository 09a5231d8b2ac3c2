"""Which buttons are lit. A scene says this once, for the buttons on the screen and for real lamps alike."""

from collections.abc import Iterable
from typing import NamedTuple

from cabinet.panel import Button, Key


class Lights(NamedTuple):
    """The three reasons for a button to be lit. The screen draws each in its own way."""

    active: frozenset[Button] = frozenset()  # held down, or its card is picked: drawn glowing
    usable: frozenset[Button] = frozenset()  # it does something in this menu now: drawn at full strength
    wanted: frozenset[Button] = frozenset()  # the one to press next: drawn with a beating ring

    def brightness(self, button: Button) -> float:
        """How bright this button's lamp is, from 0 to 1."""
        return float(any(button in buttons for buttons in self))


def keys_of(buttons: Iterable[Button], seat: int) -> frozenset[Key]:
    """The keys of those buttons that are on this seat's panel."""
    return frozenset(button.key for button in buttons if button.seat == seat)
