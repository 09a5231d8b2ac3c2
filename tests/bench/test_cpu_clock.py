import sys
import time
from itertools import count

import pytest

from cabinet.bench import frames
from cabinet.bench.child_processes.common import resident_mb
from cabinet.bench.cpu_clock import cpu_or_wall_clock
from cabinet.bench.standard_cabinet import standard_cabinet

WINDOWS_TICK_NS = 15_625_000


def windows_clock():
    """Stands still for 1,000 readings at a time."""
    readings = count()
    return lambda: next(readings) // 1_000 * WINDOWS_TICK_NS


def test_a_fine_cpu_clock_is_kept_even_if_one_reading_is_held_up():
    cpu_ns = iter([0, 5_000_000, 5_000_300, 5_000_600]).__next__
    assert cpu_or_wall_clock(cpu_ns) is cpu_ns


def test_frames_are_timed_even_if_the_cpu_clock_ticks_slower_than_they_come(monkeypatch):
    monkeypatch.setattr(time, "thread_time_ns", windows_clock())
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with standard_cabinet("headless", "software", frames.busy_rounds) as (loop, clock):
        timings = frames.time_frames(loop, clock, frames=24, seconds=0)

    costs = {cost.name: cost.value for cost in frames.frame_costs(timings)}
    assert costs["frame_cpu"] > 0 and costs["plain_redraw_cpu"] > 0


@pytest.mark.skipif(sys.platform not in ("linux", "win32"), reason="memory is read on Linux and Windows")
def test_resident_memory_rises_by_what_is_filled():
    before_mb = resident_mb()
    filled = b"x" * 100_000_000
    assert resident_mb() - before_mb == pytest.approx(len(filled) / 1e6, rel=0.3)
