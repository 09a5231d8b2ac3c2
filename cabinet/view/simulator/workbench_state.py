"""The workbench's state, and the action behind each of its controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from cabinet.clock import MS, Clock
from cabinet.inputs.health import SwitchHealth
from cabinet.panel import Button, Key
from cabinet.view.simulator.scope import Scope
from firmware_sim._contacts import WORN
from firmware_sim._header import Fault, VirtualHeader

GAPS_US = (0, 100, 250, 400, 1 * MS, 5 * MS)
_NOISE_PER_SECOND = 8
_RACE_LEAD_US = 20 * MS
_RACE_OVER_US = 120 * MS  # by then both fingers are up again, and the scope has it all
_SETTLING_US = 8 * MS  # shown after a race's second press


@dataclass(frozen=True, slots=True)
class Damage:
    """The damage that the user has given one simulated switch."""

    worn: bool = False
    noisy: bool = False
    fault: Fault | None = None


class WorkbenchState:
    """The chosen pin, each switch's damage, and the staged race.

    Pass `scope` to `PanelReader.watch`. `health` is `PanelReader.health`.
    """

    def __init__(
        self,
        header: VirtualHeader,
        buttons: Mapping[int, Button],
        clock: Clock,
        health: Callable[[], Mapping[int, SwitchHealth]],
        dead_heat_us: int,
    ) -> None:
        self.buttons = dict(buttons)
        self.scope = Scope(buttons)
        self.health = health
        self.dead_heat_us = dead_heat_us
        self.damage = dict.fromkeys(buttons, Damage())
        self.gap_us = 400
        self.missing_racer: Button | None = None  # a button that gave no press in the last staged race
        self._pins = {button: pin for pin, button in buttons.items()}
        self.pin = self._pins[Button(0, Key.LEFT)]  # the chosen one
        self._header = header
        self._clock = clock
        self._staged_us: int | None = None
        self._staged: tuple[Button, ...] = ()

    @property
    def racers(self) -> tuple[Button, Button]:
        """The chosen button, and the other player's same button. For start, coin or service: the left
        piles.
        """
        seat, key = self.buttons[self.pin]
        if seat is None:
            seat, key = 0, Key.LEFT
        return Button(seat, key), Button(1 - seat, key)

    def update(self) -> None:
        now_us = self._clock()
        self.scope.update(now_us)
        if self._staged_us is not None and now_us >= self._staged_us + _RACE_OVER_US:
            self._finish_race(self._staged_us)

    def choose(self, pin: int) -> None:
        self.pin = pin

    def choose_gap(self, gap_us: int) -> None:
        self.gap_us = gap_us

    def toggle_wear(self) -> None:
        damage = self._change(replace(self.damage[self.pin], worn=not self.damage[self.pin].worn))
        self._header.set_contact(self.pin, WORN if damage.worn else None)

    def toggle_noise(self) -> None:
        damage = self._change(replace(self.damage[self.pin], noisy=not self.damage[self.pin].noisy))
        self._header.set_noise(self.pin, _NOISE_PER_SECOND if damage.noisy else 0)

    def toggle_fault(self, fault: Fault) -> None:
        damage = self.damage[self.pin]
        damage = self._change(replace(damage, fault=None if damage.fault is fault else fault))
        self._header.set_fault(self.pin, damage.fault)

    def toggle_freeze(self) -> None:
        if self.scope.frozen:
            self.scope.resume()
        else:
            self.scope.freeze()

    def stage_race(self) -> None:
        """Tap the chosen button and then its rival, `gap_us` apart, and show the result on the scope."""
        if self._staged_us is None:
            self._staged_us, self._staged = self._clock() + _RACE_LEAD_US, self.racers
            for button, delay_us in zip(self.racers, (0, self.gap_us), strict=True):
                self._header.tap(self._pins[button], self._staged_us + delay_us)

    def show_race(self) -> None:
        if race := self.scope.race:
            self.scope.show(race.start_us, race.margin_us + _SETTLING_US)

    def zoom(self, steps: int) -> None:
        """Zoom about the chosen pin's first edge in view, or else about the middle."""
        scope = self.scope
        in_view = (t_us for t_us in scope.channels[self.pin].raw.edges_us if scope.start_us <= t_us)
        share = (next(in_view, scope.end_us) - scope.start_us) / scope.span_us
        scope.zoom(steps, share if share < 1 else 0.5)

    def _change(self, damage: Damage) -> Damage:
        self.damage[self.pin] = damage
        self.scope.resume()  # a frozen scope would hide what the change does
        return damage

    def _finish_race(self, start_us: int) -> None:
        scope = self.scope
        self._staged_us = self.missing_racer = None
        for button in self._staged:
            if not any(press.at_us >= start_us for press in scope.live[self._pins[button]].presses):
                self.missing_racer, scope.race = button, None
        scope.show(start_us, self.gap_us + _SETTLING_US)
