"""Runs the commands as a user's script does: each in its own process, seen only through its output.

The tests in this folder hold what docs/architecture.md lists as public in release 1.0.0. They must pass
when this folder is copied into a checkout of that release, so they may only gain checks, never lose them.
Later releases may add fields, so each test asks for "at least these".
"""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "fixtures"
SPEED_CABINET = [sys.executable, "-P", "-m", "cabinet.cli"]  # what ./run starts
HARDWARE = [sys.executable, "-P", "-m", "hardware"]  # what ./run hardware starts
TIMEOUT_S = 300


def environment():
    """This checkout's code, on SDL's dummy screen and outside systemd."""
    inherited = {name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"}
    return inherited | {"PYTHONPATH": str(ROOT), "SDL_VIDEODRIVER": "dummy"}


def run(*arguments, status=0, program=SPEED_CABINET, stdin=""):
    """Run a command, check its exit status, and return its stdout."""
    done = subprocess.run(
        [*program, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        env=environment(),
        timeout=TIMEOUT_S,
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout


def common_options(folder):
    """The three options that every command takes, naming copies of the stored samples in `folder`."""
    config, data = folder / "cabinet.toml", folder / "data"
    data.mkdir()
    shutil.copy(SAMPLES / "settings" / "version-1.toml", config)
    shutil.copy(SAMPLES / "records" / "version-1.sqlite3", data / "records.sqlite3")
    return ["--config", config, "--data-dir", data, "--set", "sound.attract=true"]


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def assert_includes(actual, expected, where="the output"):
    """Check that `actual` has all of `expected`, and perhaps more fields. A type matches any such value."""
    if isinstance(expected, dict):
        for name, value in expected.items():
            assert name in actual, f"{where} has no {name}"
            assert_includes(actual[name], value, f"{where}[{name!r}]")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), f"{where} is {actual!r}"
        for index, value in enumerate(expected):
            assert_includes(actual[index], value, f"{where}[{index}]")
    elif isinstance(expected, type | type(int | None)):
        assert isinstance(actual, expected), f"{where} is {actual!r}"
    else:
        assert actual == expected, f"{where} is {actual!r}, not {expected!r}"
