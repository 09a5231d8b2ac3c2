"""What the child processes share: the screen's size, their arguments, and how they report."""

import json
import os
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
    """This process's resident memory, or 0 on a system without /proc."""
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    except OSError:
        return 0


def report_and_exit(**figures: float) -> NoReturn:
    """Print the time, the memory in use and any other figures for the parent process to read."""
    print(json.dumps({"at": time.perf_counter(), "resident_mb": resident_mb(), **figures}))
    sys.exit(0)
