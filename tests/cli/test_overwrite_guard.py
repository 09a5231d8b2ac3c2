"""No option that names a file to write destroys an input or a recording."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet.cli.main import run
from cabinet.loop import Loop
from cabinet.storage.paths import config_path

SAMPLES = Path(__file__).parents[1] / "fixtures"
TRACE = (SAMPLES / "traces" / "race-v1.vcd").read_bytes()
SELFPLAY = "selfplay --players expert,expert --rounds 1 --log"
RECORDERS = ["sim --record", "play --backend sim --record"]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")


@pytest.fixture(autouse=True)
def _in_a_folder_of_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(Loop, "run", Loop.run_frame)  # a window opens, draws once, and closes
    Path("data/replays").mkdir(parents=True)
    Path("c.toml").write_text("screen.size = '800x480'\n")
    Path("link.toml").symlink_to("c.toml")
    os.link("c.toml", "hard.toml")
    shutil.copy(SAMPLES / "records" / "version-1.sqlite3", "data/records.sqlite3")
    shutil.copy(SAMPLES / "replays" / "speed-v1.replay", "data/replays/round-000001.replay")


def call(command, target):
    return run([*command.split(), str(target), "--config", "c.toml", "--data-dir", "data"])


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", [SELFPLAY, *RECORDERS])
@pytest.mark.parametrize(
    "target",
    [
        *("c.toml", "data/../c.toml", "link.toml", "hard.toml"),
        *("data/records.sqlite3", "data/records.sqlite3-wal", "data/replays/round-000001.replay"),
    ],
)
def test_the_settings_records_and_replays_are_refused(capsys, command, target):
    before = contents()
    assert call(command, target) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert f"{command.split()[-1]} would overwrite" in err
    assert contents() == before


def test_the_default_settings_are_refused_even_while_others_are_in_use():
    assert run(["config", "set", "sound.volume=5"]) == 0
    assert call(SELFPLAY, config_path(None)) == 2
    assert "volume = 5" in config_path(None).read_text()


@pytest.mark.parametrize("command", RECORDERS)
def test_recording_again_keeps_every_earlier_trace(capsys, command):
    Path("data/pins.vcd").write_bytes(TRACE)
    assert call(command, "data/pins.vcd") == 0
    assert "The earlier data/pins.vcd is now pins.vcd.1." in capsys.readouterr().err
    second = Path("data/pins.vcd").read_bytes()
    assert call(command, "data/pins.vcd") == 0
    assert [Path(f"data/pins.vcd.{number}").read_bytes() for number in (1, 2)] == [TRACE, second]
    assert second != TRACE
    assert run(["decode", "data/pins.vcd"]) == 0


def test_a_command_that_fails_before_recording_leaves_the_trace_where_it_was(capsys):
    Path("pins.vcd").write_bytes(TRACE)
    before = contents()
    assert call("sim --set no.such=1 --record", "pins.vcd") == 2
    assert contents() == before
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_a_log_replaces_an_earlier_log_but_not_a_trace(capsys):
    Path("trace.vcd").write_bytes(TRACE)
    Path("out").symlink_to("trace.vcd")
    for _ in range(3):
        assert call(SELFPLAY, "out") == 0
    assert [path.read_bytes() for path in Path().glob("*.[0-9]")] == [TRACE]
    assert Path("out").is_symlink()
    assert [json.loads(line)["event"] for line in Path("out").read_text().splitlines()].count("end") == 1
    assert capsys.readouterr().err == "The earlier out is now trace.vcd.1.\n"


def test_a_log_on_stdout_adds_to_the_file_that_stdout_is_appended_to():
    Path("all.txt").write_text("earlier\n")
    with Path("all.txt").open("a") as stdout:
        command = [sys.executable, "-m", "cabinet.cli", *SELFPLAY.split(), "/dev/stdout"]
        subprocess.run(command, stdout=stdout, check=True, timeout=120)
    assert Path("all.txt").read_text().startswith('earlier\n{"event": "deal"')
