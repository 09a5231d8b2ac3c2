"""Keeps a source's edges flowing through the switch filter, whatever happens to the pins."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple, Self

from cabinet.clock import SECOND, Clock
from cabinet.errors import CabinetError
from cabinet.inputs.edges import Edge, EdgeSource, PinsBusy
from cabinet.inputs.filter import Decision, SwitchFilter
from cabinet.inputs.health import SwitchHealth
from cabinet.panel import Button, Change, Signal
from cabinet.settings.switches import InputSettings

RETRY_US = 1 * SECOND

Watcher = Callable[[list[Edge], list[Decision]], None]

_UNDOING = {
    Change.PRESS: Change.RELEASE,
    Change.STUCK: Change.RECOVERED,
    Change.CHATTERING: Change.RECOVERED,
}
_log = logging.getLogger(__name__)


class Reading(NamedTuple):
    signals: list[Signal]
    known_us: int  # no signal still to come takes effect before this


class PanelReader:
    """The panel's signals, for the length of a `with` block. Entering never raises: see `trouble`.

    Threaded, a thread sleeps in the kernel until there is an edge or a decision is due. It also does all
    that is slow: claiming the pins again, and calling the watchers. Unthreaded, `read` does everything,
    which suits a virtual clock.
    """

    def __init__(
        self,
        source: EdgeSource,
        buttons: Mapping[int, Button | None],
        settings: InputSettings,
        clock: Clock,
        *,
        threaded: bool,
    ) -> None:
        #: Why the pins cannot be read now, and the fix. It clears by itself when they can.
        self.trouble: str | None = None
        self._source = source
        self._buttons = dict(buttons)
        self._settings = settings
        self._clock = clock
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True) if threaded else None
        self._nudge = threading.Event()  # ends the thread's sleep while it has no source to sleep on
        self._stopping = False
        self._claimed = False  # only the thread opens and closes the source, since it may be asleep on it

        self._lock = threading.Lock()  # guards the rest, and the source's `drain` and `levels`
        self._live = False
        self._retry_us = self._known_us = clock()
        self._lag_us = 0  # how far behind the clock the source says that it is complete
        self._filter = SwitchFilter(buttons, settings, {}, self._known_us)
        self._closed: dict[int, bool] = {}
        self._signals: list[Signal] = []
        self._latest: dict[int | None, Signal] = {}  # what the game last heard of each pin
        self._watchers: tuple[Watcher, ...] = ()
        self._news: deque[tuple[Watcher, list[Edge], list[Decision]]] = deque()

    def __enter__(self) -> Self:
        self._tend()
        if self._thread:
            self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._stopping = True
        if self._thread:
            self._wake()
            self._thread.join()
        with self._lock:
            self._live = False
        self._tell_watchers()
        self._unclaim()

    @property
    def name(self) -> str:
        return self._source.name

    def read(self) -> Reading:
        """The signals since the last call, and the time up to which they are complete.

        It takes what is queued itself. So a thread that is starved of the GIL delays nothing, and an idle
        one need not be woken to say that nothing has happened.
        """
        if not self._thread:
            self._tend()
        elif self._step():
            self._wake()
        with self._lock:
            reached_us = self._filter.known_us if self._live else self._clock()
            self._known_us = max(self._known_us, reached_us)
            signals, self._signals = self._signals, []
            return Reading(signals, self._known_us)

    def health(self) -> dict[int, SwitchHealth]:
        """Each pin's condition, counted from when the pins were last claimed."""
        with self._lock:
            health = self._filter.health()
            return health if self._live else {pin: replace(one, down=False) for pin, one in health.items()}

    def rewire(self, buttons: Mapping[int, Button | None]) -> None:
        """Change the pin map. Held buttons are released. A busy pin that has no button is left out."""
        with self._lock:
            self._buttons = dict(buttons)
            self._let_go(retry_in_us=0)
        if self._thread:
            self._wake()
        else:
            self._tend()

    def watch(self, watcher: Watcher) -> None:
        """Have the thread pass on every edge and verdict, beginning with each pin's level as an edge."""
        with self._lock:
            self._watchers += (watcher,)
            if self._live:
                self._news.append((watcher, self._levels_as_edges(self._filter.known_us), []))
        self._wake()

    def _wake(self) -> None:
        self._nudge.set()
        self._source.wake()

    def _run(self) -> None:
        while not self._stopping:
            try:
                self._sleep()
                if not self._stopping:
                    self._tend()
            except Exception as error:
                with self._lock:
                    self._fail(error)

    def _sleep(self) -> None:
        with self._lock:
            live, deadline_us = self._live, self._filter.deadline_us
        if live:
            reached_us = self._clock() - self._lag_us
            self._source.wait(None if deadline_us is None else max(0, deadline_us - reached_us))
        elif not self._claimed:
            self._nudge.wait(max(0, self._retry_us - self._clock()) / SECOND)
            self._nudge.clear()

    def _tend(self) -> None:
        if not self._live:
            self._unclaim()
            if self._clock() >= self._retry_us and not self._stopping:
                self._claim()
        self._step()
        self._tell_watchers()

    def _claim(self) -> None:
        wanted = self._buttons
        try:
            buttons = self._open(wanted)
            with self._lock:
                if wanted is not self._buttons:
                    return  # rewired in the meantime
                start_us = self._clock()
                self._closed = self._source.levels()
                self._filter = SwitchFilter(buttons, self._settings, self._closed, start_us)
                self._live, self.trouble = True, None
                self._publish(self._levels_as_edges(start_us), [])
        except Exception as error:
            with self._lock:
                if wanted is self._buttons:
                    self._fail(error)

    def _open(self, buttons: dict[int, Button | None]) -> dict[int, Button | None]:
        """Claim the pins, and give those that were had."""
        while True:
            try:
                self._source.open(list(buttons))
            except PinsBusy as busy:
                spare = {pin for pin in busy.pins & buttons.keys() if buttons[pin] is None}
                if not spare or len(spare) == len(buttons):
                    raise
                buttons = {pin: button for pin, button in buttons.items() if pin not in spare}
            else:
                self._claimed = True
                return buttons

    def _unclaim(self) -> None:
        if self._claimed:
            self._claimed = False
            self._source.close()

    def _step(self) -> bool:
        """Filter what is queued, and say whether anything happened."""
        with self._lock:
            if not self._live:
                return False
            try:
                asked_us = self._clock()
                edges, complete_us, lost = self._source.drain()
                self._lag_us = max(0, asked_us - complete_us)
                for edge in edges:
                    self._filter.feed(edge)
                    self._closed[edge.pin] = edge.closed
                if lost:
                    edges += self._resync()
                decisions = self._filter.advance(complete_us)
                self._publish(edges, decisions)
                missed = self._resync() if self._filter.unsettled else []
                self._publish(missed, [])
            except Exception as error:
                self._fail(error)
                return True
            return bool(edges or decisions or missed)

    def _resync(self) -> list[Edge]:
        """Read the levels, and give an edge for each line that is not where its edges left it."""
        t_us = self._clock()
        moved = dict(self._source.levels().items() - self._closed.items())
        self._filter.resync(moved, t_us)
        self._closed |= moved
        return [Edge(t_us, pin, closed) for pin, closed in moved.items()]

    def _levels_as_edges(self, t_us: int) -> list[Edge]:
        return [Edge(t_us, pin, closed) for pin, closed in self._closed.items()]

    def _fail(self, error: Exception) -> None:
        if isinstance(error, CabinetError):
            trouble = str(error)
        else:
            trouble = f"The pins cannot be read ({error!r}). If this goes on, run `./run doctor`."
            if trouble != self.trouble:
                _log.error("The panel's reader failed", exc_info=error)
        self.trouble = trouble
        self._let_go(RETRY_US)

    def _let_go(self, retry_in_us: int) -> None:
        """Stop reading, and leave the game with no button down or set aside."""
        t_us = self._clock()
        self._live, self._retry_us = False, t_us + retry_in_us
        undone = [
            Decision(signal._replace(t_us=t_us, change=_UNDOING[signal.change]), t_us, t_us)
            for signal in self._latest.values()
            if signal.change in _UNDOING
        ]
        self._publish([], undone)

    def _publish(self, edges: list[Edge], decisions: list[Decision]) -> None:
        for decision in decisions:
            self._signals.append(decision.signal)
            self._latest[decision.signal.pin] = decision.signal
        if edges or decisions:
            self._news.extend((watcher, edges, decisions) for watcher in self._watchers)

    def _tell_watchers(self) -> None:
        while self._news:
            watcher, edges, decisions = self._news.popleft()
            try:
                if watcher in self._watchers:
                    watcher(edges, decisions)
            except Exception:
                # A broken scope or recorder must not take the buttons with it.
                _log.exception("A watcher of the pins failed, and was dropped")
                with self._lock:
                    self._watchers = tuple(other for other in self._watchers if other != watcher)
