"""Races on leads that pick up each other's bounce or a lamp's, as true edges or as a kernel reports them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cabinet.bench.filtered_panels import FilteredPanels
from cabinet.clock import MS
from cabinet.inputs.edges import Edge, edges_for_interrupt
from cabinet.panel import Change, Key
from cabinet.settings.switches import InputSettings

_TURN_US = 60 * MS
# Ranges, from least to most.
_RACE_MARGIN_US = (300, 1_500)
_DEAD_HEAT_MARGIN_US = (0, 200)
_ECHO_LAG_US = (0, 2)
_ECHO_LENGTH_US = (1, 8)
_LAMP_PERIOD_US = 5_079  # the nearest to 200 Hz that the lamps' chip has
_LAMP_DUTY = 0.36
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


class CrosstalkTrial(FilteredPanels):
    """Plays races and dead heats between pile buttons. Each edge of one switch echoes on the other's lead.

    With `kernel`, the filter gets what the gpiod backend would give it. Otherwise it gets every edge at its
    true time, as from a logic analyzer.
    """

    def __init__(self, settings: InputSettings, seed: int = 0, *, kernel: bool) -> None:
        super().__init__(settings, seed)
        self.outcome = CrosstalkResults()
        self._kernel = kernel
        self._piles_by_seat = self.pins_by_seat((Key.LEFT, Key.RIGHT))

    def play(self, races: int) -> CrosstalkResults:
        """Play this many races, with a dead heat after every second one."""
        for turn in range(races + races // 2):
            self._play_turn(dead_heat=turn % 3 == 2)
        return self.outcome

    def _play_turn(self, *, dead_heat: bool) -> None:
        random, outcome = self.random, self.outcome
        first, second = (random.choice(piles) for piles in random.sample(self._piles_by_seat, 2))
        margin_us = random.randint(*(_DEAD_HEAT_MARGIN_US if dead_heat else _RACE_MARGIN_US))
        for pin, after_us in (first, MS), (second, MS + margin_us):
            self.header.tap(pin, self.clock() + after_us, random.randint(8 * MS, 15 * MS))
        self.clock.now_us += _TURN_US
        contacts = self.header.drain().edges
        times_us = {pin: [edge.t_us for edge in contacts if edge.pin == pin] for pin in (first, second)}
        edges: list[Edge] = []
        for pin, pulses in self._pulses(times_us).items():
            own_us = times_us.get(pin, [])
            line = _merged_edges(pin, [*zip(own_us[::2], own_us[1::2], strict=True), *pulses])
            edges += self._as_interrupts(line, higher_pin=pin > min(times_us)) if self._kernel else line
        signals = [decision.signal for decision in self.decide(edges)]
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

    def _pulses(self, times_us: dict[int, list[int]]) -> dict[int, list[_Closure]]:
        """What each lead picks up in this turn, given the times at which the two contacts changed."""
        first, second = times_us
        return {first: self._echoes(times_us[second]), second: self._echoes(times_us[first])}

    def _echoes(self, causes_us: Iterable[int]) -> list[_Closure]:
        starts_us = (t_us + self.random.randint(*_ECHO_LAG_US) for t_us in causes_us)
        return [(start_us, start_us + self.random.randint(*_ECHO_LENGTH_US)) for start_us in starts_us]

    def _as_interrupts(self, edges: list[Edge], *, higher_pin: bool) -> Iterator[Edge]:
        """One line's edges as the gpiod backend would give them.

        An interrupt is dated late, and its level is read later still. Edges in between are lost, or half the
        time raise one more interrupt. So an echo mostly comes as one or two pulses of zero length.
        Linux lets an edge in between replace the date, where this keeps the first.
        """
        random, index, was_closed, read_us = self.random, 0, False, 0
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


class LampNoiseTrial(CrosstalkTrial):
    """The same races, but each pile button's lead echoes the switching of its own dimmed lamp instead."""

    def _pulses(self, times_us: dict[int, list[int]]) -> dict[int, list[_Closure]]:
        pins = [pin for piles in self._piles_by_seat for pin in piles]
        return {pin: self._echoes(self._switchings_us(place / len(pins))) for place, pin in enumerate(pins)}

    def _switchings_us(self, phase: float) -> Iterator[int]:
        """When in this turn a lamp went on or off."""
        from_us = self.clock() - _TURN_US
        for share in phase, phase + _LAMP_DUTY:
            first_us = from_us + round(share * _LAMP_PERIOD_US - from_us) % _LAMP_PERIOD_US
            yield from range(first_us, self.clock(), _LAMP_PERIOD_US)


def _merged_edges(pin: int, closures: list[_Closure]) -> list[Edge]:
    """The edges of a line that is low whenever any of `closures` pulls it low."""
    edges: list[Edge] = []
    for start_us, end_us in sorted(closures):
        if edges and start_us <= edges[-1].t_us:
            edges[-1] = Edge(max(end_us, edges[-1].t_us), pin, False)
        else:
            edges += Edge(start_us, pin, True), Edge(end_us, pin, False)
    return edges
