"""Time, in whole microseconds. The rules and the scenes never read a clock: they are given times."""

import time
from collections.abc import Callable
from dataclasses import dataclass

MS = 1_000
SECOND = 1_000_000

Clock = Callable[[], int]


def monotonic_us() -> int:
    """Now, on the clock that the kernel uses to timestamp edges. Setting the date does not move it."""
    return time.perf_counter_ns() // 1_000  # CLOCK_MONOTONIC on Linux, and fine-grained on Windows too


@dataclass(slots=True)
class VirtualClock:
    """A clock that moves only when told to."""

    now_us: int = 0

    def __call__(self) -> int:
        return self.now_us
