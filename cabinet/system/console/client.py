"""The laptop's end of the console: an interactive terminal, and single commands for scripts."""

import contextlib
import json
import os
import select
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any

from cabinet.clock import SECOND, Clock, monotonic_us
from cabinet.errors import CabinetError
from cabinet.system.console.session import CTRL_C
from cabinet.system.console.transports import Transport

Message = dict[str, Any]

_TIMEOUT_US = 8 * SECOND  # longer than the cabinet waits for a stalled reader
_LONGEST_MESSAGE = 8_000_000
_QUIT_KEYS = (b"\x04", b"\x1d")  # Ctrl-D, Ctrl-]
_WINDOWS_KEYS = {b"H": b"A", b"P": b"B", b"M": b"C", b"K": b"D", b"G": b"H", b"O": b"F", b"S": b"3~"}
_NO_ANSWER = (
    "The cabinet does not answer. Check that the game is running with console.port set, that the speeds "
    "match, and that each end's TX goes to the other's RX."
)


class Remote:
    """A client for a cabinet's console. It keeps the console in JSON mode during a `with` block."""

    def __init__(self, transport: Transport, clock: Clock = monotonic_us) -> None:
        self._transport = transport
        self._clock = clock
        self._received = bytearray()

    def __enter__(self) -> "Remote":
        self._send(f"{CTRL_C}json on\r")
        deadline_us = self._clock() + _TIMEOUT_US
        while self._clock() < deadline_us:  # a fixed deadline, since a wrong baud rate gives endless noise
            if (message := self._next_message()) and message.get("command") == "json":
                return self
        raise CabinetError(_NO_ANSWER)

    def __exit__(self, *_error: object) -> None:
        with contextlib.suppress(OSError):
            self._transport.write(CTRL_C.encode())  # leave a prompt for whoever comes next

    def ask(self, line: str) -> Message:
        """Send one command, and return its reply. The timeout restarts whenever more of a reply arrives."""
        self._send("".join(c if c.isprintable() else " " for c in line) + "\r")
        last_data_us = self._clock()
        while self._clock() - last_data_us < _TIMEOUT_US:
            size_before = len(self._received)
            if (message := self._next_message()) and "ok" in message:
                return message
            if len(self._received) > size_before:
                last_data_us = self._clock()
        raise CabinetError(_NO_ANSWER)

    def events(self) -> Iterator[Message]:
        """The events that follow a `monitor` command. It never ends."""
        while True:
            if (message := self._next_message()) and "event" in message:
                yield message

    def _send(self, text: str) -> None:
        data = text.encode()
        deadline_us = self._clock() + _TIMEOUT_US
        while data:
            data = data[self._transport.write(data) :]
            if data and self._clock() > deadline_us:
                raise CabinetError(_NO_ANSWER)

    def _next_message(self) -> Message | None:
        """The next line as a JSON object. None if no whole line has come, or if the line is anything else."""
        if b"\n" not in self._received:
            self._received += self._transport.read()
        end = self._received.find(b"\n") + 1
        if not end and len(self._received) > _LONGEST_MESSAGE:
            raise CabinetError(_NO_ANSWER)
        line = self._received[:end]
        del self._received[:end]
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            return None
        return message if isinstance(message, dict) else None


def run_terminal(transport: Transport) -> None:
    """Connect this terminal to the port until a quit key is pressed. The cabinet echoes and edits."""
    unsent = CTRL_C.encode()  # asks for a prompt
    with _raw_keyboard() as read_keys:
        while not any(key in unsent for key in _QUIT_KEYS):
            if unsent:
                unsent = unsent[transport.write(unsent) :]
            sys.stdout.buffer.write(transport.read())
            sys.stdout.buffer.flush()
            unsent += read_keys()
    print()


@contextlib.contextmanager
def _raw_keyboard() -> Iterator[Callable[[], bytes]]:
    """Put the terminal in raw mode, and yield a function that returns the newly pressed keys."""
    if sys.platform == "win32":
        import msvcrt

        interrupts: list[int] = []  # Windows gives Ctrl-C as a signal, but it is meant for the cabinet

        def read_keys() -> bytes:
            if interrupts:
                interrupts.clear()
                return CTRL_C.encode()
            key = msvcrt.getch() if msvcrt.kbhit() else b""
            if key in (b"\0", b"\xe0"):
                return b"\x1b[" + _WINDOWS_KEYS.get(msvcrt.getch(), b"~")
            return key

        handler = signal.signal(signal.SIGINT, lambda number, _frame: interrupts.append(number))
        try:
            yield read_keys
        finally:
            signal.signal(signal.SIGINT, handler)
    else:
        import termios
        import tty

        stdin = sys.stdin.fileno()

        def read_keys() -> bytes:
            return (os.read(stdin, 1024) or _QUIT_KEYS[0]) if select.select([stdin], [], [], 0)[0] else b""

        mode = termios.tcgetattr(stdin)
        tty.setraw(stdin)
        try:
            yield read_keys
        finally:
            termios.tcsetattr(stdin, termios.TCSADRAIN, mode)
