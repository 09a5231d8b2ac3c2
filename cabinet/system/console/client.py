"""The laptop's end: a small terminal, and single commands for scripts."""

import contextlib
import json
import os
import select
import sys
from collections.abc import Callable, Iterator
from typing import Any

from cabinet.clock import SECOND, Clock, monotonic_us
from cabinet.errors import CabinetError
from cabinet.system.console.session import CTRL_C
from cabinet.system.console.transports import Transport

Message = dict[str, Any]

_PATIENCE_US = 8 * SECOND  # longer than the cabinet waits for a stalled reader
_LONGEST_MESSAGE = 8_000_000
_QUIT_KEYS = (b"\x04", b"\x1d")  # Ctrl-D, Ctrl-]
_WINDOWS_KEYS = {b"H": b"A", b"P": b"B", b"M": b"C", b"K": b"D", b"G": b"H", b"O": b"F", b"S": b"3~"}
_SILENCE = (
    "The cabinet does not answer. Check that the game is running with console.port set, that the speeds "
    "match, and that each end's TX goes to the other's RX."
)


class Remote:
    """A cabinet's console in JSON mode, for the length of a `with` block."""

    def __init__(self, transport: Transport, clock: Clock = monotonic_us) -> None:
        self._transport = transport
        self._clock = clock
        self._received = bytearray()

    def __enter__(self) -> "Remote":
        self._send(f"{CTRL_C}json on\r")
        deadline_us = self._clock() + _PATIENCE_US
        while self._clock() < deadline_us:  # not renewed by noise, which is what a wrong speed gives
            if (message := self._poll()) and message.get("command") == "json":
                return self
        raise CabinetError(_SILENCE)

    def __exit__(self, *_error: object) -> None:
        with contextlib.suppress(OSError):
            self._transport.write(CTRL_C.encode())  # leave a prompt for whoever comes next

    def ask(self, line: str) -> Message:
        self._send("".join(c if c.isprintable() else " " for c in line) + "\r")
        heard_us = self._clock()
        while self._clock() - heard_us < _PATIENCE_US:
            had = len(self._received)
            if (message := self._poll()) and "ok" in message:
                return message
            if len(self._received) > had:
                heard_us = self._clock()
        raise CabinetError(_SILENCE)

    def events(self) -> Iterator[Message]:
        """What follows `monitor`, for ever."""
        while True:
            if (message := self._poll()) and "event" in message:
                yield message

    def _send(self, text: str) -> None:
        data = text.encode()
        deadline_us = self._clock() + _PATIENCE_US
        while data:
            data = data[self._transport.write(data) :]
            if data and self._clock() > deadline_us:
                raise CabinetError(_SILENCE)

    def _poll(self) -> Message | None:
        """The next line, if it is whole and a JSON object."""
        if b"\n" not in self._received:
            self._received += self._transport.read()
        end = self._received.find(b"\n") + 1
        if not end and len(self._received) > _LONGEST_MESSAGE:
            raise CabinetError(_SILENCE)
        line = self._received[:end]
        del self._received[:end]
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            return None
        return message if isinstance(message, dict) else None


def converse(transport: Transport) -> None:
    """Join this terminal to the wire until a quit key. The cabinet does the echo and the editing."""
    unsent = CTRL_C.encode()  # asks for a prompt
    with _keyboard() as keys:
        while not any(key in unsent for key in _QUIT_KEYS):
            if unsent:
                unsent = unsent[transport.write(unsent) :]
            sys.stdout.buffer.write(transport.read())
            sys.stdout.buffer.flush()
            unsent += keys()
    print()


@contextlib.contextmanager
def _keyboard() -> Iterator[Callable[[], bytes]]:
    """A function that gives the keys pressed since it was last called."""
    if sys.platform == "win32":
        import msvcrt

        def keys() -> bytes:
            key = msvcrt.getch() if msvcrt.kbhit() else b""
            if key in (b"\0", b"\xe0"):
                return b"\x1b[" + _WINDOWS_KEYS.get(msvcrt.getch(), b"~")
            return key

        yield keys
    else:
        import termios
        import tty

        stdin = sys.stdin.fileno()

        def keys() -> bytes:
            return (os.read(stdin, 1024) or _QUIT_KEYS[0]) if select.select([stdin], [], [], 0)[0] else b""

        mode = termios.tcgetattr(stdin)
        tty.setraw(stdin)
        try:
            yield keys
        finally:
            termios.tcsetattr(stdin, termios.TCSADRAIN, mode)
