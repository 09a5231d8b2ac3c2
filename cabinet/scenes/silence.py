"""A broken wire makes no edges at all, so it can only be told by its neighbors being pressed."""

from collections import Counter
from collections.abc import Collection

from cabinet.panel import Button, Key

# Presses of the rest of its panel, in play. A round takes about 40.
_NEVER_HEARD = 60
_GONE_QUIET = 200


class Silence:
    def __init__(self) -> None:
        self._heard: set[Button] = set()
        self._missed: Counter[Button] = Counter()

    def hear(self, button: Button, in_use: Collection[Key]) -> list[Button]:
        """Count a press, given the keys that the game in progress needs. Gives those now thought dead."""
        self._heard.add(button)
        others = [Button(button.seat, key) for key in in_use if key is not button.key]
        self._missed[button] = 0
        self._missed.update(others)
        return [b for b in others if self._missed[b] == (_GONE_QUIET if b in self._heard else _NEVER_HEARD)]
