"""The header of `firmware_sim.gpio`: the switches, and also pull-downs, outputs and jumper wires."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from cabinet.clock import SECOND, Clock
from firmware_sim._arguments import check_pin
from firmware_sim._header import VirtualHeader, Waveform

_FASTEST_HZ = 10_000  # faster PWM is slowed to this on a jumper, so that its edges can be simulated in time


@dataclass(frozen=True, slots=True)
class _Output:
    """What a pin drives. It is high for the first `duty` (0 to 1) of each cycle, counted from `since_us`."""

    duty: float
    frequency: float | None  # None for a steady level
    since_us: int

    @property
    def _period_us(self) -> float:
        return SECOND / min(self.frequency or 1, _FASTEST_HZ)

    def is_high(self, t_us: int) -> bool:
        return (t_us - self.since_us) / self._period_us % 1 < self.duty

    def edges_after(self, t_us: int) -> Iterator[int]:
        if 0 < self.duty < 1:
            now = (t_us - self.since_us) / self._period_us
            for cycle in count(int(now)):
                for edge in (cycle + self.duty, cycle + 1):
                    if edge > now:
                        yield self.since_us + round(edge * self._period_us)


class GpioHeader(VirtualHeader):
    """Each switch is wired to suit its pin: to 3.3 V if the pin is pulled down, and otherwise to ground.

    Pins are BCM numbers. In the edges and levels that are read from it, "closed" means that the line is low.
    """

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._internal_pull_downs: dict[int, bool] = {}  # a pin with no internal pull has no entry
        self._external_pull_downs: dict[int, bool] = {}
        self._outputs: dict[int, _Output] = {}
        self._jumpers: dict[int, int] = {}  # from an input to the output that drives it
        self._jumper_levels: defaultdict[int, Waveform] = defaultdict(Waveform)
        self._driven_inputs: set[int] = set()

    def output_level(self, pin: int) -> float | None:
        """1 for high, 0 for low, or the duty cycle between them. None if the pin is not an output."""
        check_pin(pin)
        output = self._outputs.get(pin)
        return output.duty if output else None

    def pwm_frequency(self, pin: int) -> float | None:
        """In hertz. None if no PWM is running on the pin."""
        check_pin(pin)
        output = self._outputs.get(pin)
        return output.frequency if output else None

    def connect(self, output_pin: int | None, input_pin: int) -> None:
        """Run a jumper wire from an output to an input, where it overrides the switch. None removes it."""
        check_pin(input_pin)
        with self._changed:
            if output_pin is None:
                self._jumpers.pop(input_pin, None)
            else:
                check_pin(output_pin)
                self._jumpers[input_pin] = output_pin
            self._follow_jumper(input_pin)

    def set_pull_down(self, pin: int, fitted: bool = True) -> None:
        """Fit or remove a resistor to ground, for a program that sets no pull of its own."""
        self._schedule(pin, None, lambda _t_us: self._external_pull_downs.update({pin: fitted}))

    # The rest is for `firmware_sim.gpio` alone. It also passes the chip's pins that are not on the header.

    def set_internal_pull(self, pin: int, down: bool | None) -> None:
        def change(_t_us: int) -> None:
            if down is None:
                self._internal_pull_downs.pop(pin, None)
            else:
                self._internal_pull_downs[pin] = down

        self._schedule_unchecked(pin, None, change)

    def drive(self, pin: int, duty: float | None, frequency: float | None = None) -> None:
        """Set what an output drives. A `duty` of None makes the pin an input again."""
        with self._changed:
            if duty is None:
                self._outputs.pop(pin, None)
            else:
                self._outputs[pin] = _Output(duty, frequency, self._clock())
            for input_pin, output_pin in self._jumpers.items():
                if output_pin == pin:
                    self._follow_jumper(input_pin)

    def is_high(self, pin: int) -> bool:
        with self._changed:
            self._run_due_actions()
            output = self._outputs.get(pin)
            return output.is_high(self._clock()) if output else not self._is_low(pin)

    def _follow_jumper(self, pin: int) -> None:
        """From now on, give an input the level of the output at the other end of its jumper, if any."""
        output = self._outputs.get(self._jumpers[pin]) if pin in self._jumpers else None

        def start(t_us: int) -> None:
            if output:
                self._driven_inputs.add(pin)
                low, edges = not output.is_high(t_us), output.edges_after(t_us)
            else:
                self._driven_inputs.discard(pin)
                low, edges = False, iter(())
            self._start_waveform(pin, self._jumper_levels[pin], low, edges)

        self._schedule(pin, None, start)

    def _is_low(self, pin: int) -> bool:
        if pin in self._driven_inputs:
            return self._jumper_levels[pin].low
        pulled_down = self._internal_pull_downs.get(pin, self._external_pull_downs.get(pin, False))
        return super()._is_low(pin) != pulled_down
