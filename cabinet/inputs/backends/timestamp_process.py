"""The RPi.GPIO backend's child process: it notes the time of each callback and writes it to its parent.

RPi.GPIO gives no time with an edge, so the time is when Python gets to run the callback. In the game's own
process, the callback would wait until drawing released the GIL. In this process nothing competes for it.

    python -m cabinet.inputs.backends.timestamp_process MODULE PIN...

It writes these lines to its standard output:

    ready PIN...               once, at the start, with the pins that are closed
    level T_US PIN CLOSED      for each callback, and for each change that had no callback
    failed STAGE PIN MESSAGE   after an error, as its last line

It exits when its standard input closes. That also happens when the parent is killed.
"""

import os
import select
import sys
import tempfile
import threading
import time
import warnings
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from cabinet.clock import MS, Clock, monotonic_us

SETTLE_S = 0.005

# How often all pins are read. rpi-lgpio reports neither a dropped callback nor a lost chip in any other way.
POLL_S = 0.25

# When many buttons bounce at once, a pin's next callback can wait 10 ms behind the others. A level that was
# read in mid-bounce would stand for that long, and pass for a release. So for WATCH_US after a pin changes,
# other pins' callbacks also read it, whenever its last reading is STALE_US old.
WATCH_US = 10 * MS
STALE_US = 2 * MS


class Timestamper:
    """Claims the pins, and writes their levels to the file descriptor `out_fd`."""

    def __init__(self, out_fd: int, clock: Clock = monotonic_us) -> None:
        self._out_fd = out_fd
        self._clock = clock
        self._lock = threading.Lock()
        self._closed: dict[int, bool] = {}  # the levels as the parent knows them
        self._changed_us: dict[int, int] = {}  # when each pin's level last changed
        self._read_us: dict[int, int] = {}  # when each pin was last read
        self._gpio: ModuleType

    def run(self, module: str, pins: list[int]) -> None:
        stage, pin = "import", -1
        try:
            gpio = self._gpio = _import_in_scratch_folder(module)
            stage = "setup"
            gpio.setwarnings(False)
            gpio.setmode(gpio.BCM)
            for pin in pins:
                gpio.setup(pin, gpio.IN, pull_up_down=gpio.PUD_UP)
            stage = "detect"
            for pin in pins:
                # No bouncetime: it loses releases in the original, and delays presses in rpi-lgpio.
                gpio.add_event_detect(pin, gpio.BOTH, callback=self._on_edge)
            stage = "read"
            time.sleep(SETTLE_S)
            with self._lock:
                self._closed = {pin: not gpio.input(pin) for pin in pins}
                self._write_line(" ".join(["ready", *(str(pin) for pin in pins if self._closed[pin])]))
            while not select.select([sys.stdin], [], [], POLL_S)[0]:
                for pin in pins:
                    with self._lock:
                        self._poll(pin)
        except Exception as error:  # lgpio's errors have no narrower base
            self._write_line(f"failed {stage} {pin} {' '.join(str(error).split())}")
        finally:
            with suppress(Exception):
                self._gpio.cleanup(pins)

    def _on_edge(self, pin: int) -> None:
        with self._lock:
            t_us = self._clock()
            if pin not in self._closed:
                return  # still settling
            self._read_us[pin] = t_us
            self._report(t_us, pin, not self._gpio.input(pin))
            for other, changed_us in self._changed_us.items():
                if t_us - changed_us < WATCH_US and t_us - self._read_us[other] >= STALE_US:
                    self._poll(other)

    def _poll(self, pin: int) -> None:
        """Report the pin's level if it has changed without a callback. The caller holds the lock."""
        closed = not self._gpio.input(pin)
        t_us = self._read_us[pin] = self._clock()
        if closed != self._closed[pin]:
            self._report(t_us, pin, closed)

    def _report(self, t_us: int, pin: int, closed: bool) -> None:
        if closed != self._closed[pin]:
            self._closed[pin], self._changed_us[pin] = closed, t_us
        self._write_line(f"level {t_us} {pin} {closed:d}")

    def _write_line(self, line: str) -> None:
        with suppress(BrokenPipeError):  # the parent is gone, and `run` is about to notice
            os.write(self._out_fd, f"{line}\n".encode(errors="replace"))


def _import_in_scratch_folder(module: str) -> ModuleType:
    """On import, lgpio makes a FIFO in the working folder. It stays open, so the folder can be deleted."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["LG_WD"] = folder
        return import_module(module)


def main() -> None:
    out_fd = os.dup(1)
    os.dup2(2, 1)  # so that nothing a library prints is mistaken for one of our lines
    warnings.simplefilter("ignore")
    try:
        Timestamper(out_fd).run(sys.argv[1], [int(pin) for pin in sys.argv[2:]])
    finally:
        os._exit(0)  # without waiting for the library's threads


if __name__ == "__main__":
    main()
