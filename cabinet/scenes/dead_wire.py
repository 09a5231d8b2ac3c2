"""Finds a broken wire, which makes no edges at all.

It takes two signs together. The button stays silent while its neighbors are pressed, and the player makes
half of a legal move that needs it. The first alone could be only a habit of theirs.
"""

from collections import Counter, defaultdict
from collections.abc import Collection

from cabinet.panel import HAND_KEYS, Button, Key

# How many presses of the rest of its panel, in play, make a button seem dead. A round takes about 40.
_PRESSES_IF_NEVER_USED = 60
_PRESSES_IF_USED_BEFORE = 200
_HALF_MOVES = 3


class DeadWireDetector:
    def __init__(self) -> None:
        self._ever_pressed: set[Button] = set()
        # For each button, since it was last pressed: its neighbors' presses, and the half moves that need it.
        self._neighbor_presses: defaultdict[Button, Counter[Key]] = defaultdict(Counter)
        self._half_moves: Counter[Button] = Counter()
        self._unpaired: dict[int | None, Key] = {}  # each seat's first press of a move, until its second

    def count_press(
        self, button: Button, in_use: Collection[Key], moves: Collection[tuple[Key, ...]]
    ) -> list[Button]:
        """Give the buttons that now seem dead.

        `in_use` is the keys that the game in progress needs, and `moves` the keys of each legal move.
        """
        self._ever_pressed.add(button)
        self._neighbor_presses[button].clear()
        self._half_moves[button] = 0
        others = [Button(button.seat, key) for key in in_use if key is not button.key]
        for other in others:
            self._neighbor_presses[other][button.key] += 1
        if in_use:
            self._count_half_moves(button, others, moves)
        return [other for other in others if self._seems_dead(other, len(in_use) - 1)]

    def _count_half_moves(
        self, button: Button, others: Collection[Button], moves: Collection[tuple[Key, ...]]
    ) -> None:
        """A move is a hand button and then a pile button, so one without the other is half a move."""
        seat, key = button
        hand_key = self._unpaired.pop(seat, None)
        if key in HAND_KEYS:
            self._unpaired[seat] = key
        elif hand_key is not None:
            if (hand_key, key) not in moves:  # someone who presses at random proves nothing
                for other in others:
                    self._half_moves[other] = max(self._half_moves[other] - 1, 0)
            return
        alone = hand_key if key in HAND_KEYS else key
        for partner in {other for move in moves if alone in move for other in move if other is not alone}:
            self._half_moves[Button(seat, partner)] += 1

    def _seems_dead(self, button: Button, neighbors: int) -> bool:
        """Nearly every neighbor must have been used, since a child may bang on only one or two buttons."""
        presses = self._neighbor_presses[button]
        if self._half_moves[button] < _HALF_MOVES:
            return False
        if button not in self._ever_pressed and len(presses) >= neighbors:
            return presses.total() >= _PRESSES_IF_NEVER_USED
        return len(presses) >= neighbors - 1 and presses.total() >= _PRESSES_IF_USED_BEFORE
