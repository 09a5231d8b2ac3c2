"""Start-up time and memory, each in a fresh process, beside a bare window on the same renderer."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence

from cabinet.bench.measurement import Measurement
from cabinet.errors import CabinetError

_STARTS = 4
_ONE_LOOP_HOURS = 0.2  # every preset and variant comes round once


def start(probe: Sequence[str]) -> list[Measurement]:
    """`probe` is the arguments that make Python run the probe, but for the last, which names its job."""
    # The best of several, so that the files are cached and compiled, as they are on a cabinet.
    pairs = [(_run(probe, "bare"), _run(probe, "start")) for _ in range(_STARTS)]
    bare_s, ours_s = (min(run["seconds"] for run in runs) for runs in zip(*pairs, strict=True))
    return [
        Measurement("start_ratio", ours_s / bare_s, "× bare start", 3),
        Measurement("start", ours_s * 1000, "ms"),
    ]


def memory(probe: Sequence[str], full: bool) -> list[Measurement]:
    """Nothing, on a system that does not say what is resident."""
    bare_mb = _run(probe, "bare")["resident_mb"]
    if not bare_mb:
        return []
    run = _run(probe, str(24 if full else _ONE_LOOP_HOURS))
    growth = [Measurement("memory_growth_24h", run["growth_percent"], "%", 2)] if full else []
    return [Measurement("memory_above_bare", run["most_mb"] - bare_mb, "MB", 80), *growth]


def _run(probe: Sequence[str], job: str) -> dict[str, float]:
    began = time.perf_counter()
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    done = subprocess.run(
        [sys.executable, *probe, job], capture_output=True, text=True, check=False, env=environment
    )
    try:
        report: dict[str, float] = json.loads(done.stdout)
    except ValueError:
        raise CabinetError(f"The benchmark's window failed: {done.stderr.strip()[-400:]}") from None
    return report | {"seconds": report["at"] - began}
