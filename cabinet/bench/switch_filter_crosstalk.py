"""Races on leads that pick up each other's bounce or a lamp's, as true edges or as a kernel reports them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cabinet.bench.filtered_panels import FilteredPanels
from cabinet.bench.modeled_kernel import ALWAYS_SEEN_US, as_reported
from cabinet.clock import MS
from cabinet.inputs.edges import Edge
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
        changes_us = {
            pin: _changes_us([*_closures(times_us.get(pin, [])), *pulses])
            for pin, pulses in self._pulses(times_us).items()
        }
        edges = as_reported(changes_us, random) if self._kernel else _true_edges(changes_us)
        signals = [decision.signal for decision in self.decide(edges)]
        pressed = [signal.pin for signal in signals if signal.change is Change.PRESS]

        outcome.presses_wrong += abs(pressed.count(first) - 1) + abs(pressed.count(second) - 1)
        if dead_heat:
            outcome.dead_heats_won.update(pin in self._piles_by_seat[0] for pin in pressed[:1])
            return
        misjudged = pressed[:1] != [first]
        outcome.races += 1
        outcome.misjudged += misjudged
        if times_us[first][1] - times_us[first][0] > ALWAYS_SEEN_US:
            outcome.long_contact_races += 1
            outcome.long_contact_misjudged += misjudged

    def _pulses(self, times_us: dict[int, list[int]]) -> dict[int, list[_Closure]]:
        """What each lead picks up in this turn, given the times at which the two contacts changed."""
        first, second = times_us
        return {first: self._echoes(times_us[second]), second: self._echoes(times_us[first])}

    def _echoes(self, causes_us: Iterable[int]) -> list[_Closure]:
        starts_us = (t_us + self.random.randint(*_ECHO_LAG_US) for t_us in causes_us)
        return [(start_us, start_us + self.random.randint(*_ECHO_LENGTH_US)) for start_us in starts_us]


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


def _closures(changes_us: list[int]) -> Iterator[_Closure]:
    return zip(changes_us[::2], changes_us[1::2], strict=True)


def _changes_us(closures: list[_Closure]) -> list[int]:
    """When a line changes, if it is low whenever any of `closures` pulls it low."""
    changes_us: list[int] = []
    for start_us, end_us in sorted(closures):
        if changes_us and start_us <= changes_us[-1]:
            changes_us[-1] = max(end_us, changes_us[-1])
        else:
            changes_us += start_us, end_us
    return changes_us


def _true_edges(changes_us: dict[int, list[int]]) -> Iterator[Edge]:
    for pin, times_us in changes_us.items():
        yield from (Edge(t_us, pin, number % 2 == 0) for number, t_us in enumerate(times_us))
