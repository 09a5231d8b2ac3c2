"""Waits for a file descriptor, in a way that another thread can interrupt."""

import select
import socket
import weakref
from contextlib import suppress

from cabinet.clock import SECOND


class WakeupSocket:
    """A socket pair. It stays open while its edge source is closed, so `wake` is safe at any moment."""

    def __init__(self) -> None:
        self._receiver, self._sender = socket.socketpair()
        for end in (self._receiver, self._sender):
            end.setblocking(False)
            weakref.finalize(self, end.close)

    def wake(self) -> None:
        """End the current `wait`, or the next one if nobody is waiting."""
        with suppress(BlockingIOError):  # a full buffer means that a wake-up is already pending
            self._sender.send(b"\0")

    def wait(self, fd: int, timeout_us: int | None) -> None:
        """Sleep until `fd` can be read, `wake` is called, or the time is up."""
        # select, because poll and epoll round a timeout up to a whole millisecond.
        timeout_s = None if timeout_us is None else max(0, timeout_us) / SECOND
        ready, _, _ = select.select([fd, self._receiver.fileno()], [], [], timeout_s)
        if self._receiver.fileno() in ready:
            self._receiver.recv(4096)
