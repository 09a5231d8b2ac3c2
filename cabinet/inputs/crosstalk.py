"""Tells crosstalk from a finger's first contact, when two presses seem to be a dead heat.

An edge on one lead can put a pulse of a few microseconds on another: an *echo*. The first finger's bounce
then starts the rival's press too, and a race looks like a dead heat. A first contact can be just as brief, so
an echo is known by its timing: it comes with an edge on another line. docs/input.md has the figures.
"""

import math
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile

from cabinet.inputs.edges import Edge

_REMEMBERED_BURSTS = 32  # of each line
_BURSTS_TO_REPORT = 3  # one that begins with echoes may be chance
_REMEMBERED_CLOSURES = 128  # of each line: several times as many as a bounce has


@dataclass(slots=True)
class _Closure:
    """One spell for which a line was low."""

    pin: int
    start_us: int
    end_us: float = math.inf  # while it lasts

    @property
    def length_us(self) -> float:
        return self.end_us - self.start_us


class CrosstalkGuard:
    """Remembers each line's latest closures, and says which of them were echoes.

    A *pulse* is a closure shorter than `window_us`. It may be an echo if it begins that close to an edge on
    another line, before or after, since a kernel dates simultaneous edges in any order. With a window of 0,
    nothing is an echo. A *burst* is the closures that the filter judges together, as one press or as noise.
    """

    def __init__(self, pins: Collection[int], window_us: int) -> None:
        self._window_us = window_us
        self._closures = {pin: deque[_Closure](maxlen=_REMEMBERED_CLOSURES) for pin in pins}
        # For each of a line's latest bursts: whether it began with echoes.
        self._echoed = {pin: deque[bool](maxlen=_REMEMBERED_BURSTS) for pin in pins}

    def edge(self, edge: Edge) -> None:
        """Take the next change of level on any line. Edges must come in time order."""
        closures = self._closures[edge.pin]
        if edge.closed:
            closures.append(_Closure(edge.pin, edge.t_us))
        elif closures:
            closures[-1].end_us = edge.t_us

    def end_burst(self, pin: int, since_us: int) -> None:
        """Note whether a burst, which has just been judged a press or noise, began with echoes.

        That takes two, at different times, since one may be chance. Only echoes of longer closures count,
        since pulses on several lines at once may all come from outside.
        """
        echoes_us = [
            pulse.start_us
            for pulse in takewhile(self._possible_causes, self._closures_since(pin, since_us))
            if not all(map(self._is_pulse, self._possible_causes(pulse)))
        ]
        self._echoed[pin].append(bool(echoes_us) and echoes_us[-1] - echoes_us[0] >= self._window_us)

    def has_crosstalk(self, pin: int) -> bool:
        """Whether the line picks up other lines' edges too often for chance."""
        return sum(self._echoed[pin]) >= _BURSTS_TO_REPORT

    def lead_us(self, one: Edge, other: Edge) -> int:
        """By how much one press came before another, leaving out echoes. Each is given by its first edge.

        If neither line has had echoes lately, a pulse is more likely a first contact, and none is left out.
        """
        if any(self._echoed[one.pin]) or any(self._echoed[other.pin]):
            return self._first_contact_us(other) - self._first_contact_us(one)
        return other.t_us - one.t_us

    def _first_contact_us(self, first_edge: Edge) -> int:
        """The start of a press's first closure that is not an echo."""
        closures = self._closures_since(first_edge.pin, first_edge.t_us)
        if closures and closures[0].start_us == first_edge.t_us:  # or else its start has been forgotten
            for closure in closures:
                if not any(self._is_echo_of(closure, cause) for cause in self._possible_causes(closure)):
                    return closure.start_us
        return first_edge.t_us

    def _closures_since(self, pin: int, since_us: int) -> list[_Closure]:
        return [closure for closure in self._closures[pin] if closure.start_us >= since_us]

    def _is_pulse(self, closure: _Closure) -> bool:
        return closure.length_us < self._window_us

    def _possible_causes(self, closure: _Closure) -> list[_Closure]:
        """For a pulse, the other lines' closures that began or ended at about the time that it began."""
        if not self._is_pulse(closure):
            return []
        from_us, to_us = closure.start_us - self._window_us, closure.start_us + self._window_us
        return [
            other
            for pin, closures in self._closures.items()
            if pin != closure.pin
            for other in takewhile(lambda each: each.end_us > from_us, reversed(closures))
            if from_us < other.start_us < to_us or other.end_us < to_us
        ]

    def _is_echo_of(self, pulse: _Closure, cause: _Closure) -> bool:
        """Whether to blame `pulse` on `cause`. When both are pulses, either may be the finger."""
        if not self._is_pulse(cause):
            return True
        if pulse.length_us == 0:  # it was over before the kernel read the level, as most echoes are
            return True
        # A brief contact has an echo at each of its ends, so the line with more pulses has the echoes.
        extra = self._count_near(pulse, pulse.pin) - self._count_near(pulse, cause.pin)
        if extra:
            return extra > 0
        # A kernel can read two echoes as one pulse with a length. In doubt, each is blamed on the other.
        return cause.length_us == 0 or pulse.start_us >= cause.start_us

    def _count_near(self, pulse: _Closure, pin: int) -> int:
        """How many of a line's closures come within the window of a pulse."""
        from_us, to_us = pulse.start_us - self._window_us, pulse.end_us + self._window_us
        return sum(each.end_us > from_us and each.start_us < to_us for each in self._closures[pin])
