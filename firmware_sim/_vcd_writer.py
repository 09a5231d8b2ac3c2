"""Records the pins to a Value Change Dump, which PulseView, GTKWave and `decode` all read."""

import contextlib
import queue
import threading
from bisect import bisect_right
from collections.abc import Collection, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Self

from vcd import VCDWriter

from cabinet.clock import MS
from cabinet.errors import BadInput
from cabinet.inputs.edges import Edge
from cabinet.inputs.filter import Decision

VERSION = "speed-cabinet trace 1"
_MOST_BATCHES = 100_000  # with more batches of edges than this waiting, the disk is taken to have stopped
_DISORDER_US = 5 * MS  # the kernel's edges are never more out of order than this
_IDLE_SECONDS = 0.2
_CLOSE_SECONDS = 5
_TAIL_US = 20 * MS  # viewers draw nothing after the last time in the file
_time = attrgetter("t_us")


class Recorder:
    """Writes edges to a VCD file, on its own thread. Enter it, and pass it to `PanelReader.watch`.

    The first call gives each pin's initial level, and is time 0 of the trace. If writing fails, the recording
    stops, `problem` says why, and nothing is raised.
    """

    def __init__(self, path: Path, pins: Collection[int]) -> None:
        self.problem: str | None = None
        self._path = path
        self._pins = tuple(pins)
        self._batches: queue.SimpleQueue[Sequence[Edge] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._record, name="trace recorder", daemon=True)

    def __enter__(self) -> Self:
        try:
            self._file = self._path.open("w", encoding="ascii", newline="\n")
        except OSError as error:
            raise BadInput(
                f"Cannot record to {self._path}: {error.strerror}. Name a file that you can write to."
            ) from None
        self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._batches.put(None)
        self._thread.join(_CLOSE_SECONDS)
        if self._thread.is_alive():
            self._stop("the disk does not answer")

    def __call__(self, edges: Sequence[Edge], _decisions: Sequence[Decision] = ()) -> None:
        if self._batches.qsize() > _MOST_BATCHES:
            self._stop("the disk cannot keep up")
        if edges and self.problem is None:
            self._batches.put(tuple(edges))

    def _stop(self, cause: str | None) -> None:
        self.problem = self.problem or f"The recording in {self._path} stops early: {cause}."

    def _record(self) -> None:
        try:
            with self._file:
                self._write()
        except OSError as error:
            self._stop(error.strerror)

    def _write(self) -> None:
        """Write edges in time order. The newest wait for `_DISORDER_US`, in case an earlier one follows."""
        initial = self._batches.get()
        closed = {edge.pin: edge.closed for edge in initial or ()}
        start_us = min(map(_time, initial or ()), default=0)
        writer = VCDWriter(self._file, timescale="1 us", version=VERSION, comment="1 is open, 0 is pressed")
        wires = {
            pin: writer.register_var("header", f"GPIO{pin}", "wire", size=1, init=int(not closed.get(pin)))
            for pin in self._pins
        }
        writer.flush()
        last_us = 1  # an edge at time 0 would be taken for an initial level
        unwritten: list[Edge] = []
        batch = initial
        while batch is not None:
            batch = ()
            with contextlib.suppress(queue.Empty):
                batch = self._batches.get(timeout=_IDLE_SECONDS if unwritten else None)
            unwritten += batch or ()
            unwritten.sort(key=_time)
            count = (
                bisect_right(unwritten, unwritten[-1].t_us - _DISORDER_US, key=_time)
                if batch
                else len(unwritten)
            )
            for edge in unwritten[:count]:
                if edge.pin in wires:
                    last_us = max(last_us, edge.t_us - start_us)
                    writer.change(wires[edge.pin], last_us, int(not edge.closed))
            del unwritten[:count]
            if self._batches.empty():
                self._file.flush()  # so that a pulled plug leaves a trace up to the last idle moment
        writer.close(last_us + _TAIL_US)
