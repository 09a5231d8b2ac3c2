"""Tells systemd that frames are still being drawn. If they stop, systemd restarts the game.

The protocol is a datagram of text to the socket that NOTIFY_SOCKET names: see sd_notify(3).
"""

import os
import socket
import sys
from collections.abc import Mapping

from cabinet.clock import SECOND


class Watchdog:
    """A client of systemd's watchdog.

    Feed it only from the frame loop. A thread of its own would keep feeding it while the loop hung.
    """

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._socket: socket.socket | None = None
        if sys.platform != "win32" and address.startswith(("/", "@")):
            self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
            self._socket.setblocking(False)
        timeout_us = environment.get("WATCHDOG_USEC", "")
        self._interval_us = min(SECOND, int(timeout_us) // 4) if timeout_us.isdecimal() else SECOND
        self._due_us: int | None = None
        self._ready = False

    def feed(self, now_us: int) -> None:
        """Call once a frame. It sends about once a second, never blocks, and does nothing outside systemd."""
        if self._socket is None or (self._due_us is not None and now_us < self._due_us):
            return
        self._due_us = now_us + self._interval_us
        if self._ready:
            self._send(b"WATCHDOG=1")
        else:
            self._ready = self._send(b"READY=1\nWATCHDOG=1")

    def close(self) -> None:
        """Tell systemd that the game is stopping on purpose."""
        if self._socket is not None:
            self._send(b"STOPPING=1")
            self._socket.close()
            self._socket = None

    def _send(self, message: bytes) -> bool:
        try:
            return self._socket is not None and self._socket.sendto(message, self._address) > 0
        except OSError:
            return False  # systemd is busy, or restarting itself; the next feed tries again
