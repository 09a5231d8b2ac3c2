"""The console's thread. Whatever happens on the wire, the frame loop only ever appends to a short queue."""

import contextlib
import itertools
import logging
import threading
import time
from collections import deque
from typing import Self

from cabinet.clock import SECOND, Clock, monotonic_us
from cabinet.errors import CabinetError
from cabinet.panel import Signal
from cabinet.system.console.context import ConsoleContext
from cabinet.system.console.session import GREETING, Session
from cabinet.system.console.transports import PtyTransport, SerialTransport, Transport

RETRY_SECONDS = 1.0
STALL_US = 5 * SECOND  # an answer that nobody reads for this long is dropped
_MOST_SIGNALS = 256
_BATCH = 32  # characters or signals handled between two rests
_REST_RATIO = 19  # rest this many times as long as the work took, so a flood gets a twentieth of a core

_log = logging.getLogger(__name__)


class Console:
    """Serves the console for the length of a `with` block. With no port it does nothing.

    A port that cannot be opened is tried again and again; meanwhile `notice` says what is wrong.
    """

    def __init__(self, context: ConsoleContext, port: str, baud: int, *, clock: Clock = monotonic_us) -> None:
        self.port = port
        self.notice: str | None = None
        self._context = context
        self._baud = baud
        self._clock = clock
        self._pty: PtyTransport | None = None
        self._session = Session(context)
        self._signals: deque[tuple[int, Signal]] = deque(maxlen=_MOST_SIGNALS)
        self._numbers = itertools.count()
        self._next_number = 0
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="console", daemon=True)

    @classmethod
    def on_pty(cls, context: ConsoleContext, *, clock: Clock = monotonic_us) -> Self:
        """A console on a new pseudo-terminal, whose path is `port`."""
        pty = PtyTransport()
        console = cls(context, pty.path, 0, clock=clock)
        console._pty = pty
        return console

    def note(self, signal: Signal) -> None:
        """Pass a signal to the live monitor, if anyone is watching. Never blocks."""
        if self._session.monitoring:
            self._signals.append((next(self._numbers), signal))

    def __enter__(self) -> Self:
        if self.port:
            self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(timeout=2)  # a URL's connection can take longer, and must not hold up the exit

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                with contextlib.closing(self._pty or SerialTransport(self.port, self._baud)) as transport:
                    self.notice = None
                    self._serve(transport)
            except CabinetError as error:
                self._tell(str(error))
            except Exception as error:
                self._tell(f"The serial port {self.port} went away: {error}")
            self._session = Session(self._context)
            if self._pty:
                return
            self._closing.wait(RETRY_SECONDS)

    def _tell(self, notice: str) -> None:
        if notice != self.notice:
            _log.warning("%s", notice)
        self.notice = notice

    def _serve(self, transport: Transport) -> None:
        typed: deque[str] = deque()
        reply = GREETING
        # Nothing more is read until the last reply is out, so neither side's backlog can grow.
        while not self._closing.is_set():
            if reply and not self._send(transport, reply.encode(errors="replace")):
                typed.clear()
                transport.discard()
                self._session = Session(self._context)
            if not typed:
                typed.extend(transport.read().decode("latin-1"))
            reply = self._work(typed)
        transport.discard()  # closing a port waits for its unsent bytes

    def _work(self, typed: deque[str]) -> str:
        """A short spell of work, then a rest in proportion, since work here holds the frame loop's GIL."""
        if not typed and not self._signals:
            return ""
        started = time.process_time()  # not this thread's alone, since another does the saving for `set`
        reply = self._reports()
        for _ in range(min(len(typed), _BATCH)):
            character = typed.popleft()
            reply += self._session.press(character)
            if character in "\r\n":
                break
        self._closing.wait(_REST_RATIO * min(time.process_time() - started, 0.05))
        return reply

    def _reports(self) -> str:
        reports = ""
        for _ in range(min(len(self._signals), _BATCH)):
            number, signal = self._signals.popleft()
            missed, self._next_number = number - self._next_number, number + 1
            if self._session.monitoring:
                reports += (self._session.report_missed(missed) if missed else "") + self._session.report(
                    signal
                )
        return reports

    def _send(self, transport: Transport, data: bytes) -> bool:
        """Whether it all went out."""
        moved_us = self._clock()
        while data and not self._closing.is_set():
            if sent := transport.write(data):
                data, moved_us = data[sent:], self._clock()
            elif self._clock() - moved_us > STALL_US:
                break
        return not data
