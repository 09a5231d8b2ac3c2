"""What each switch's edges say about its condition."""

from collections import deque
from dataclasses import dataclass, field
from statistics import median_low

from cabinet.clock import MS
from cabinet.panel import Button

WORN_BOUNCE_US = 3 * MS  # about twice the bounce of an ordinary switch
_RECENT_PRESSES = 16
_MIN_PRESSES_TO_JUDGE_WEAR = 5


@dataclass(frozen=True, slots=True)
class SwitchHealth:
    """A snapshot of one switch's state and statistics, as the switch test shows them."""

    pin: int
    button: Button | None
    down: bool = False
    presses: int = 0
    bounce_us: int = 0  # the median bounce time of the latest presses
    worst_bounce_us: int = 0
    spikes: int = 0  # closures that were rejected as noise
    stuck: bool = False
    chattering: bool = False
    worn: bool = False
    crosstalk: bool = False  # its lead picks up other leads' edges


@dataclass(slots=True)
class SwitchCounts:
    """One switch's running counts, in constant memory."""

    presses: int = 0
    spikes: int = 0
    worst_bounce_us: int = 0
    _recent_bounces_us: deque[int] = field(default_factory=lambda: deque(maxlen=_RECENT_PRESSES))

    def add_bounce(self, bounce_us: int) -> None:
        self._recent_bounces_us.append(bounce_us)
        self.worst_bounce_us = max(self.worst_bounce_us, bounce_us)

    @property
    def bounce_us(self) -> int:
        return median_low(self._recent_bounces_us) if self._recent_bounces_us else 0

    @property
    def worn(self) -> bool:
        return len(self._recent_bounces_us) >= _MIN_PRESSES_TO_JUDGE_WEAR and self.bounce_us >= WORN_BOUNCE_US
