"""What the child processes share: the screen's size, their arguments, and how they report."""

import json
import os
import struct
import sys
import time
from pathlib import Path
from typing import NoReturn, cast

from cabinet.view.render.screen import Mode

SIZE = (1920, 1080)


def mode_and_renderer() -> tuple[Mode, str]:
    """The first two command-line arguments."""
    return cast(Mode, sys.argv[1]), sys.argv[2]


def resident_mb() -> float:
    """This process's resident memory, or 0 where it cannot be read, as on macOS."""
    if sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS is two 32-bit numbers and then eight sizes. The second is the working set.
        counters = ctypes.create_string_buffer(struct.calcsize("2I8N"))
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.psapi.GetProcessMemoryInfo(this_process, counters, len(counters))
        return int(struct.unpack("2I8N", counters.raw)[3]) / 1e6
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    except OSError:
        return 0


def report_and_exit(**figures: float) -> NoReturn:
    """Print the time, the memory in use and any other figures for the parent process to read."""
    print(json.dumps({"at": time.perf_counter(), "resident_mb": resident_mb(), **figures}), flush=True)
    sys.exit(0)
