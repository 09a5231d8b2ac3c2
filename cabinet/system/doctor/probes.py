"""The measurements that need more than reading a file: they start drivers, or run commands."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cabinet.errors import CabinetError
from cabinet.inputs.backends import hardware_source
from cabinet.inputs.backends.chip import Chip, find_chip
from cabinet.inputs.edges import EdgeSource
from cabinet.outputs.i2c import OpenBus, open_header_bus

_PROBE_SECONDS = 30
_SAMPLES, _SECONDS_BETWEEN_SAMPLES = 5, 0.05

# Each probe runs in a child process, because a broken driver can hang or crash whatever loads it.
_PROBE = """
try:
    {}
except Exception as error:
    raise SystemExit(str(error))
"""
_IN_CHILD = "from cabinet.system.doctor import drivers; import json; print(json.dumps(drivers.{}))"


def _probe(statement: str, environment: Mapping[str, str]) -> str:
    """Run a Python statement in a child process, and return the last line that it prints.

    Raises CabinetError, with the reason, if it fails.
    """
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", _PROBE.format(statement)],
            env={**os.environ, **environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_PROBE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise CabinetError(f"The driver did not answer in {_PROBE_SECONDS} seconds.") from None
    if child.returncode < 0:
        raise CabinetError("The driver crashed.")
    last_line = (child.stderr if child.returncode else child.stdout).strip().rpartition("\n")[2]
    if child.returncode:
        raise CabinetError(last_line or "The driver crashed.")  # Windows has no negative status for that
    return last_line


class DisplayReport(NamedTuple):
    driver: str
    mode: str | None = None  # the mode that the game would set, where it sets one
    is_slow: bool = False


class SoundReport(NamedTuple):
    output: str | None  # the one that opened
    problem: str | None = None


def try_display(driver: str | None, size: str = "auto") -> DisplayReport:
    """Start this video driver, or else SDL's own choice. `size` is the setting screen.size."""
    answer = _probe(_IN_CHILD.format(f"display({size!r})"), {"SDL_VIDEODRIVER": driver} if driver else {})
    return DisplayReport(*json.loads(answer))


def try_sound(wanted: str, has_desktop: bool) -> SoundReport:
    """Open the sound as the game would. `wanted` is the setting sound.output."""
    return SoundReport(*json.loads(_probe(_IN_CHILD.format(f"sound({wanted!r}, {has_desktop})"), {})))


def throttle_flags() -> int | None:
    """The firmware's record of low voltage and heat, or None if it cannot be asked."""
    try:
        reply = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, timeout=5, check=True)
        return int(reply.stdout.removeprefix(b"throttled="), 16)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


def stuck_pins(source: EdgeSource, pins: Collection[int]) -> set[int]:
    """The pins that are closed in every one of several samples."""
    held = set(pins)
    with closing(source):
        source.open(pins)
        for _ in range(_SAMPLES):
            held &= {pin for pin, closed in source.levels().items() if closed}
            if held:
                time.sleep(_SECONDS_BETWEEN_SAMPLES)
                source.drain()
    return held


@dataclass(frozen=True, slots=True)
class Probes:
    """The real measurements. Tests replace them with those of a made-up Pi."""

    find_chip: Callable[[Collection[int]], Chip] = find_chip
    source: Callable[..., EdgeSource] = hardware_source
    display: Callable[[str | None, str], DisplayReport] = try_display
    sound: Callable[[str, bool], SoundReport] = try_sound
    throttle_flags: Callable[[], int | None] = throttle_flags
    may_use: Callable[[Path], bool] = lambda path: os.access(path, os.R_OK | os.W_OK)
    free_bytes: Callable[[Path], int] = lambda path: shutil.disk_usage(path).free
    lamp_bus: OpenBus = open_header_bus
