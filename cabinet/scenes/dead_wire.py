"""Finds a broken wire. It makes no edges at all, so the only sign is that its neighbors are being pressed."""

from collections import Counter, defaultdict
from collections.abc import Collection

from cabinet.panel import Button, Key

# How many presses of the rest of its panel, in play, make a button seem dead. A round takes about 40.
_PRESSES_IF_NEVER_USED = 60
_PRESSES_IF_USED_BEFORE = 200


class DeadWireDetector:
    def __init__(self) -> None:
        self._ever_pressed: set[Button] = set()
        # For each button, the presses of its neighbors since it was last pressed itself.
        self._neighbor_presses: defaultdict[Button, Counter[Key]] = defaultdict(Counter)

    def count_press(self, button: Button, in_use: Collection[Key]) -> list[Button]:
        """Give the buttons that now seem dead. `in_use` is the keys that the game in progress needs."""
        self._ever_pressed.add(button)
        self._neighbor_presses[button].clear()
        others = [Button(button.seat, key) for key in in_use if key is not button.key]
        for other in others:
            self._neighbor_presses[other][button.key] += 1
        return [other for other in others if self._seems_dead(other, len(in_use) - 1)]

    def _seems_dead(self, button: Button, neighbors: int) -> bool:
        """Nearly every neighbor must have been used, since a child may bang on only one or two buttons."""
        presses = self._neighbor_presses[button]
        if button not in self._ever_pressed and len(presses) >= neighbors:
            return presses.total() >= _PRESSES_IF_NEVER_USED
        return len(presses) >= neighbors - 1 and presses.total() >= _PRESSES_IF_USED_BEFORE
