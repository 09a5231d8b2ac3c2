"""Gets the memory for art from the system before the first frame, and keeps it.

Left to itself, the C library gives each large picture's memory back when it is freed. Getting it again costs
a page fault for every 4 kB, which can take far longer than drawing the picture does.
"""

import ctypes
import platform
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # mallopt's parameters
_LARGEST_C_INT = 2**31 - 1


def reserve_heap(size_bytes: int) -> None:
    """Only glibc can be told to keep memory, so elsewhere this does nothing."""
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_MMAP_MAX, 0)  # large blocks then come from the heap, as small ones do
    libc.mallopt(_M_TRIM_THRESHOLD, min(2 * size_bytes, _LARGEST_C_INT))  # and this much of it may lie unused
    with suppress(MemoryError):  # the game may yet fit in what there is
        bytearray(size_bytes)  # it is written to, and then freed
