"""A 40-pin header with modeled switches on it: the simulator's stand-in for the pins, and nothing else."""

import heapq
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, count
from random import Random

from cabinet.clock import MS, SECOND, Clock
from cabinet.inputs.edges import Drained, Edge
from firmware_sim._arguments import check_amount, check_pin, whole_us
from firmware_sim._contacts import FIRM_US, TYPICAL, Contact, bounce, check_contact, dropouts, noise

TAP_US = 60 * MS
_CHATTER_HALF_US = 500  # a square wave of 1 kHz


class Fault(StrEnum):
    """Damage to a button's wire."""

    STUCK = "stuck"  # shorted, so it reads as pressed
    BROKEN = "broken"  # cut, so it reads as released
    CHATTERING = "chattering"  # changing at 1 kHz


@dataclass(slots=True)
class Waveform:
    """One thing that can pull a line low: its switch, noise or chatter.

    `edges` is the times at which it will next toggle. Replacing it cancels those that have not happened yet.
    """

    low: bool = False
    edges: Iterator[int] | None = None


@dataclass(slots=True)
class _Wire:
    """The state of one pin's switch and wire."""

    contact: Contact | None = None
    fault: Fault | None = None
    closed: bool = False
    finger_down: bool = False
    presses: int = 0  # numbers the presses, so that an earlier tap's release does not end a later press
    firm_us: int = 0  # a release is put off until this time, so that the contact has settled
    spikes: int = 0
    switch: Waveform = field(default_factory=Waveform)
    noise: Waveform = field(default_factory=Waveform)
    chatter: Waveform = field(default_factory=Waveform)

    def is_low(self) -> bool:
        if self.fault is None:
            return self.switch.low or self.noise.low or self.spikes > 0
        return self.fault is Fault.STUCK or self.chatter.low


class VirtualHeader:
    """An `EdgeSource` with a modeled switch on each pin. Any thread may press its switches.

    The clock may be real or virtual. `at_us` is a time on that clock; None, or a time whose edges have
    already been read, means now. Edges are computed only when they are read, but carry their exact times, as
    the kernel's do. A wrong argument raises ValueError at once.
    """

    name = "sim"

    def __init__(self, clock: Clock, seed: int = 0, contact: Contact = TYPICAL) -> None:
        check_contact(contact)
        self._clock = clock
        self._random = Random(seed)
        self._contact = contact or TYPICAL
        self._wires: defaultdict[int, _Wire] = defaultdict(_Wire)
        self._actions: list[tuple[int, int, int, Callable[[int], None]]] = []
        self._order = count()
        self._simulated_to_us = clock()
        self._claimed: tuple[int, ...] = ()
        self._edges: list[Edge] = []
        self._changed = threading.Condition()
        self._woken = False

    def press(self, pin: int, at_us: int | None = None, contact: Contact | None = None) -> None:
        """Put a finger down. The first edge is at exactly `at_us`."""
        check_contact(contact)
        self._schedule(pin, at_us, lambda t_us: self._press(pin, t_us, contact, None))

    def release(self, pin: int, at_us: int | None = None, contact: Contact | None = None) -> None:
        """Lift the finger, though not before the contact has come to rest."""
        check_contact(contact)
        self._schedule(pin, at_us, lambda t_us: self._release(pin, t_us, contact, self._wires[pin].presses))

    def tap(
        self, pin: int, at_us: int | None = None, hold_us: int = TAP_US, contact: Contact | None = None
    ) -> None:
        """Press, and release `hold_us` after the first edge. A short tap cuts its own bounce short."""
        check_contact(contact)
        hold_us = whole_us("hold_us", hold_us)

        def start(t_us: int) -> None:
            self._press(pin, t_us, contact, max(0, hold_us - FIRM_US))
            press = self._wires[pin].presses
            self._enqueue(pin, t_us + hold_us, lambda end_us: self._release(pin, end_us, contact, press))

        self._schedule(pin, at_us, start)

    def spike(self, pin: int, at_us: int | None = None, width_us: int = 100) -> None:
        """Pull the line low for a moment, as interference does."""
        width_us = whole_us("width_us", width_us)

        def start(t_us: int) -> None:
            self._wires[pin].spikes += 1
            self._enqueue(pin, t_us + width_us, end)

        def end(_t_us: int) -> None:
            self._wires[pin].spikes -= 1

        self._schedule(pin, at_us, start)

    def set_contact(self, pin: int, contact: Contact | None) -> None:
        """Change the kind of switch on a pin. None goes back to the header's default."""
        check_pin(pin)
        check_contact(contact)
        with self._changed:
            self._run_due_actions()
            self._wires[pin].contact = contact

    def set_noise(self, pin: int, per_second: float, at_us: int | None = None) -> None:
        """Have a line pick up spikes, alone and in bursts. 0 ends it."""
        check_amount("per_second", per_second, "disturbances a second")

        def start(t_us: int) -> None:
            edges = noise(self._random, t_us, per_second) if per_second > 0 else iter(())
            self._start_waveform(pin, self._wires[pin].noise, False, edges)

        self._schedule(pin, at_us, start)

    def set_fault(self, pin: int, fault: Fault | None, at_us: int | None = None) -> None:
        """Damage a wire, or repair it with None."""
        if fault not in (None, *Fault):
            raise ValueError(f"There is no fault {fault!r}. Use {', '.join(Fault)} or None.")
        fault = Fault(fault) if fault else None  # it may have been given as text

        def start(t_us: int) -> None:
            self._wires[pin].fault = fault
            edges = count(t_us, _CHATTER_HALF_US) if fault is Fault.CHATTERING else iter(())
            self._start_waveform(pin, self._wires[pin].chatter, False, edges)

        self._schedule(pin, at_us, start)

    def open(self, pins: Collection[int]) -> None:
        with self._changed:
            self._run_due_actions()
            self._claimed, self._edges = tuple(pins), []

    def levels(self) -> dict[int, bool]:
        with self._changed:
            self._run_due_actions()
            return {pin: self._wires[pin].closed for pin in self._claimed}

    def wait(self, timeout_us: int | None) -> None:
        """Sleep until an edge may be due. With a virtual clock, call `drain` without waiting."""
        with self._changed:
            if not (self._woken or self._edges):
                limits_us = [] if timeout_us is None else [timeout_us]
                if self._actions:
                    limits_us.append(self._actions[0][0] - self._clock())
                self._changed.wait(max(0, min(limits_us)) / SECOND if limits_us else None)
            self._woken = False

    def wake(self) -> None:
        with self._changed:
            self._woken = True
            self._changed.notify_all()

    def drain(self) -> Drained:
        with self._changed:
            self._run_due_actions()
            edges, self._edges = self._edges, []
            return Drained(edges, self._simulated_to_us)

    def close(self) -> None:
        self.open(())

    def _schedule(self, pin: int, at_us: int | None, action: Callable[[int], None]) -> None:
        check_pin(pin)
        self._schedule_unchecked(pin, None if at_us is None else whole_us("at_us", at_us), action)

    def _schedule_unchecked(self, pin: int, at_us: int | None, action: Callable[[int], None]) -> None:
        with self._changed:
            self._enqueue(pin, max(self._simulated_to_us, self._clock() if at_us is None else at_us), action)
            self._changed.notify_all()

    def _enqueue(self, pin: int, t_us: int, action: Callable[[int], None]) -> None:
        heapq.heappush(self._actions, (t_us, next(self._order), pin, action))

    def _run_due_actions(self) -> None:
        """Simulate up to the clock's time, and collect the edges of the pins that are open for reading."""
        self._simulated_to_us = max(self._simulated_to_us, self._clock())
        while self._actions and self._actions[0][0] <= self._simulated_to_us:
            t_us, _, pin, action = heapq.heappop(self._actions)
            action(t_us)
            wire = self._wires[pin]
            if self._is_low(pin) != wire.closed:
                wire.closed = not wire.closed
                if pin in self._claimed:
                    self._edges.append(Edge(t_us, pin, wire.closed))

    def _is_low(self, pin: int) -> bool:
        return self._wires[pin].is_low()

    def _start_waveform(self, pin: int, waveform: Waveform, low: bool, edges: Iterator[int]) -> None:
        def flip(_t_us: int) -> None:
            if waveform.edges is edges:
                waveform.low = not waveform.low
                plan_next()

        def plan_next() -> None:
            if (t_us := next(edges, None)) is not None:
                self._enqueue(pin, t_us, flip)

        waveform.low, waveform.edges = low, edges
        plan_next()

    def _press(self, pin: int, t_us: int, contact: Contact | None, most_bounce_us: int | None) -> None:
        wire = self._wires[pin]
        wire.presses += 1
        if not wire.finger_down:
            contact = contact or wire.contact or self._contact
            edges = [t_us + offset_us for offset_us in bounce(contact, self._random, most_bounce_us)]
            wire.finger_down, wire.firm_us = True, edges[-1] + FIRM_US
            self._start_waveform(
                pin, wire.switch, True, chain(edges[1:], dropouts(contact, self._random, edges[-1]))
            )

    def _release(self, pin: int, t_us: int, contact: Contact | None, press: int) -> None:
        wire = self._wires[pin]
        if not wire.finger_down or press != wire.presses:
            return
        if t_us < wire.firm_us:
            self._enqueue(pin, wire.firm_us, lambda firm_us: self._release(pin, firm_us, contact, press))
            return
        wire.finger_down = False
        edges = bounce(contact or wire.contact or self._contact, self._random)
        self._start_waveform(pin, wire.switch, False, (t_us + offset_us for offset_us in edges[1:]))
