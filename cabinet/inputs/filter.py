"""The switch filter: timestamped edges in, presses out in the order of first contact.

It reads no clock and no pin. The same edges give the same verdicts, however the calls are spaced.
"""

from bisect import bisect_right
from collections.abc import Mapping
from operator import attrgetter

from cabinet.clock import MS
from cabinet.inputs.edges import Edge
from cabinet.inputs.health import SwitchHealth
from cabinet.inputs.ordering import Candidate, Decision, Queue
from cabinet.inputs.switch import Switch
from cabinet.panel import Button
from cabinet.settings.switches import InputSettings

__all__ = ["RECHECK_US", "Decision", "SwitchFilter"]

RECHECK_US = 100 * MS  # how often a held button's level is read, in case its release edge was lost
_time = attrgetter("t_us")


class SwitchFilter:
    """Filters the pins in `buttons`. `levels` says which are closed at `start_us`: those are not presses."""

    def __init__(
        self,
        buttons: Mapping[int, Button | None],
        settings: InputSettings,
        levels: Mapping[int, bool],
        start_us: int,
    ) -> None:
        self._queue = Queue(settings.dead_heat_us)
        self._switches = {
            pin: Switch(pin, button, settings, levels.get(pin, False), start_us, self._queue.add)
            for pin, button in buttons.items()
        }
        self._now_us = start_us
        self._edges: list[Edge] = []
        self._due_us: dict[int, int] = {}
        self._recheck_us: int | None = None
        #: Held pins whose levels should be read and passed to `resync`. Set by each `advance`.
        self.unsettled: frozenset[int] = frozenset()
        for switch in self._switches.values():
            self._note(switch)
        self._plan_recheck()

    def feed(self, edge: Edge) -> None:
        """Take an edge, in any order. One that comes later than was promised counts from now."""
        if edge.pin in self._switches:
            self._edges.append(edge if edge.t_us >= self._now_us else edge._replace(t_us=self._now_us))

    def resync(self, levels: Mapping[int, bool], t_us: int) -> None:
        """Make up for lost edges, given some or all pins' levels. Take `t_us` just before reading them."""
        for pin, closed in levels.items():
            self.feed(Edge(t_us, pin, closed))

    def advance(self, complete_us: int) -> list[Decision]:
        """Decide all that can be, given that no edge before `complete_us` is still to come."""
        decisions: list[Decision] = []
        self._now_us = max(self._now_us, complete_us)
        self._edges.sort(key=_time)
        count = bisect_right(self._edges, self._now_us, key=_time)
        for t_us, pin, closed in self._edges[:count]:
            self._expire(t_us, decisions)
            switch = self._switches[pin]
            switch.edge(t_us, closed)
            self._note(switch)
            self._deliver(t_us, decisions)
        del self._edges[:count]
        self._expire(self._now_us, decisions)
        self._plan_recheck()
        return decisions

    @property
    def known_us(self) -> int:
        """No signal still to come takes effect before this. It never goes back."""
        held_back = [decision.signal.t_us for decision in self._queue.waiting[:1]]
        return min([self._now_us, *held_back, *map(_time, self._undecided())])

    @property
    def deadline_us(self) -> int | None:
        """When `advance` is next needed if no edge comes, or None when there is nothing to wait for."""
        recheck = [] if self._recheck_us is None else [self._recheck_us]
        return min([*self._due_us.values(), *map(_time, self._edges), *recheck], default=None)

    def health(self) -> dict[int, SwitchHealth]:
        return {pin: switch.health() for pin, switch in self._switches.items()}

    def _note(self, switch: Switch) -> None:
        due_us = switch.due_us
        if due_us is None:
            self._due_us.pop(switch.pin, None)
        else:
            self._due_us[switch.pin] = due_us

    def _expire(self, until_us: int, decisions: list[Decision]) -> None:
        while self._due_us and (t_us := min(self._due_us.values())) <= until_us:
            for pin in [pin for pin, due_us in self._due_us.items() if due_us == t_us]:
                self._switches[pin].expire(t_us)
                self._note(self._switches[pin])
            self._deliver(t_us, decisions)

    def _deliver(self, t_us: int, decisions: list[Decision]) -> None:
        if self._queue.waiting:
            decisions += self._queue.take(t_us, self._undecided())

    def _busy(self) -> list[Switch]:
        return [self._switches[pin] for pin in self._due_us]

    def _undecided(self) -> list[Candidate]:
        return [Candidate(s.candidate_us, s.button) for s in self._busy() if s.candidate_us is not None]

    def _plan_recheck(self) -> None:
        held = [switch for switch in self._busy() if switch.down]
        self.unsettled = frozenset()
        if not held:
            self._recheck_us = None
        elif self._recheck_us is None:
            self._recheck_us = self._now_us + RECHECK_US
        elif self._recheck_us <= self._now_us:
            self._recheck_us = self._now_us + RECHECK_US
            self.unsettled = frozenset(switch.pin for switch in held if switch.closed)
