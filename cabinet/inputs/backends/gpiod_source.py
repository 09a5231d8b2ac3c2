"""Edges from Linux's GPIO character device, each timestamped by the kernel's interrupt handler."""

import errno
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cabinet.clock import Clock, monotonic_us
from cabinet.errors import CabinetError
from cabinet.inputs.backends.chip import CONSUMER, DEVICES, find_chip, load_gpiod, raise_if_busy
from cabinet.inputs.backends.wakeup_socket import WakeupSocket
from cabinet.inputs.edges import Drained, Edge, edges_for_interrupt
from cabinet.installed import COMMAND

QUEUE_EDGES = 1024  # the longest queue that the kernel allows

# The time allowed between an edge's timestamp, taken in the interrupt, and a kernel thread queuing the edge.
IN_FLIGHT_US = 150

# Most pins pull down until they are claimed, and a long lead takes a while to charge through 50 kΩ.
SETTLE_S = 0.005


class GpiodSource:
    """An `EdgeSource` on gpiod 2. It claims all pins in one request, so that their edges share one queue."""

    name = "gpiod"

    def __init__(self, devices: Path = DEVICES, clock: Clock = monotonic_us) -> None:
        self._devices = devices
        self._clock = clock
        self._wakeup = WakeupSocket()
        self._request: Any = None
        self._fd = -1  # for `wait`, which runs without a lock: gpiod's request is not thread-safe
        self._seqnos: dict[int, int] = {}  # each line's latest sequence number
        self._closed: dict[int, bool] = {}  # each line's level after its latest edge

    def open(self, pins: Collection[int]) -> None:
        gpiod = load_gpiod()
        chip = find_chip(pins, self._devices)
        # Checked first, because a pin that a peripheral holds is refused with EINVAL, not EBUSY.
        raise_if_busy(chip.busy)
        settings = gpiod.LineSettings(
            direction=gpiod.line.Direction.INPUT,
            edge_detection=gpiod.line.Edge.BOTH,
            bias=gpiod.line.Bias.PULL_UP,
            event_clock=gpiod.line.Clock.MONOTONIC,
        )
        with _as_cabinet_errors():
            self._request = gpiod.request_lines(
                str(chip.path), {tuple(pins): settings}, consumer=CONSUMER, event_buffer_size=QUEUE_EDGES
            )
        self._fd = self._request.fd
        self._seqnos = dict.fromkeys(pins, 0)
        self._closed = dict.fromkeys(pins, False)
        time.sleep(SETTLE_S)
        try:
            self.drain()
            self._closed = self.levels()
        except CabinetError:
            self.close()
            raise

    def levels(self) -> dict[int, bool]:
        with _as_cabinet_errors():
            values = self._request.get_values(list(self._seqnos))
        return {pin: value.name == "INACTIVE" for pin, value in zip(self._seqnos, values, strict=True)}

    def wait(self, timeout_us: int | None) -> None:
        self._wakeup.wait(self._fd, timeout_us)

    def wake(self) -> None:
        self._wakeup.wake()

    def drain(self) -> Drained:
        complete_us = self._clock() - IN_FLIGHT_US  # taken before the read, since we may be delayed after it
        with _as_cabinet_errors():
            # Reading an empty queue would block. One read of the queue's full size empties it.
            events = self._request.read_edge_events(QUEUE_EDGES) if self._request.wait_edge_events(0) else []
        # A full queue may have dropped all of one line's edges, which leaves no gap in its sequence numbers.
        lost = len(events) == QUEUE_EDGES
        edges = []
        for event in events:
            pin = event.line_offset
            lost |= event.line_seqno != self._seqnos[pin] + 1
            self._seqnos[pin] = event.line_seqno
            closed = event.event_type is event.Type.FALLING_EDGE
            edges += edges_for_interrupt(Edge(event.timestamp_ns // 1_000, pin, closed), self._closed[pin])
            self._closed[pin] = closed
        return Drained(edges, complete_us, lost)

    def close(self) -> None:
        request, self._request = self._request, None
        if request is not None:
            request.release()


@contextmanager
def _as_cabinet_errors() -> Iterator[None]:
    """Turn gpiod's errors into a `CabinetError` that names the fix."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.ENODEV:
            raise CabinetError(
                "The GPIO chip has gone away. If it does not return, restart the Pi."
            ) from None
        raise CabinetError(f"The pins cannot be read: {error.strerror}. Run `{COMMAND} doctor`.") from None
    except (ValueError, NotImplementedError) as error:
        # gpiod raises these for EINVAL and EOPNOTSUPP. Their last argument is the reason in words.
        raise CabinetError(f"The pins cannot be read: {error.args[-1]}. Run `{COMMAND} doctor`.") from None
