"""Chooses the clock that times short pieces of work."""

import time
from collections.abc import Callable

_COARSEST_TICK_NS = 50_000  # a frame takes about ten times this
_TRIES = 3


def cpu_or_wall_clock(cpu_ns: Callable[[], int]) -> Callable[[], int]:
    """`cpu_ns`, which leaves out the time that other programs take, if it ticks finely enough.

    Otherwise the wall clock, also in nanoseconds. Windows counts CPU time in ticks of 15.6 ms, though it
    reports a resolution of 100 ns, so the tick is measured.
    """
    is_fine = any(_next_tick_ns(cpu_ns) <= _COARSEST_TICK_NS for _ in range(_TRIES))
    return cpu_ns if is_fine else time.perf_counter_ns


def _next_tick_ns(cpu_ns: Callable[[], int]) -> int:
    before = cpu_ns()
    while (now := cpu_ns()) == before:
        pass
    return now - before
