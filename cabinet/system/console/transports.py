"""The two things that a console can talk over. No read or write waits longer than a tick."""

import contextlib
import errno
import io
import os
import select
import sys
from typing import Protocol

import serial

from cabinet.errors import CabinetError

TICK_SECONDS = 0.02
_MOST_BYTES = 256


class Transport(Protocol):
    """`read` and `write` raise OSError once the wire is gone."""

    def read(self) -> bytes:
        """What has come, or nothing after a tick."""

    def write(self, data: bytes) -> int:
        """Send the start of `data`, and give how much that was: none, if the far end is not reading."""

    def discard(self) -> None:
        """Drop what was written and never read."""

    def close(self) -> None: ...


class SerialTransport:
    """A device or a pyserial URL."""

    def __init__(self, port: str, baud: int) -> None:
        # The rfc2217 handler refuses a write timeout; its socket has one already.
        write_timeout = None if port.lower().startswith("rfc2217:") else 5 * TICK_SECONDS
        try:
            self._port = serial.serial_for_url(
                port, baud, timeout=TICK_SECONDS, write_timeout=write_timeout, exclusive=True
            )
        except Exception as error:  # each URL handler has its own ways to fail
            raise CabinetError(f"Cannot open the serial port {port}: {_cause_and_fix(error)}") from None
        self._bytes_a_tick = max(1, min(_MOST_BYTES, int(baud / 10 * TICK_SECONDS)))

    def read(self) -> bytes:
        data = self._port.read(1)
        while data and len(data) < _MOST_BYTES and (waiting := self._port.in_waiting):
            data += self._port.read(min(waiting, _MOST_BYTES - len(data)))
        return data

    def write(self, data: bytes) -> int:
        # On a full port pyserial retries without sleeping, which would fight the frame loop for the GIL.
        with contextlib.suppress(io.UnsupportedOperation):
            if not select.select([], [self._port.fileno()], [], TICK_SECONDS)[1]:
                return 0
        piece = data[: self._bytes_a_tick]
        with contextlib.suppress(serial.SerialTimeoutException):  # raised also when the piece just filled it
            self._port.write(piece)
        return len(piece)

    def discard(self) -> None:
        with contextlib.suppress(Exception):  # termios.error, on a port that is gone, is no OSError
            self._port.reset_output_buffer()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._port.close()


def _cause_and_fix(error: Exception) -> str:
    match error.__context__:
        case FileNotFoundError():
            return "there is no such device. Check the cable and the name."
        case PermissionError():
            return "permission denied. Run: sudo usermod -aG dialout $USER, then log in again."
        case (
            BlockingIOError() | OSError(errno=errno.EBUSY)
        ):  # our kind of lock, and the kind that screen takes
            return "another program has it open."
    return f"{error}. Check the name."


class PtyTransport:
    """A new pseudo-terminal. A terminal program opens `path` as it would a serial port."""

    path: str
    _near: int
    _far: int

    def __init__(self) -> None:
        if sys.platform == "win32":
            raise CabinetError("Windows has no ptys. Use --set console.port=COM3 with a null-modem pair.")
        import tty

        # Holding the far end open lets terminal programs come and go. Raw, or it would echo us to ourselves.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.path = os.ttyname(self._far)

    def read(self) -> bytes:
        ready = select.select([self._near], [], [], TICK_SECONDS)[0]
        with contextlib.suppress(BlockingIOError):
            return os.read(self._near, _MOST_BYTES) if ready else b""
        return b""

    def write(self, data: bytes) -> int:
        ready = select.select([], [self._near], [], TICK_SECONDS)[1]
        with contextlib.suppress(BlockingIOError):
            return os.write(self._near, data[:_MOST_BYTES]) if ready else 0
        return 0

    def discard(self) -> None:
        if sys.platform != "win32":
            import termios

            termios.tcflush(self._far, termios.TCIFLUSH)

    def close(self) -> None:
        os.close(self._near)
        os.close(self._far)
