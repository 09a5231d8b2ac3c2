"""How a command's process ends: on a signal, when stdout fails, and for --version."""

import contextlib
import os
import signal
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import pytest

from cabinet.cli.main import run
from cabinet.system.console import Console
from tests.system.console.fake_context import make_context
from tests.waiting import until

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "fixtures"
PYTHON = [sys.executable, "-P", "-m"]
STOPPED = "Stopped by {} before the command had finished."

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs POSIX signals, /proc and /dev/full")
each_stop_signal = pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    if sys.platform == "linux":
        Path("samples").symlink_to(SAMPLES)


@contextlib.contextmanager
def started(command, on_hangup=signal.SIG_DFL):
    with subprocess.Popen(
        [*PYTHON, "cabinet.cli", *command.split()],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, on_hangup),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def stop(process, name):
    """Send a signal, and return the exit status and stderr. Nothing reads stdout meanwhile."""
    process.send_signal(getattr(signal, name))
    return process.wait(60), process.stderr.read()


def has_contents(name):
    return Path(name).exists() and Path(name).stat().st_size


def in_shell(command):
    done = subprocess.run(
        ["sh", "-c", f'"$@" {command}', "sh", *PYTHON], capture_output=True, text=True, timeout=120
    )
    return done.returncode, done.stdout, done.stderr


def write_long_trace():
    taps = "".join(f"#{100 * n + 10} 0!\n#{100 * n + 60} 1!\n" for n in range(5_000))
    head = "$timescale 1 ms $end $var wire 1 ! GPIO17 $end $enddefinitions $end #0 1!\n"
    Path("long.vcd").write_text(head + taps)


def test_version_is_the_projects(capsys):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert run(["--version"]) == 0
    assert capsys.readouterr() == (project["version"] + "\n", "")
    assert run(["--help"]) == 0
    assert "--version" in capsys.readouterr().out


@linux_only
@each_stop_signal
@pytest.mark.parametrize(
    ("command", "first_output"),
    [
        ("selfplay --players easy,easy --rounds 999999 --log log", "log"),
        ("demo --headless --seconds 99999 --size 400x240 --frames .", "frame-0001.png"),
    ],
)
def test_a_command_that_is_stopped_with_work_to_do_fails(command, first_output, name):
    with started(command) as process:
        until(lambda: has_contents(first_output), 60)
        assert stop(process, name) == (
            128 + getattr(signal, name),
            STOPPED.format(name) + "\n",
        )


@linux_only
def test_decode_fails_when_stopped_and_does_not_wait_for_a_stalled_reader():
    write_long_trace()
    with started("decode long.vcd") as process:
        process.stdout.readline()
        assert stop(process, "SIGTERM")[0] == 143


@linux_only
def test_a_stopped_bench_leaves_no_child_running():
    def command_line(pid):
        with contextlib.suppress(OSError):
            return Path(f"/proc/{pid}/cmdline").read_text()
        return ""

    with started("bench --full") as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        if not children.exists():
            pytest.skip("this kernel does not list a process's children")
        [child] = until(lambda: [p for p in children.read_text().split() if "memory" in command_line(p)], 120)
        assert stop(process, "SIGTERM")[0] == 143
    assert not command_line(child)


@linux_only
@each_stop_signal
def test_a_demo_with_no_end_stops_cleanly(name):
    with started("demo --size 400x240 --frames .") as process:
        until(lambda: has_contents("frame-0001.png"), 60)
        assert stop(process, name) == (0, "")


@linux_only
def test_monitor_stops_cleanly():
    with Console.on_pty(make_context()) as console, started(f"console {console.port} monitor") as process:
        process.stdout.readline()
        assert stop(process, "SIGTERM") == (0, "")


@linux_only
def test_repeated_signals_do_not_cut_the_cabinets_clean_stop_short():
    with started("sim --set screen.size=800x480 --record pins.vcd") as process:
        until(lambda: has_contents("pins.vcd"), 60)
        until(lambda: process.send_signal(signal.SIGHUP) or process.poll() is not None, 60)
        assert (process.returncode, process.stderr.read()) == (0, "")
    assert run(["decode", "pins.vcd"]) == 0


def run_script(body):
    """Run `body` as a command. In it, `terminate()` sends SIGTERM at that very place."""
    Path("script.py").write_text(
        "import contextlib, signal, weakref\n"
        "from cabinet.cli.main import run_and_exit\n"
        "def terminate(): signal.raise_signal(signal.SIGTERM)\n"
        f"def command(_arguments):\n{textwrap.indent(body, '    ')}\n"
        "run_and_exit(command)\n"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=60)
    return done.returncode, done.stderr.splitlines()


@linux_only
@pytest.mark.parametrize(
    "dropping", ["weakref.finalize(set(), terminate)", "with contextlib.suppress(BaseException): terminate()"]
)
def test_a_stop_that_a_finalizer_or_a_library_drops_still_stops_the_command(dropping):
    assert run_script(f"{dropping}\nsignal.pause()") == (143, [STOPPED.format("SIGTERM")])


@linux_only
def test_cleaning_up_after_a_stop_is_not_interrupted():
    body = (
        "try: terminate()\n"
        "finally:\n"
        "    try: raise OSError\n"
        "    except OSError: terminate()\n"
        "    signal.pause()  # until the stop is tried again\n"
        "    open('saved', 'w').close()"
    )
    assert run_script(body)[0] == 143
    assert Path("saved").exists()


@linux_only
def test_under_nohup_a_hangup_is_ignored():
    with started("selfplay --players easy,easy --rounds 999999 --log log", signal.SIG_IGN) as process:
        until(lambda: has_contents("log"), 60)
        process.send_signal(signal.SIGHUP)
        assert stop(process, "SIGTERM")[0] == 143


@linux_only
@pytest.mark.parametrize(
    "command",
    [
        *("cabinet.cli --version", "cabinet.cli scores --help", "hardware --help"),
        *("cabinet.cli scores --csv", "cabinet.cli config show", "cabinet.cli doctor"),
        "cabinet.cli selfplay --players expert,expert --rounds 1",
        "cabinet.cli decode long.vcd",
        "cabinet.cli replay samples/replays/speed-v1.replay --check",
        "cabinet.cli install --root pi --user ada",
    ],
)
def test_a_full_disk_under_stdout_is_one_line(command):
    write_long_trace()
    for name, text in {"boot/firmware/config.txt": "", "etc/passwd": "ada:x:1000:1000::/home/ada:\n"}.items():
        Path("pi", name).parent.mkdir(parents=True)
        Path("pi", name).write_text(text)
    message = "Cannot write the output: no space left on device. Send it somewhere else.\n"
    assert in_shell(f"{command} > /dev/full") == (1, "", message)


@linux_only
def test_the_console_command_does_not_blame_the_cable_for_a_full_disk():
    with Console.on_pty(make_context()) as console:
        status, _, error = in_shell(f"cabinet.cli console {console.port} status > /dev/full")
    assert (status, error.partition(":")[0]) == (1, "Cannot write the output")


@linux_only
@pytest.mark.parametrize("command", ["scores", "--help"])
def test_a_closed_stdout_is_one_line(command):
    message = "Cannot write the output: stdout is closed. Send it somewhere else.\n"
    assert in_shell(f"cabinet.cli {command} >&-") == (1, "", message)


@linux_only
def test_a_character_that_stdout_cannot_encode_is_one_line(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    Path("café.toml").touch()
    message = "Cannot write the output: ascii has no character '\\xe9'. Set PYTHONIOENCODING=utf-8.\n"
    assert in_shell("cabinet.cli config path --config café.toml") == (1, "", message)


@linux_only
@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_a_failed_stderr_changes_neither_the_status_nor_stdout(redirection):
    assert in_shell(f"cabinet.cli scores --nonsense {redirection}") == (2, "", "")


@linux_only
def test_a_reader_that_has_had_enough_gets_no_message():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PYTHON, "cabinet.cli", "scores"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows writes to a pipe in a code page")
def test_on_windows_a_pipe_gets_utf_8(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    output = subprocess.check_output([*PYTHON, "cabinet.cli", "config", "path", "--config", "游戏.toml"])
    assert "游戏.toml".encode() in output


def test_on_any_system_a_pipe_with_no_reader_gets_no_message():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run([*PYTHON, "cabinet.cli", "scores"], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")
