"""The limit of three flashes a second, which holds for each lamp whatever is asked of it."""

from collections import deque
from collections.abc import Sequence

from cabinet.clock import MS

_MOST_FLASHES = 3
_WINDOW_US = 1100 * MS  # a second, and room for a write that is late


class FlashLimit:
    """A flash is a rise and a fall, of any size or speed.

    A lamp may always fall, so it never stays lit for something that is over. It may begin to rise only if
    that rise and its fall both fit within the limit. Until then it waits.
    """

    def __init__(self, lamps: int) -> None:
        self.levels: tuple[float, ...] = (0.0,) * lamps
        self._rising = [False] * lamps
        # For each lamp, when its latest rises and falls ended, or for the current one when it last moved.
        self._ends_us: list[deque[int]] = [deque(maxlen=2 * _MOST_FLASHES - 1) for _ in range(lamps)]

    def allow(self, wanted: Sequence[float], now_us: int) -> tuple[float, ...]:
        """The levels to show now. Keep calling it, so that a lamp that had to wait can catch up."""
        if wanted != self.levels:
            self.levels = tuple(self._allow_one(lamp, level, now_us) for lamp, level in enumerate(wanted))
        return self.levels

    def _allow_one(self, lamp: int, wanted: float, now_us: int) -> float:
        level, ends_us = self.levels[lamp], self._ends_us[lamp]
        if wanted == level:
            return level
        rising = wanted > level
        if rising == self._rising[lamp]:
            ends_us[-1] = now_us
        elif rising and len(ends_us) == ends_us.maxlen and now_us - ends_us[0] < _WINDOW_US:
            return level
        else:
            self._rising[lamp] = rising
            ends_us.append(now_us)
        return wanted
