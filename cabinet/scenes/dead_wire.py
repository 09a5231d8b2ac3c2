"""A broken wire makes no edges at all, so it can only be told by its neighbors being pressed."""

from collections import Counter, defaultdict
from collections.abc import Collection

from cabinet.panel import Button, Key

# Presses of the rest of its panel, in play. A round takes about 40.
_NEVER_HEARD = 60
_GONE_QUIET = 200


class DeadWireDetector:
    def __init__(self) -> None:
        self._heard: set[Button] = set()
        self._since: defaultdict[Button, Counter[Key]] = defaultdict(Counter)  # its neighbors' presses

    def hear(self, button: Button, in_use: Collection[Key]) -> list[Button]:
        """Count a press, given the keys that the game in progress needs. Gives those that seem dead."""
        self._heard.add(button)
        self._since[button].clear()
        others = [Button(button.seat, key) for key in in_use if key is not button.key]
        for other in others:
            self._since[other][button.key] += 1
        return [other for other in others if self._seems_dead(other, len(in_use) - 1)]

    def _seems_dead(self, button: Button, neighbors: int) -> bool:
        """A child who bangs on one or two buttons has not shown that the rest are broken."""
        since = self._since[button]
        if button not in self._heard and len(since) >= neighbors:
            return since.total() >= _NEVER_HEARD
        return len(since) >= neighbors - 1 and since.total() >= _GONE_QUIET
