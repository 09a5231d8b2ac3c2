"""A sleep on a file descriptor that another thread can end."""

import select
import socket
import weakref
from contextlib import suppress

from cabinet.clock import SECOND


class WakeupSocket:
    """It outlives its source's `open` and `close`, so that ringing is safe at any moment."""

    def __init__(self) -> None:
        self._bell, self._button = socket.socketpair()
        for end in (self._bell, self._button):
            end.setblocking(False)
            weakref.finalize(self, end.close)

    def ring(self) -> None:
        with suppress(BlockingIOError):  # a full buffer is a bell already ringing
            self._button.send(b"\0")

    def wait(self, fd: int, timeout_us: int | None) -> None:
        """Sleep until `fd` can be read, the bell rings, or the time is up."""
        # select, because poll and epoll round a timeout up to a whole millisecond.
        timeout_s = None if timeout_us is None else max(0, timeout_us) / SECOND
        ready, _, _ = select.select([fd, self._bell.fileno()], [], [], timeout_s)
        if self._bell.fileno() in ready:
            self._bell.recv(4096)
