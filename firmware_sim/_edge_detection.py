"""Edge detection as rpi-lgpio does it: all callbacks share a thread, and debouncing waits for quiet."""

import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field

from firmware_sim._header import VirtualHeader


@dataclass(slots=True)
class Detector:
    """One pin's `add_event_detect`. It reports an edge once no other has followed for `quiet_us`."""

    channel: int
    watched_levels: frozenset[bool]  # True to report falling edges, and False rising ones
    quiet_us: int
    since_us: int
    callbacks: list[Callable[[int], object]] = field(default_factory=list)
    detected: bool = False
    due_us: int | None = None
    _closed: bool = False
    _reported: bool | None = None

    def detects_the_same_as(self, other: "Detector") -> bool:
        return (self.watched_levels, self.quiet_us) == (other.watched_levels, other.quiet_us)

    def edge(self, t_us: int, closed: bool) -> None:
        if t_us >= self.since_us and closed in self.watched_levels:
            self.advance(t_us)
            self._closed, self.due_us = closed, t_us + self.quiet_us

    def advance(self, t_us: int) -> None:
        """Run the callbacks, if an edge has become due by `t_us`."""
        if self.due_us is None or self.due_us > t_us:
            return
        self.due_us = None
        if len(self.watched_levels) == 2 and self._closed == self._reported:
            return  # it came back to where it was
        self._reported, self.detected = self._closed, True
        for callback in tuple(self.callbacks):
            try:
                callback(self.channel)
            except SystemExit:
                print(
                    f"sys.exit() in a callback of channel {self.channel} ends only that callback. "
                    "To end the program, set a threading.Event that its main thread waits for.",
                    file=sys.stderr,
                )
            except BaseException:  # such as a failed pytest check; every pin needs this thread to go on
                traceback.print_exc()


class Dispatcher:
    """The thread that passes a header's edges to the detectors, from `start` until `stop`."""

    def __init__(self, header: VirtualHeader) -> None:
        self.detectors: dict[int, Detector] = {}
        self._header = header
        self._thread: threading.Thread | None = None

    @property
    def in_callback(self) -> bool:
        return self._thread is threading.current_thread()

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, name="gpio callbacks", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        thread, self._thread = self._thread, None
        self._header.wake()
        if thread and thread is not threading.current_thread():  # a callback may clean up
            thread.join()

    def _run(self) -> None:
        while self._thread is threading.current_thread():
            edges, now_us, _ = self._header.drain()
            for t_us, pin, closed in edges:
                if detector := self.detectors.get(pin):
                    detector.edge(t_us, closed)
                    detector.advance(t_us)
            detectors = list(self.detectors.values())
            for detector in detectors:
                detector.advance(now_us)
            waits_us = [one.due_us - now_us for one in detectors if one.due_us is not None]
            self._header.wait(min(waits_us, default=None))
