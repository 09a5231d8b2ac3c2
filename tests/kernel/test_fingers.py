"""The rig's own timing. A press that is played wrongly would look like a fault in the backend."""

import mmap
from itertools import pairwise
from pathlib import Path

import pytest

from cabinet.clock import MS
from cabinet.inputs.edges import Edge

pytestmark = pytest.mark.kernel

HUGE_PAGE_BYTES = 2 << 20
SCAN_INTERVAL = Path("/sys/kernel/mm/transparent_hugepage/khugepaged/scan_sleep_millisecs")


@pytest.fixture
def memory_for_huge_pages():
    """Memory that the kernel would copy into huge pages, with its scan for such memory every 50 ms."""
    usual = SCAN_INTERVAL.read_text()
    with mmap.mmap(-1, 32 * HUGE_PAGE_BYTES, flags=mmap.MAP_PRIVATE) as memory:
        memory.madvise(mmap.MADV_NOHUGEPAGE)
        memory[::HUGE_PAGE_BYTES] = bytes(32)
        memory.madvise(mmap.MADV_HUGEPAGE)
        SCAN_INTERVAL.write_text("50")
        yield
        SCAN_INTERVAL.write_text(usual)


def test_no_gap_in_a_bounce_is_stretched_by_the_kernels_work_on_memory(fingers, memory_for_huge_pages):
    played = fingers.play([Edge(number * MS, 17, number % 2 == 0) for number in range(300)])

    assert max(later.t_us - earlier.t_us for earlier, later in pairwise(played)) < MS + 100
