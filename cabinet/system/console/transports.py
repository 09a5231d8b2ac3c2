"""What the console talks over: a serial port or a pseudo-terminal.

A read or write waits for about TICK_SECONDS at most, so that the console's thread can always stop promptly.
"""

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
    """A two-way byte stream. `read` and `write` raise OSError once the connection is lost."""

    def read(self) -> bytes:
        """The bytes that have arrived. Empty if none arrives within a tick."""

    def write(self, data: bytes) -> int:
        """Send the start of `data`, and return how many bytes went: 0 if the other end is not reading."""

    def discard(self) -> None:
        """Drop what was written and never read."""

    def close(self) -> None: ...


class SerialTransport:
    """A serial port, named by its device or by a pyserial URL."""

    def __init__(self, port: str, baud: int) -> None:
        # The rfc2217 handler refuses a write timeout; its socket has one already.
        write_timeout = None if port.lower().startswith("rfc2217:") else 5 * TICK_SECONDS
        try:
            self._port = serial.serial_for_url(
                port, baud, timeout=TICK_SECONDS, write_timeout=write_timeout, exclusive=True
            )
        except Exception as error:  # each URL handler has its own ways to fail
            raise CabinetError(f"Cannot open the serial port {port}: {_cause_and_fix(error)}") from None
        self._bytes_per_tick = max(1, min(_MOST_BYTES, int(baud / 10 * TICK_SECONDS)))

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
        piece = data[: self._bytes_per_tick]
        with contextlib.suppress(
            serial.SerialTimeoutException
        ):  # also raised if this piece just filled the port
            self._port.write(piece)
        return len(piece)

    def discard(self) -> None:
        with contextlib.suppress(Exception):  # an unplugged port raises termios.error, not OSError
            self._port.reset_output_buffer()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._port.close()


def _cause_and_fix(error: Exception) -> str:
    """Why pyserial could not open a port, and what to do about it."""
    cause = error.__context__
    # On Windows pyserial keeps only the cause's text, and access is denied to a port that is in use.
    if "FileNotFoundError(" in str(error):
        cause = FileNotFoundError()
    elif "PermissionError(" in str(error):
        cause = BlockingIOError()
    match cause:
        case FileNotFoundError():
            return "there is no such device. Check the cable and the name."
        case PermissionError():
            return "permission denied. Run: sudo usermod -aG dialout $USER, then log in again."
        # pyserial's flock gives the first, and the TIOCEXCL lock that `screen` takes gives the second.
        case BlockingIOError() | OSError(errno=errno.EBUSY):
            return "another program has it open."
    return f"{error}. Check the name."


class PtyTransport:
    """A new pseudo-terminal. A terminal program opens `path` as it would a serial port."""

    path: str
    _master: int
    _slave: int

    def __init__(self) -> None:
        if sys.platform == "win32":
            raise CabinetError("Windows has no ptys. Use --set console.port=COM3 with a null-modem pair.")
        import tty

        # Keeping the slave end open lets terminal programs come and go.
        # It must be in raw mode, or it would echo the console's output back as input.
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.path = os.ttyname(self._slave)

    def read(self) -> bytes:
        ready = select.select([self._master], [], [], TICK_SECONDS)[0]
        with contextlib.suppress(BlockingIOError):
            return os.read(self._master, _MOST_BYTES) if ready else b""
        return b""

    def write(self, data: bytes) -> int:
        ready = select.select([], [self._master], [], TICK_SECONDS)[1]
        with contextlib.suppress(BlockingIOError):
            return os.write(self._master, data[:_MOST_BYTES]) if ready else 0
        return 0

    def discard(self) -> None:
        if sys.platform != "win32":
            import termios

            termios.tcflush(self._slave, termios.TCIFLUSH)

    def close(self) -> None:
        os.close(self._master)
        os.close(self._slave)
