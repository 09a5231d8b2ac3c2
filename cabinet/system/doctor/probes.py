"""The measurements that need more than reading a file: they start drivers, or run commands."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.inputs.backends import hardware_source
from cabinet.inputs.backends.chip import Chip, find_chip
from cabinet.inputs.edges import EdgeSource

_PROBE_SECONDS = 30
_SAMPLES, _SECONDS_BETWEEN_SAMPLES = 5, 0.05

# Each probe runs in a child process, because a broken driver can hang or crash whatever loads it.
_PROBE = """
try:
    {}
except Exception as error:
    raise SystemExit(str(error))
"""
_VIDEO = "from cabinet.view.render.screen import start_video; print(start_video('window'))"
_AUDIO = "import pygame; pygame.mixer.init(); print(pygame.mixer.get_init()[0], 'Hz')"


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
        raise CabinetError(last_line)
    return last_line


def video_driver(named: str | None) -> str:
    """The name of the video driver that SDL starts: `named`, or else SDL's own choice."""
    return _probe(_VIDEO, {"SDL_VIDEODRIVER": named} if named else {})


def sound_rate() -> str:
    return _probe(_AUDIO, {})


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
    video_driver: Callable[[str | None], str] = video_driver
    sound_rate: Callable[[], str] = sound_rate
    throttle_flags: Callable[[], int | None] = throttle_flags
    may_use: Callable[[Path], bool] = lambda path: os.access(path, os.R_OK | os.W_OK)
    free_bytes: Callable[[Path], int] = lambda path: shutil.disk_usage(path).free
