"""Keeps the lamp board showing the latest levels, from a thread, whether or not the board is there."""

import contextlib
import logging
import threading
from collections.abc import Sequence
from typing import NamedTuple

from cabinet.clock import SECOND, Clock
from cabinet.outputs.flash_limit import FlashLimit
from cabinet.outputs.i2c import Bus, OpenBus, explain
from cabinet.outputs.pca9685 import CHANNELS, Pca9685
from cabinet.settings.lamps import LampWiring

DARK = (0.0,) * CHANNELS
CHECK_US = 1 * SECOND  # how often a board is checked, or a missing one looked for
_CLOSE_SECONDS = 2  # a jammed bus must not keep the game from stopping
_log = logging.getLogger(__name__)


class Hookup(NamedTuple):
    """Where the board is on the bus, and how its lamps are wired to it."""

    address: int
    wiring: LampWiring


class LampWriter:
    """Every level passes through `show`, which is therefore where the flash limit is enforced.

    Unless it is `threaded`, as on a virtual clock, `show` does the writing itself.
    """

    def __init__(self, open_bus: OpenBus, clock: Clock, *, threaded: bool) -> None:
        self.problem: str | None = None  # why the lamps are not working, and the fix
        self._open_bus, self._clock, self._threaded = open_bus, clock, threaded
        self._limit = FlashLimit(CHANNELS)
        self._wanted: tuple[Hookup | None, Sequence[float]] = (None, DARK)  # replaced whole, for the thread
        self._changed = threading.Event()
        self._closed = False
        self._thread: threading.Thread | None = None
        # The rest belongs to whoever does the writing.
        self._hookup: Hookup | None = None
        self._bus: Bus | None = None
        self._chip: Pca9685 | None = None
        self._check_us = 0

    def show(self, hookup: Hookup | None, levels: Sequence[float]) -> None:
        """Call it in every frame, with each channel's brightness from 0 to 1. With None there is no board."""
        now_us = self._clock()
        wanted = (hookup, self._limit.allow(levels, now_us))
        changed, self._wanted = wanted != self._wanted, wanted
        if not self._threaded:
            if changed or now_us >= self._check_us:
                self._write(*wanted)
        elif changed:
            self._changed.set()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="lamps", daemon=True)
                self._thread.start()

    def close(self) -> None:
        """Put the lamps out. The chip would otherwise keep them lit for as long as it has power."""
        self._closed = True
        self._changed.set()
        if self._thread is None:
            self._write(None, DARK)
        elif self._thread.is_alive():  # or else a stop signal interrupted its start, and it has lit nothing
            self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        try:
            while not self._closed:
                self._write(*self._wanted)
                self._changed.wait(max(self._check_us - self._clock(), 0) / SECOND if self._hookup else None)
                self._changed.clear()
        finally:
            self._write(None, DARK)

    def _write(self, hookup: Hookup | None, levels: Sequence[float]) -> None:
        if hookup != self._hookup:
            with contextlib.suppress(OSError):
                if self._chip:
                    self._chip.show(DARK)
            self._disconnect()
            self._hookup, self._check_us, self.problem = hookup, 0, None
        if hookup is None:
            return
        check_is_due = self._clock() >= self._check_us
        if check_is_due:
            self._check_us = self._clock() + CHECK_US
        if self._chip:
            try:
                if check_is_due:
                    self._chip.check()
                self._chip.show(levels)
            except OSError:  # it may be only a glitch or a dip in the supply, so there is no notice yet
                self._disconnect()
        if self._chip is None and check_is_due:
            self._connect(hookup, levels)

    def _connect(self, hookup: Hookup, levels: Sequence[float]) -> None:
        problem = None
        try:
            self._bus = self._open_bus()
            self._chip = Pca9685(self._bus, *hookup)
            self._chip.show(levels)
        except OSError as error:
            self._disconnect()
            problem = explain(error, hookup.address)
        if problem and problem != self.problem:
            _log.warning("%s", problem)
        self.problem = problem

    def _disconnect(self) -> None:
        bus, self._bus, self._chip = self._bus, None, None
        if bus:
            with contextlib.suppress(OSError):
                bus.close()
