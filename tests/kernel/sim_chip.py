"""For use in the guest: a simulated GPIO chip, and a way to press buttons on its lines."""

import json
import subprocess
import sys
from pathlib import Path

from cabinet.clock import MS, monotonic_us
from cabinet.inputs.edges import Edge

_CONFIG = Path("/sys/kernel/config/gpio-sim")


class SimChip:
    """A gpio-sim chip that exists for the length of a `with` block. By default it passes for a Pi 4's."""

    def __init__(self, name="header", label="pinctrl-bcm2711"):
        self._device = _CONFIG / name
        self._bank = self._device / "bank0"
        self._label = label

    def __enter__(self):
        self._bank.mkdir(parents=True)
        (self._bank / "num_lines").write_text("58")
        (self._bank / "label").write_text(self._label)
        self.plug()
        return self

    def __exit__(self, *_exception):
        if (self._device / "live").read_text().strip() == "1":
            self.unplug()
        self._bank.rmdir()
        self._device.rmdir()

    def plug(self):
        (self._device / "live").write_text("1")
        self.name = (self._bank / "chip_name").read_text().strip()
        self.path = f"/dev/{self.name}"
        self.lines = Path("/sys/devices/platform", (self._device / "dev_name").read_text().strip(), self.name)

    def unplug(self):
        (self._device / "live").write_text("0")

    def set(self, pin, closed):
        (self.lines / f"sim_gpio{pin}/pull").write_text("pull-down" if closed else "pull-up")


class Fingers:
    """Plays edges on a chip from a real-time process, so that nothing under test can delay them.

    The process normally runs below the kernel's interrupt threads (priority 50), so they read each edge's
    level in time. With `outrun_kernel` it runs above them, so a brief pulse is over before they read it.
    """

    def __init__(self, chip, outrun_kernel=False):
        self._chip = chip
        self._priority = "60" if outrun_kernel else "40"

    def __enter__(self):
        script = Path(__file__).with_name("fingers.py")
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", script, self._priority],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.play([])
        return self

    def __exit__(self, *_exception):
        self._process.kill()
        self._process.communicate()

    def start(self, edges):
        """Start playing edges whose times count from 0. Return the clock time at which the last is due."""
        start_us = monotonic_us() + 5 * MS + 20 * len(edges)  # allows for sending the plan
        plan = [(start_us + t_us, pin, closed) for t_us, pin, closed in sorted(edges, key=lambda e: e.t_us)]
        print(json.dumps([str(self._chip.lines), plan]), file=self._process.stdin, flush=True)
        return plan[-1][0] if plan else start_us

    def finish(self):
        """Wait for the end, and return the edges with the times at which they were really played."""
        return [Edge(*edge) for edge in json.loads(self._process.stdout.readline())]

    def play(self, edges):
        self.start(edges)
        return self.finish()
