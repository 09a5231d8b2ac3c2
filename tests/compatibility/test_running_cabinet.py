"""The commands of release 1.0.0 that run until they are stopped, and the serial console of each."""

import contextlib
import importlib
import itertools
import json
import os
import pkgutil
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.compatibility.programs import (
    SAMPLES,
    TIMEOUT_S,
    assert_includes,
    csv_rows,
    environment,
    json_lines,
    run,
)
from tests.waiting import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs ptys and POSIX signals")

# Every value of `scene` in the console's `status`.
SCENES = {
    *("Title", "Notices", "Demo", "HowToPlay", "Records", "Champion"),
    *("Setup", "HouseRules", "LessonScene", "Briefing", "Round", "Scoreboard", "Initials", "Results"),
    *("Menu", "Message", "Confirm", "Keypad", "SwitchTest", "TestPicture", "AuditPage", "Offer", "Wizard"),
}
SMALL_SCREEN = ["--set", "screen.size=800x480"]
PATIENCE_S = 60


class RunningCabinet:
    """A cabinet in another process, with its keyboard, its clock and its console in JSON mode."""

    def __init__(self, process):
        self.process = process
        self.port = None  # a file descriptor
        self.events = []  # from `monitor`
        self._received = b""

    def connect(self, port):
        self.port = port
        os.write(port, b"\x03json on\r")
        while not (line := self.read_line()).startswith(b"{"):
            pass
        assert json.loads(line) == {"command": "json", "ok": True, "result": {"version": 1}}

    def read_line(self):
        while b"\r\n" not in self._received:
            assert select.select([self.port], [], [], PATIENCE_S)[0], "the console does not answer"
            self._received += os.read(self.port, 65536)
        line, _, self._received = self._received.partition(b"\r\n")
        return line

    def reply(self, line):
        os.write(self.port, f"{line}\r".encode())
        while "event" in (message := json.loads(self.read_line())):
            self.events.append(message)
        return message

    def ask(self, line):
        reply = self.reply(line)
        assert_includes(reply, {"command": line.split()[0], "ok": True})
        return reply["result"]

    def next_event(self):
        return json.loads(self.read_line())

    def _control(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()
        self.process.stdout.readline()

    def tap(self, key):
        self._control(f"key {key}")

    def skip(self, seconds):
        """Move the clock, and wait until the game has caught up with it."""
        before = self.ask("status")["uptime_s"]
        self._control(f"skip {seconds}")
        until(lambda: self.ask("status")["uptime_s"] >= before + seconds, PATIENCE_S)

    def wait_for(self, scene, meanwhile=lambda: None):
        until(lambda: self.ask("status")["scene"] == scene or meanwhile(), PATIENCE_S)

    def press_for(self, scene, key):
        """Tap a key, late enough not to be taken for the end of the last press, and wait for its scene."""
        self.skip(1)
        self.tap(key)
        self.wait_for(scene)

    def exit_status(self):
        return self.process.wait(TIMEOUT_S)


@contextlib.contextmanager
def started(*arguments):
    command = [sys.executable, "-P", Path(__file__).with_name("remote_control.py"), *arguments]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment(), text=True, **pipes) as process:
        try:
            yield RunningCabinet(process)
        finally:
            process.kill()


@contextlib.contextmanager
def with_console(*arguments):
    """A cabinet whose `console.port` is one end of a new pty."""
    ours, theirs = os.openpty()
    try:
        with started(*arguments, *SMALL_SCREEN, "--set", f"console.port={os.ttyname(theirs)}") as cabinet:
            assert select.select([ours], [], [], PATIENCE_S)[0], "the console does not greet"
            cabinet.connect(ours)
            yield cabinet
    finally:
        os.close(ours)
        os.close(theirs)


def test_each_console_command_answers_with_its_fields(common, tmp_path):
    with with_console("play", "--backend", "sim", *common) as cabinet:
        names = "help status monitor health races get set export wizard json"
        assert {usage.split()[0] for usage in cabinet.ask("help")} >= set(names.split())
        assert_includes(
            cabinet.ask("status"),
            {"scene": str, "uptime_s": int, "backend": "sim", "renderer": str, "credits": 1}
            | {"failures": 0, "notices": list},
        )
        assert cabinet.ask("get sound.volume") == {"sound.volume": 40}
        assert_includes(cabinet.ask("get sound"), {"sound.volume": 40, "sound.attract": True})
        assert_includes(cabinet.ask("get"), {"rules.jokers": True, "pins.p1_piles": [24, 23]})
        assert cabinet.ask("set sound.volume=55") == {"sound.volume": 55}
        assert "volume = 55" in (tmp_path / "cabinet.toml").read_text(encoding="utf-8")
        assert_includes(cabinet.reply("set console.baud=300"), {"command": "set", "ok": False, "error": str})
        assert_includes(cabinet.reply("stats"), {"command": "stats", "ok": False, "error": str})

        exported = json.loads((SAMPLES / "records" / "version-1.json").read_text())
        assert_includes(cabinet.ask("export"), exported)
        assert_includes(cabinet.ask("export json"), exported)
        assert exported["records"][0]["initials"] in {
            row["initials"] for row in csv_rows(cabinet.ask("export csv"))
        }

        cabinet.ask("monitor")
        cabinet.tap("Q")
        for event in ("press", "release"):
            expected = {"event": event, "t_us": int, "pin": 17, "button": "p1.hand1"}
            assert_includes(cabinet.next_event(), expected)
        switches = {switch["button"]: switch for switch in cabinet.ask("health")}
        counts = {"bounce_us": int, "worst_us": int, "spikes": int}
        assert_includes(
            switches["p1.hand1"], {"pin": 17, "down": False, "presses": 1, "state": "good"} | counts
        )
        assert switches["p1.hand2"]["state"] == "unused"

        cabinet.ask("wizard")
        cabinet.wait_for("Wizard")
        os.write(cabinet.port, b"json off\r")
        assert not cabinet.read_line().startswith(b"{")
        cabinet.process.send_signal(signal.SIGTERM)
        assert cabinet.exit_status() == 0


def test_status_names_the_scenes_of_attract_mode(common):
    with with_console("play", "--backend", "sim", *common) as cabinet:
        for scene in ("Demo", "HowToPlay", "Records", "Title"):
            cabinet.wait_for(scene, meanwhile=lambda: cabinet.skip(3))


def test_races_lists_a_race_between_two_people():
    """Two people try each pair of cards on each pile, in a long match, until both cards fit."""
    changes = (
        "screen.layout=upright",
        "match.format=first_to",
        "match.target=9",
    )
    settings = [f"--set={change}" for change in changes]
    attempts = itertools.cycle(itertools.product("QWERT", [*"UIOP", "LEFTBRACKET"], ("C+LEFT", "V+RIGHT")))

    def both_go_for_one_pile():
        cabinet.skip(2)  # past any lockout
        cabinet.tap("+".join(next(attempts)))
        return cabinet.ask("races")

    with with_console("play", "--backend", "sim", *settings) as cabinet:
        cabinet.press_for("Setup", "E+O")
        cabinet.press_for("Briefing", "V")
        races = until(both_go_for_one_pile, PATIENCE_S)
        assert_includes(races[0], {"winner": str, "loser": str, "margin_us": int})
        assert {races[0]["winner"], races[0]["loser"]} == {"p1", "p2"}


def test_status_names_the_scenes_of_a_match_and_of_the_service_menu():
    settings = ["--set", "play.opponent=expert", "--set", "play.idle_seconds=600"]
    with with_console("play", "--backend", "sim", *settings) as cabinet:
        cabinet.press_for("Setup", "E")
        cabinet.press_for("Briefing", "V")
        for scene in ("Round", "Scoreboard", "Results"):
            cabinet.wait_for(scene, meanwhile=lambda: cabinet.tap("Q") or cabinet.skip(3))
        cabinet.press_for("Menu", "F2")
        cabinet.press_for("SwitchTest", "V")


def test_every_scene_name_that_status_gave_is_still_a_scene():
    """Reaching every page by keys would pin the menus' order, which is not public.

    So this one test looks inside: `status` gives the name of the scene's class.
    """
    scenes = importlib.import_module("cabinet.scenes")
    for module in pkgutil.walk_packages(scenes.__path__, "cabinet.scenes."):
        importlib.import_module(module.name)

    def names(kind):
        return {kind.__name__}.union(*map(names, kind.__subclasses__()))

    assert names(scenes.scene.Scene) >= SCENES


def test_sim_offers_a_console_to_the_console_command(common):
    with started("sim", "--console", *common, *SMALL_SCREEN) as cabinet:
        port = next(line for line in cabinet.process.stderr if "/dev/" in line).split()[-1]
        assert_includes(
            json.loads(run("console", port, "--json", "get", "sound.volume", *common)),
            {"command": "get", "ok": True, "result": {"sound.volume": 40}},
        )
        assert csv_rows(run("console", port, "export", "csv"))[0]["kind"]
        replies = json_lines(run("console", port, "--json", stdin="status\nstats\nhelp\n", status=1))
        assert [reply["ok"] for reply in replies] == [True, False]
        cabinet.tap("F2")
        until(lambda: "Keypad" in run("console", port, "status"), PATIENCE_S)  # the sample has a service code
        cabinet.tap("ESCAPE")
        assert cabinet.exit_status() == 0


def test_record_writes_a_trace_that_decodes_and_may_be_run_again(tmp_path):
    trace = tmp_path / "pins.vcd"
    no_command = []  # which is `sim`, away from a Pi
    for command, key, button in ((["play", "--backend", "sim"], "Q", "p1.hand1"), (no_command, "F1", "coin")):
        with with_console(*command, "--record", trace) as cabinet:
            cabinet.ask("monitor")
            cabinet.tap(key)
            assert [cabinet.next_event()["event"] for _ in range(2)] == ["press", "release"]
            cabinet.process.send_signal(signal.SIGTERM)
            assert cabinet.exit_status() == 0
        assert [event["button"] for event in json_lines(run("decode", trace))] == [button, button]


@pytest.mark.parametrize("backend", ["auto", "gpiod", "rpi-gpio"])
def test_play_takes_each_backend(backend):
    """The missing file is found after the option is read, and before any real pin is opened."""
    with started("play", "--backend", backend, "--config", "/no/such.toml") as cabinet:
        assert cabinet.exit_status() == 2
        assert "/no/such.toml" in cabinet.process.stderr.read()


@pytest.mark.parametrize("command", [["demo"], ["replay", SAMPLES / "replays" / "speed-v1.replay"]])
def test_demo_and_replay_run_in_a_window_until_esc(common, command):
    with started(*command, *common, *SMALL_SCREEN) as cabinet:
        cabinet.tap("ESCAPE")
        assert cabinet.exit_status() == 0
