"""Runs a source's edges through the switch filter for the game, and reclaims the pins after any failure."""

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
from cabinet.installed import COMMAND
from cabinet.panel import Button, Change, Signal
from cabinet.settings.switches import InputSettings

RETRY_US = 1 * SECOND

Watcher = Callable[[list[Edge], list[Decision]], None]

# What the game must be told, when the pins are lost, to cancel the last thing that it heard about a pin.
_CANCELLED_BY = {
    Change.PRESS: Change.RELEASE,
    Change.STUCK: Change.RECOVERED,
    Change.CHATTERING: Change.RECOVERED,
}
_log = logging.getLogger(__name__)


class Reading(NamedTuple):
    """What `PanelReader.read` returns."""

    signals: list[Signal]
    known_us: int  # all signals up to this time have now been given out


class PanelReader:
    """Reads the buttons for the length of a `with` block.

    Entering the block never raises. If the pins cannot be read, `problem` says why, and the reader tries
    again every second.

    With `threaded`, a background thread sleeps in the kernel until there is an edge or a decision is due.
    That thread also does the slow work: claiming the pins again, and calling the watchers. Without it, `read`
    does everything, which suits a virtual clock.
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
        self.problem: str | None = None
        self._source = source
        self._buttons = dict(buttons)
        self._settings = settings
        self._clock = clock
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True) if threaded else None
        self._retry_wakeup = threading.Event()  # wakes the thread while the source is closed
        self._stopping = False
        self._claimed = False  # only the thread opens and closes the source: it may be waiting on it

        self._lock = threading.Lock()  # guards the fields below, and the source's `drain` and `levels`
        self._active = False  # the pins are claimed, and their edges are being filtered
        self._retry_us = self._known_us = clock()
        self._lag_us = 0  # how far the source's `complete_us` runs behind the clock
        self._filter = SwitchFilter(buttons, settings, {}, self._known_us)
        self._closed: dict[int, bool] = {}  # each pin's level after its latest edge
        self._signals: list[Signal] = []  # waiting for the next `read`
        self._last_signal: dict[int | None, Signal] = {}  # what the game last heard of each pin
        self._watchers: tuple[Watcher, ...] = ()
        self._watcher_calls: deque[tuple[Watcher, list[Edge], list[Decision]]] = deque()

    def __enter__(self) -> Self:
        self._update()
        if self._thread:
            self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._stopping = True
        if self._thread:
            self._wake()
            self._thread.join()
        with self._lock:
            self._active = False
        self._call_watchers()
        self._close_source()

    @property
    def name(self) -> str:
        return self._source.name

    def read(self) -> Reading:
        """The signals since the last call, and the time up to which they are complete.

        This drains the source itself instead of relying on the background thread. So no press is delayed
        when that thread cannot get the GIL, and the thread can stay asleep while nothing happens.
        """
        if not self._thread:
            self._update()
        elif self._filter_queued():
            self._wake()
        with self._lock:
            reached_us = self._filter.known_us if self._active else self._clock()
            self._known_us = max(self._known_us, reached_us)
            signals, self._signals = self._signals, []
            return Reading(signals, self._known_us)

    def health(self) -> dict[int, SwitchHealth]:
        """Each pin's condition, counted from when the pins were last claimed."""
        with self._lock:
            health = self._filter.health()
            return health if self._active else {pin: replace(one, down=False) for pin, one in health.items()}

    def rewire(self, buttons: Mapping[int, Button | None]) -> None:
        """Change the pin map. Held buttons are released. A busy pin that has no button is left out."""
        with self._lock:
            self._buttons = dict(buttons)
            self._deactivate(retry_in_us=0)
        if self._thread:
            self._wake()
        else:
            self._update()

    def watch(self, watcher: Watcher) -> None:
        """Call `watcher` with every edge and decision. Its first call gives each pin's level as an edge."""
        with self._lock:
            self._watchers += (watcher,)
            if self._active:
                self._watcher_calls.append((watcher, self._levels_as_edges(self._filter.known_us), []))
        self._wake()

    def _wake(self) -> None:
        self._retry_wakeup.set()
        self._source.wake()

    def _run(self) -> None:
        while not self._stopping:
            try:
                self._sleep()
                if not self._stopping:
                    self._update()
            except Exception as error:
                with self._lock:
                    self._fail(error)

    def _sleep(self) -> None:
        with self._lock:
            active, deadline_us = self._active, self._filter.deadline_us
        if active:
            reached_us = self._clock() - self._lag_us
            self._source.wait(None if deadline_us is None else max(0, deadline_us - reached_us))
        elif not self._claimed:
            self._retry_wakeup.wait(max(0, self._retry_us - self._clock()) / SECOND)
            self._retry_wakeup.clear()

    def _update(self) -> None:
        """Claim the pins if a retry is due, filter the queued edges, and call the watchers."""
        if not self._active:
            self._close_source()
            if self._clock() >= self._retry_us and not self._stopping:
                self._claim()
        self._filter_queued()
        self._call_watchers()

    def _claim(self) -> None:
        """Open the source and start a new filter. A failure goes into `problem`."""
        wanted = self._buttons
        try:
            buttons = self._open_source(wanted)
            with self._lock:
                if wanted is not self._buttons:
                    return  # rewired in the meantime
                start_us = self._clock()
                self._closed = self._source.levels()
                self._filter = SwitchFilter(buttons, self._settings, self._closed, start_us)
                self._active, self.problem = True, None
                self._publish(self._levels_as_edges(start_us), [])
        except Exception as error:
            with self._lock:
                if wanted is self._buttons:
                    self._fail(error)

    def _open_source(self, buttons: dict[int, Button | None]) -> dict[int, Button | None]:
        """Open the source, leaving out busy pins that have no button. Return the map of the pins claimed."""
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

    def _close_source(self) -> None:
        if self._claimed:
            self._claimed = False
            self._source.close()

    def _filter_queued(self) -> bool:
        """Filter the queued edges, and return whether there was any edge, decision or failure."""
        with self._lock:
            if not self._active:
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
                missed = self._resync() if self._filter.pins_to_recheck else []
                self._publish(missed, [])
            except Exception as error:
                self._fail(error)
                return True
            return bool(edges or decisions or missed)

    def _resync(self) -> list[Edge]:
        """Read the levels, and make up an edge for each pin whose level differs from its latest edge."""
        t_us = self._clock()
        changed = dict(self._source.levels().items() - self._closed.items())
        self._filter.resync(changed, t_us)
        self._closed |= changed
        return [Edge(t_us, pin, closed) for pin, closed in changed.items()]

    def _levels_as_edges(self, t_us: int) -> list[Edge]:
        return [Edge(t_us, pin, closed) for pin, closed in self._closed.items()]

    def _fail(self, error: Exception) -> None:
        if isinstance(error, CabinetError):
            problem = str(error)
        else:
            problem = f"The pins cannot be read ({error!r}). If this goes on, run `{COMMAND} doctor`."
            if problem != self.problem:
                _log.error("The panel's reader failed", exc_info=error)
        self.problem = problem
        self._deactivate(RETRY_US)

    def _deactivate(self, retry_in_us: int) -> None:
        """Stop reading. Tell the game that held buttons are released and faulty ones have recovered."""
        t_us = self._clock()
        self._active, self._retry_us = False, t_us + retry_in_us
        cancellations = [
            Decision(signal._replace(t_us=t_us, change=_CANCELLED_BY[signal.change]), t_us, t_us)
            for signal in self._last_signal.values()
            if signal.change in _CANCELLED_BY
        ]
        self._publish([], cancellations)

    def _publish(self, edges: list[Edge], decisions: list[Decision]) -> None:
        """Queue the signals for `read`, and the edges and decisions for the watchers."""
        for decision in decisions:
            self._signals.append(decision.signal)
            self._last_signal[decision.signal.pin] = decision.signal
        if edges or decisions:
            self._watcher_calls.extend((watcher, edges, decisions) for watcher in self._watchers)

    def _call_watchers(self) -> None:
        while self._watcher_calls:
            watcher, edges, decisions = self._watcher_calls.popleft()
            try:
                if watcher in self._watchers:
                    watcher(edges, decisions)
            except Exception:
                # A broken scope or recorder must not take the buttons with it.
                _log.exception("A watcher of the pins failed, and was dropped")
                with self._lock:
                    self._watchers = tuple(other for other in self._watchers if other != watcher)
