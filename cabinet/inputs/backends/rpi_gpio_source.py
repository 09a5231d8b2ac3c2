"""Edges from RPi.GPIO, or from rpi-lgpio in its place, timestamped by a child process."""

import os
import select
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path

from cabinet.clock import MS, monotonic_us
from cabinet.errors import CabinetError
from cabinet.inputs.backends.chip import JOIN_GPIO_GROUP, find_chip, have_gpiod, raise_if_busy
from cabinet.inputs.backends.wakeup_socket import WakeupSocket
from cabinet.inputs.edges import Drained, Edge, PinsBusy, edges_for_interrupt
from cabinet.installed import COMMAND
from cabinet.pi_model import on_a_pi

# The time allowed for the child, after it takes an edge's timestamp, to read the pin and write to us.
IN_FLIGHT_US = MS // 2

START_S = 30.0  # Python starts slowly from the SD card of a Pi that is still booting
STOP_S = 1.0
PIPE_BYTES = 1 << 16

_USE_RPI_LGPIO = "Use `--backend gpiod`, or run `sudo apt install python3-rpi-lgpio`."


class RpiGpioSource:
    """An `EdgeSource` on RPi.GPIO, or on any `module` with its interface, such as `firmware_sim.gpio`."""

    name = "rpi-gpio"

    def __init__(self, module: str = "RPi.GPIO") -> None:
        self._module = module
        self._wakeup = WakeupSocket()
        self._child: subprocess.Popen[bytes] | None = None
        self._fd = -1
        self._partial_line = b""
        self._closed: dict[int, bool] = {}

    def open(self, pins: Collection[int]) -> None:
        if sys.platform == "win32":
            raise CabinetError(f"RPi.GPIO does not run on Windows. Use the simulator: `{COMMAND} sim`.")
        # The child must be able to import what we can, though it has another working folder.
        env = {**os.environ, "PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)}
        if self._module == "RPi.GPIO" and "RPI_LGPIO_CHIP" not in env and have_gpiod():
            # RPi.GPIO cannot name a pin's holder, and rpi-lgpio falls back on chip 0, which may be wrong.
            chip = find_chip(pins)
            raise_if_busy(chip.busy)
            env["RPI_LGPIO_CHIP"] = chip.path.name.removeprefix("gpiochip")
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.timestamp_process", self._module, *map(str, pins)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # lgpio writes a line for each failed read of a chip that has gone
            env=env,
            start_new_session=True,  # Ctrl-C is for the parent, which then stops the child cleanly
        )
        assert self._child.stdout is not None
        self._fd, self._partial_line = self._child.stdout.fileno(), b""
        try:
            down = self._await_ready()
        except BaseException:
            self.close()
            raise
        self._closed = {pin: pin in down for pin in pins}

    def levels(self) -> dict[int, bool]:
        """The levels as last reported. The child checks them against the pins, and sends any correction."""
        return dict(self._closed)

    def wait(self, timeout_us: int | None) -> None:
        self._wakeup.wait(self._fd, timeout_us)

    def wake(self) -> None:
        self._wakeup.wake()

    def drain(self) -> Drained:
        complete_us = monotonic_us() - IN_FLIGHT_US
        self._partial_line += self._receive(PIPE_BYTES, timeout_s=0)
        *lines, self._partial_line = self._partial_line.split(b"\n")
        edges = []
        for t_us, pin, closed in map(_fields, lines):
            # A pulse's two edges are made here, from one line. If the child sent them as two lines and was
            # delayed in between, the first alone would look like a press.
            level = Edge(int(t_us), int(pin), closed == "1")
            edges += edges_for_interrupt(level, self._closed[level.pin])
            self._closed[level.pin] = level.closed
        return Drained(edges, complete_us)

    def close(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        try:
            child.communicate(timeout=STOP_S)  # closes the child's input, which tells it to exit
        except subprocess.TimeoutExpired:
            child.kill()
            child.communicate()

    def _await_ready(self) -> set[int]:
        """Read the child's first line, and return the pins that are closed at the start."""
        line = b""
        while not line.endswith(b"\n"):
            # A byte at a time, so that the edges after this line stay in the pipe, where `wait` sees them.
            byte = self._receive(1, START_S)
            if not byte:
                raise CabinetError(f"RPi.GPIO did not start within {START_S:g} s. Use `--backend gpiod`.")
            line += byte
        return {int(pin) for pin in _fields(line)}

    def _receive(self, max_bytes: int, timeout_s: float) -> bytes:
        if not select.select([self._fd], [], [], timeout_s)[0]:
            return b""
        if received := os.read(self._fd, max_bytes):
            return received
        raise CabinetError(
            "The process that reads RPi.GPIO has stopped. If it recurs, use `--backend gpiod`."
        )


def _fields(line: bytes) -> list[str]:
    """The words of a line from the child, without the first. A `failed` line raises its error."""
    kind, *fields = line.decode(errors="replace").split()
    if kind == "failed":
        stage, pin, *words = fields
        raise _error_for(stage, int(pin), " ".join(words))
    return fields


def _error_for(stage: str, pin: int, message: str) -> CabinetError:
    """The error to show for a failure in the child. Only the libraries' wording tells failures apart."""
    if "GPIO busy" in message or (stage == "setup" and "not allocated" in message):
        fix = "Turn off SPI and 1-Wire, stop that program, or use another pin."
        return PinsBusy(f"GPIO{pin} is held by a driver or another program. {fix}", [pin])
    if stage == "read":
        return CabinetError("The GPIO chip has gone away. If it does not return, restart the Pi.")
    if "No module named" in message:
        return CabinetError(f"RPi.GPIO is not installed ({message}). {_USE_RPI_LGPIO}")
    unknown_board = "only be run on a Raspberry Pi" in message
    if unknown_board and not on_a_pi():
        return CabinetError(f"RPi.GPIO runs only on a Raspberry Pi. Use the simulator: `{COMMAND} sim`.")
    if "can not open gpiochip" in message or "No access to /dev/mem" in message:
        return CabinetError(f"The GPIO chip is missing, or this user may not open it. {JOIN_GPIO_GROUP}")
    if unknown_board or "Failed to add edge detection" in message or "peripheral base address" in message:
        return CabinetError(f"The original RPi.GPIO does not know this Pi or its kernel. {_USE_RPI_LGPIO}")
    return CabinetError(f"RPi.GPIO failed: {message}. Use `--backend gpiod`.")
