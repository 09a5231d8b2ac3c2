"""Edges from Linux's GPIO character device, each stamped by the kernel in its interrupt."""

import errno
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cabinet.clock import Clock, monotonic_us
from cabinet.errors import CabinetError
from cabinet.inputs.backends.chip import CONSUMER, DEVICES, find_chip, load_gpiod, refuse_busy
from cabinet.inputs.backends.wakeup_socket import WakeupSocket
from cabinet.inputs.edges import Drained, Edge, edges_behind

QUEUE_EDGES = 1024  # the most that the kernel grants

# The interrupt stamps an edge, and a real-time kernel thread queues it a moment later.
IN_FLIGHT_US = 150

# Most pins pull down until they are claimed, and a long lead takes a while to charge through 50 kΩ.
SETTLE_S = 0.005


class GpiodSource:
    """All the pins in one request, so that their edges share one queue."""

    name = "gpiod"

    def __init__(self, devices: Path = DEVICES, clock: Clock = monotonic_us) -> None:
        self._devices = devices
        self._clock = clock
        self._wakeup = WakeupSocket()
        self._request: Any = None
        self._counts: dict[int, int] = {}  # each line's latest sequence number
        self._closed: dict[int, bool] = {}  # and the level that its latest event found

    def open(self, pins: Collection[int]) -> None:
        gpiod = load_gpiod()
        chip = find_chip(pins, self._devices)
        # Asked first, because a pin that a peripheral holds is refused with EINVAL, not EBUSY.
        refuse_busy(chip.busy)
        settings = gpiod.LineSettings(
            direction=gpiod.line.Direction.INPUT,
            edge_detection=gpiod.line.Edge.BOTH,
            bias=gpiod.line.Bias.PULL_UP,
            event_clock=gpiod.line.Clock.MONOTONIC,
        )
        with _plain_errors():
            self._request = gpiod.request_lines(
                str(chip.path), {tuple(pins): settings}, consumer=CONSUMER, event_buffer_size=QUEUE_EDGES
            )
        self._counts = dict.fromkeys(pins, 0)
        self._closed = dict.fromkeys(pins, False)
        time.sleep(SETTLE_S)
        try:
            self.drain()
            self._closed = self.levels()
        except CabinetError:
            self.close()
            raise

    def levels(self) -> dict[int, bool]:
        with _plain_errors():
            values = self._request.get_values(list(self._counts))
        return {pin: value.name == "INACTIVE" for pin, value in zip(self._counts, values, strict=True)}

    def wait(self, timeout_us: int | None) -> None:
        self._wakeup.wait(self._request.fd, timeout_us)

    def wake(self) -> None:
        self._wakeup.ring()

    def drain(self) -> Drained:
        complete_us = self._clock() - IN_FLIGHT_US  # before the read, in case we are held up after it
        with _plain_errors():
            # Reading an empty queue would block. One read of the queue's full size empties it.
            events = self._request.read_edge_events(QUEUE_EDGES) if self._request.wait_edge_events(0) else []
        # A full queue may have dropped all of one line's edges, which would leave no gap to see.
        lost = len(events) == QUEUE_EDGES
        edges = []
        for event in events:
            pin = event.line_offset
            lost |= event.line_seqno != self._counts[pin] + 1
            self._counts[pin] = event.line_seqno
            closed = event.event_type is event.Type.FALLING_EDGE
            edges += edges_behind(Edge(event.timestamp_ns // 1_000, pin, closed), self._closed[pin])
            self._closed[pin] = closed
        return Drained(edges, complete_us, lost)

    def close(self) -> None:
        request, self._request = self._request, None
        if request is not None:
            request.release()


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.ENODEV:
            raise CabinetError(
                "The GPIO chip has gone away. If it does not return, restart the Pi."
            ) from None
        raise CabinetError(f"The pins cannot be read: {error.strerror}. Run `./run doctor`.") from None
