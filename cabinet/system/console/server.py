"""The console's thread. The frame loop only appends to a short queue, so no port can hold it up."""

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
_BATCH = 32  # characters or signals handled between two sleeps
_SLEEP_RATIO = 19  # sleep this many times as long as the work took, so a flood gets 5% of a core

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
        self._signal_numbers = itertools.count()
        self._expected_number = 0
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
        """Queue a signal for the `monitor` command, if that is running. Never blocks."""
        if self._session.monitoring:
            self._signals.append((next(self._signal_numbers), signal))

    def __enter__(self) -> Self:
        if self.port:
            self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(timeout=2)  # a URL's connection can take longer, and must not hold up the exit

    def _run(self) -> None:
        """Open the port and serve it. Whenever it fails, wait and open it again."""
        while not self._closing.is_set():
            try:
                with contextlib.closing(self._pty or SerialTransport(self.port, self._baud)) as transport:
                    self.notice = None
                    self._serve(transport)
            except CabinetError as error:
                self._set_notice(str(error))
            except Exception as error:
                self._set_notice(f"The serial port {self.port} went away: {error}")
            self._session = Session(self._context)
            if self._pty:
                return
            self._closing.wait(RETRY_SECONDS)

    def _set_notice(self, notice: str) -> None:
        """Set the notice, and log it if it is new."""
        if notice != self.notice:
            _log.warning("%s", notice)
        self.notice = notice

    def _serve(self, transport: Transport) -> None:
        pending_input: deque[str] = deque()
        reply = GREETING
        # Nothing more is read until the last reply is out, so neither side's backlog can grow.
        while not self._closing.is_set():
            if reply and not self._send(transport, reply.encode(errors="replace")):
                pending_input.clear()
                transport.discard()
                self._session = Session(self._context)
            if not pending_input:
                pending_input.extend(transport.read().decode("latin-1"))
            reply = self._process_batch(pending_input)
        transport.discard()  # otherwise closing the port would wait for its unsent bytes

    def _process_batch(self, pending_input: deque[str]) -> str:
        """Handle a few queued signals and typed characters, and return the output.

        This work holds the GIL, which the frame loop needs, so it is followed by a sleep in proportion to it.
        """
        if not pending_input and not self._signals:
            return ""
        started = time.process_time()  # the whole process's, since `set` is saved by another thread
        reply = self._monitor_output()
        for _ in range(min(len(pending_input), _BATCH)):
            character = pending_input.popleft()
            reply += self._session.press(character)
            if character in "\r\n":
                break
        self._closing.wait(_SLEEP_RATIO * min(time.process_time() - started, 0.05))
        return reply

    def _monitor_output(self) -> str:
        """Format a batch of queued signals. A gap in their numbers means that the queue dropped some."""
        output = ""
        for _ in range(min(len(self._signals), _BATCH)):
            number, signal = self._signals.popleft()
            missed, self._expected_number = number - self._expected_number, number + 1
            if self._session.monitoring:
                if missed:
                    output += self._session.format_missed(missed)
                output += self._session.format_signal(signal)
        return output

    def _send(self, transport: Transport, data: bytes) -> bool:
        """Send the data, and return whether all of it went out before the reader stalled."""
        last_sent_us = self._clock()
        while data and not self._closing.is_set():
            if sent := transport.write(data):
                data, last_sent_us = data[sent:], self._clock()
            elif self._clock() - last_sent_us > STALL_US:
                break
        return not data
