"""Races between two leads that pick up each other's bounce, as true edges or as a kernel reports them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from cabinet.clock import MS, VirtualClock
from cabinet.inputs.edges import Edge, edges_for_interrupt
from cabinet.inputs.filter import SwitchFilter
from cabinet.panel import Change, Key
from cabinet.settings import Settings
from cabinet.settings.switches import InputSettings
from firmware_sim._header import VirtualHeader

_TURN_US = 60 * MS
# Ranges, from least to most.
_RACE_MARGIN_US = (300, 1_500)
_DEAD_HEAT_MARGIN_US = (0, 200)
_ECHO_LAG_US = (0, 2)
_ECHO_LENGTH_US = (1, 8)
# The model of a kernel. These times are assumed, not measured.
_DATING_DELAY_US = (2, 4)  # from an edge to its timestamp
_HIGHER_PIN_DELAY_US = 4  # on top of that, since the lower pin is served first
_READING_DELAY_US = (5, 30)  # from the timestamp to the reading of the level
_ALWAYS_SEEN_US = _DATING_DELAY_US[1] + _HIGHER_PIN_DELAY_US + _READING_DELAY_US[1]

_Closure = tuple[int, int]  # the times at which a line goes low, and high again


@dataclass(slots=True)
class CrosstalkResults:
    """The filter's mistakes over a whole trial."""

    races: int = 0
    misjudged: int = 0
    # The same, for races whose first contact is sure to outlast the kernel's reading of the level.
    long_contact_races: int = 0
    long_contact_misjudged: int = 0
    presses_wrong: int = 0  # lost or doubled
    dead_heats_won: Counter[bool] = field(default_factory=Counter)  # by whether player 1 won


class CrosstalkTrial:
    """Plays races and dead heats between pile buttons. Each edge of one switch echoes on the other's lead.

    With `kernel`, the filter gets what the gpiod backend would give it. Otherwise it gets every edge at its
    true time, as from a logic analyzer.
    """

    def __init__(self, settings: InputSettings, seed: int = 0, *, kernel: bool) -> None:
        buttons = Settings().pins.buttons()
        self.outcome = CrosstalkResults()
        self._kernel = kernel
        self._filter = SwitchFilter(buttons, settings, {}, start_us=0)
        self._random = Random(seed)
        self._clock = VirtualClock()
        self._header = VirtualHeader(self._clock, seed)
        self._header.open(buttons)
        self._piles_by_seat = [
            [pin for pin, button in buttons.items() if button in ((seat, Key.LEFT), (seat, Key.RIGHT))]
            for seat in (0, 1)
        ]

    def play(self, races: int) -> CrosstalkResults:
        """Play this many races, with a dead heat after every second one."""
        for turn in range(races + races // 2):
            self._play_turn(dead_heat=turn % 3 == 2)
        return self.outcome

    def _play_turn(self, *, dead_heat: bool) -> None:
        random, outcome = self._random, self.outcome
        first, second = (random.choice(piles) for piles in random.sample(self._piles_by_seat, 2))
        margin_us = random.randint(*(_DEAD_HEAT_MARGIN_US if dead_heat else _RACE_MARGIN_US))
        for pin, after_us in (first, MS), (second, MS + margin_us):
            self._header.tap(pin, self._clock() + after_us, random.randint(8 * MS, 15 * MS))
        self._clock.now_us += _TURN_US
        contacts = self._header.drain().edges
        times_us = {pin: [edge.t_us for edge in contacts if edge.pin == pin] for pin in (first, second)}
        for pin, rival in (first, second), (second, first):
            edges = self._with_echoes(pin, times_us[pin], times_us[rival])
            for edge in self._as_interrupts(edges, higher_pin=pin > rival) if self._kernel else edges:
                self._filter.feed(edge)
        signals = [decision.signal for decision in self._filter.advance(self._clock())]
        pressed = [signal.pin for signal in signals if signal.change is Change.PRESS]

        outcome.presses_wrong += abs(pressed.count(first) - 1) + abs(pressed.count(second) - 1)
        if dead_heat:
            outcome.dead_heats_won.update(pin in self._piles_by_seat[0] for pin in pressed[:1])
            return
        misjudged = pressed[:1] != [first]
        outcome.races += 1
        outcome.misjudged += misjudged
        if times_us[first][1] - times_us[first][0] > _ALWAYS_SEEN_US:
            outcome.long_contact_races += 1
            outcome.long_contact_misjudged += misjudged

    def _with_echoes(self, pin: int, own_us: list[int], rivals_us: list[int]) -> list[Edge]:
        """A line's edges, given the times at which its own contact and the rival's changed."""
        closures = list(zip(own_us[::2], own_us[1::2], strict=True))
        for t_us in rivals_us:
            start_us = t_us + self._random.randint(*_ECHO_LAG_US)
            closures.append((start_us, start_us + self._random.randint(*_ECHO_LENGTH_US)))
        return _merged_edges(pin, closures)

    def _as_interrupts(self, edges: list[Edge], *, higher_pin: bool) -> Iterator[Edge]:
        """One line's edges as the gpiod backend would give them.

        An interrupt is dated late, and its level is read later still. Edges in between are lost, or half the
        time raise one more interrupt. So an echo mostly comes as one or two pulses of zero length.
        """
        random, index, was_closed, read_us = self._random, 0, False, 0
        again = False
        while again or index < len(edges):
            raised_us = read_us if again else edges[index].t_us
            dated_us = raised_us + random.randint(*_DATING_DELAY_US) + _HIGHER_PIN_DELAY_US * higher_pin
            read_us = dated_us + random.randint(*_READING_DELAY_US)
            index += not again
            served = index
            while index < len(edges) and edges[index].t_us <= read_us:
                index += 1
            level = edges[index - 1]._replace(t_us=dated_us)
            yield from edges_for_interrupt(level, was_closed)
            was_closed, again = level.closed, index > served and random.random() < 0.5


def _merged_edges(pin: int, closures: list[_Closure]) -> list[Edge]:
    """The edges of a line that is low whenever any of `closures` pulls it low."""
    edges: list[Edge] = []
    for start_us, end_us in sorted(closures):
        if edges and start_us <= edges[-1].t_us:
            edges[-1] = Edge(max(end_us, edges[-1].t_us), pin, False)
        else:
            edges += Edge(start_us, pin, True), Edge(end_us, pin, False)
    return edges
