"""The input benchmark's trial: scripted fingers and noise on the virtual header, and their marking."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from random import Random
from typing import NamedTuple

from cabinet.clock import MS, VirtualClock
from cabinet.inputs.edges import Edge
from cabinet.inputs.filter import Decision, SwitchFilter
from cabinet.panel import Change
from cabinet.settings import Settings
from cabinet.settings.switches import InputSettings
from firmware_sim._contacts import (
    LONGEST_DROPOUT_US,
    LONGEST_GAP_US,
    LONGEST_SPIKE_US,
    NEW,
    TYPICAL,
    WORN,
    Contact,
    log_uniform_us,
)
from firmware_sim._header import Fault, VirtualHeader

_WORST = Contact(least_bounce_us=6_200, mean_bounce_us=6_200, most_bounce_us=6_200, dropouts_per_second=50)
_LEAD_IN_US = 3 * MS  # noise starts this long before a turn's first press, where it can hold that press up
_REST_US = 20 * MS  # from the last finger's lifting to the next turn


class Turn(Enum):
    LONE = auto()
    RACE = auto()
    UPSET = auto()  # a race in which the earlier finger has much the worse switch
    DEAD_HEAT = auto()


class _Tap(NamedTuple):
    pin: int
    t_us: int
    hold_us: int
    contact: Contact


@dataclass(slots=True)
class Marks:
    presses: int = 0
    lost: int = 0
    extra: int = 0  # doubled or invented
    misdated: int = 0
    bad_releases: int = 0
    races_misjudged: int = 0
    heats_won: Counter[int | None] = field(default_factory=Counter)
    delays_us: list[int] = field(default_factory=list)  # on the design model's contacts
    upset_delays_us: list[int] = field(default_factory=list)
    lone_delays_us: list[int] = field(default_factory=list)
    debounced_delays_us: list[int] = field(default_factory=list)  # the same presses, waiting for quiet


class Trial:
    """Plays turns on the 14 panel buttons, or on 13 while the other chatters from start to end."""

    def __init__(self, settings: InputSettings, seed: int, *, chatter: bool) -> None:
        buttons = Settings().pins.buttons()
        self.marks = Marks()
        self.switches = SwitchFilter(buttons, settings, {}, start_us=0)
        self._random = Random(seed)
        self._clock = VirtualClock()
        self._header = VirtualHeader(self._clock, seed)
        self._header.open(buttons)
        self._seats = [[pin for pin, button in buttons.items() if button.seat == seat] for seat in (0, 1)]
        if chatter:
            self._header.set_fault(self._seats[0].pop(), Fault.CHATTERING)

    def play(self, presses: int) -> Marks:
        while self.marks.presses < presses:
            self._play_turn(self._random.choices(list(Turn), weights=(5, 2, 1, 2))[0])
        return self.marks

    def _play_turn(self, turn: Turn) -> None:
        random = self._random
        taps = self._script(turn, self._clock() + _LEAD_IN_US)
        for tap in taps:
            self._header.tap(*tap)
        end_us = max(tap.t_us + tap.hold_us for tap in taps)
        idle = [pin for pins in self._seats for pin in pins if all(pin != tap.pin for tap in taps)]
        noisy, neighbor = random.sample(idle, 2)
        # Noise just before a press on its own line would pass for its first contact, so there it comes after.
        pin, from_us = random.choice([(noisy, self._clock()), (taps[0].pin, taps[0].t_us)])
        end_us = max(end_us, self._disturb(pin, random.randint(from_us, end_us)))
        self._clock.now_us = end_us + _REST_US
        edges = self._header.drain().edges
        first = [edge for edge in edges if edge.pin == taps[0].pin]
        for edge in edges + (self._crosstalk(first, neighbor) if random.random() < 0.2 else []):
            self.switches.feed(edge)
        self._mark(turn, taps, self.switches.advance(self._clock()), first)

    def _script(self, turn: Turn, t_us: int) -> list[_Tap]:
        random = self._random
        pins = [random.choice(seat) for seat in random.sample(self._seats, 2)]
        if turn is Turn.DEAD_HEAT:
            gap_us = random.randint(0, 200)
        else:
            gap_us = random.choice((250, random.randint(250, 3 * MS)))
        contacts = (random.choice((WORN, _WORST)), NEW) if turn is Turn.UPSET else (TYPICAL, TYPICAL)
        taps = [
            _Tap(pin, start_us, random.choice((5 * MS, random.randint(5 * MS, 60 * MS))), contact)
            for pin, start_us, contact in zip(pins, (t_us, t_us + gap_us), contacts, strict=True)
        ]
        return taps[:1] if turn is Turn.LONE else taps

    def _disturb(self, pin: int, t_us: int) -> int:
        """Add a spike or a burst of them, and give the time at which it ends."""
        for _ in range(self._random.choice((1, self._random.randint(2, 12)))):
            width_us = self._random.choice((LONGEST_SPIKE_US, self._random.randint(1, LONGEST_SPIKE_US)))
            self._header.spike(pin, t_us, width_us)
            t_us += width_us + log_uniform_us(self._random, LONGEST_GAP_US)
        return t_us

    def _crosstalk(self, edges: list[Edge], neighbor: int) -> list[Edge]:
        pulses: list[Edge] = []
        for t_us, _, _ in edges:
            if not pulses or pulses[-1].t_us < t_us:
                pulses += (
                    Edge(t_us + 1, neighbor, True),
                    Edge(t_us + self._random.randint(2, 20), neighbor, False),
                )
        return pulses

    def _mark(self, turn: Turn, taps: list[_Tap], decisions: list[Decision], first: list[Edge]) -> None:
        marks = self.marks
        presses = [decision for decision in decisions if decision.signal.change is Change.PRESS]
        released = Counter(signal.pin for signal, _, _ in decisions if signal.change is Change.RELEASE)
        pressed = Counter(press.signal.pin for press in presses)
        scripted: Counter[int | None] = Counter(tap.pin for tap in taps)
        marks.presses += len(taps)
        marks.lost += (scripted - pressed).total()
        marks.extra += (pressed - scripted).total()
        marks.bad_releases += (scripted - released).total() + (released - scripted).total()
        for tap in taps:
            if press := next((press for press in presses if press.signal.pin == tap.pin), None):
                marks.misdated += press.signal.t_us != tap.t_us
                delays_us = marks.upset_delays_us if turn is Turn.UPSET else marks.delays_us
                delays_us.append(press.at_us - tap.t_us)
        if not presses:
            return
        winner = presses[0].signal
        if turn is Turn.LONE:
            marks.lone_delays_us.append(presses[0].at_us - taps[0].t_us)
            marks.debounced_delays_us.append(_quiet_at_us(first) - taps[0].t_us)
        elif turn is Turn.DEAD_HEAT:
            marks.heats_won[winner.button and winner.button.seat] += 1
        else:
            marks.races_misjudged += winner.pin != taps[0].pin


def _quiet_at_us(edges: list[Edge]) -> int:
    """When a debouncer with no overhead reports a press, waiting just long enough to ride out a dropout."""
    for edge, following in pairwise(edges):
        if edge.closed and following.t_us - edge.t_us > LONGEST_DROPOUT_US:
            return edge.t_us + LONGEST_DROPOUT_US
    return edges[-1].t_us  # it would lose this tap altogether
