"""The real `sim` window, under Xvfb, worked by xdotool and watched through its serial console."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import serial

from cabinet.storage.window_state import WindowState, load_window_state
from tests.waiting import until

MISSING = [program for program in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(program)]
pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"needs {', '.join(MISSING)}")
W, H = 1000, 600
Q_KEY, RIGHT_PILE_KEY = 24, 55  # X's numbers for the keys that a US keyboard calls Q and V


@contextmanager
def _running(*arguments, **options):
    with subprocess.Popen(*arguments, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()


class Sim:
    def __init__(self, stack, folder, layout, renderer):
        server = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"]
        xvfb = stack.enter_context(_running(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.environment = os.environ | {
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "SDL_VIDEODRIVER": "x11",
        }
        subprocess.run(["setxkbmap", layout], env=self.environment, check=True)
        words = ["sim", "--console", "--data-dir", folder, "--record", folder / "pins.vcd"]
        words += ["--set", f"screen.size={W}x{H}", "--set", f"screen.renderer={renderer}"]
        command = [sys.executable, "-m", "cabinet.cli", *words]
        root = Path(__file__).parents[2]
        self.game = stack.enter_context(
            _running(command, cwd=root, env=self.environment, stderr=subprocess.PIPE)
        )
        port = next((line.split()[-1] for line in self.game.stderr if "on a pty" in line), None)
        assert port, "the simulator did not start"
        self.console = stack.enter_context(serial.Serial(port, timeout=30))
        self._received = b""
        self.console.write(b"\x03")
        self.ask("json on")
        self.window = self.xdotool("search --sync --onlyvisible --class speed-cabinet").split()[-1]
        self.xdotool(f"windowfocus --sync {self.window}")

    def xdotool(self, words):
        command = ["xdotool", *words.split()]
        return subprocess.run(
            command, env=self.environment, check=True, capture_output=True, text=True, timeout=30
        ).stdout

    def ask(self, command):
        self.console.write(command.encode() + b"\r")
        while not (line := self._read_line()).startswith(b"{"):
            pass
        return json.loads(line)["result"]

    def _read_line(self):
        """Quicker than pyserial's, which reads one byte at a time."""
        while b"\n" not in self._received:
            more = self.console.read(self.console.in_waiting or 1)
            assert more, "the console did not answer"
            self._received += more
        line, _, self._received = self._received.partition(b"\n")
        return line

    def scene(self):
        return self.ask("status")["scene"]

    def down(self):
        return [switch["button"] for switch in self.ask("health") if switch["down"]]

    def press(self, code, name):
        self.xdotool(f"keydown {code}")
        until(lambda: self.down() == [name])
        self.xdotool(f"keyup {code}")
        until(lambda: not self.down())


@pytest.mark.parametrize(("layout", "renderer"), [("us", "software"), ("fr", "gpu")])
def test_the_window_is_played_by_key_position_and_mouse(tmp_path, layout, renderer):
    with ExitStack() as stack:
        sim = Sim(stack, tmp_path, layout, renderer)
        sim.press(Q_KEY, "p1.hand1")
        assert sim.scene() == "Setup"
        until(lambda: sim.press(RIGHT_PILE_KEY, "p1.right") or sim.scene() == "Round")

        sim.xdotool("key F4")  # with no workbench, the panels span the window
        sim.xdotool(f"mousemove --window {sim.window} {W * 35 // 100} {H * 88 // 100}")
        until(lambda: sim.xdotool("mouseup 1 mousedown 1") or sim.down() == ["p1.hand4"])
        sim.xdotool("mouseup 1")
        until(lambda: not sim.down())

        for size in ("1200 500", "90 60", "700 760"):
            sim.xdotool(f"windowsize --sync {sim.window} {size}")
            sim.press(Q_KEY, "p1.hand1")

        sim.xdotool(f"keydown {Q_KEY}")
        until(sim.down)
        sim.xdotool(f"windowunmap --sync {sim.window}")  # and so it loses the focus
        until(lambda: not sim.down())
        sim.xdotool(f"keyup {Q_KEY} windowmap --sync {sim.window} windowfocus --sync {sim.window}")

        assert sim.ask("status")["failures"] == 0
        sim.xdotool("key Escape key Escape")
        assert sim.game.wait(30) == 0
        assert "Traceback" not in sim.game.stderr.read()
    assert load_window_state(tmp_path) == WindowState((700, 760), workbench=False)
    assert (tmp_path / "pins.vcd").read_text().count("\n") > 60  # the contacts bounced
