"""RPi.GPIO's interface, on a virtual header with a switch on each pin.

    from firmware_sim import gpio as GPIO

    GPIO.setmode(GPIO.BCM)
    GPIO.setup(17, GPIO.IN, pull_up_down=GPIO.PUD_UP)
    GPIO.add_event_detect(17, GPIO.FALLING, callback=print)
    GPIO.header.tap(17)  # prints 17, as a rule more than once: the contact bounces

Its edges behave like those of rpi-lgpio, which is what Raspberry Pi OS supplies under that name. A callback
gets only its channel, runs on a thread that all pins share, and may find that the level has changed again.
`bouncetime` waits for quiet. Arguments, errors and warnings are those of the original RPi.GPIO.
"""

import functools
import sys
import threading
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from numbers import Real
from types import ModuleType
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cabinet.clock import MS, monotonic_us
from cabinet.header import HEADER, HEADER_PIN
from firmware_sim._edge_detection import Detector, Dispatcher
from firmware_sim._gpio_header import GpioHeader

__all__ = [
    "BCM", "BOARD", "BOTH", "FALLING", "HARD_PWM", "HIGH", "I2C", "IN", "LOW", "OUT", "PUD_DOWN", "PUD_OFF",
    "PUD_UP", "PWM", "RISING", "RPI_INFO", "RPI_REVISION", "SERIAL", "SPI", "UNKNOWN", "VERSION",
    "add_event_callback", "add_event_detect", "cleanup", "event_detected", "getmode", "gpio_function",
    "header", "input", "install", "output", "pin_factory", "remove_event_detect", "setmode", "setup",
    "setwarnings", "wait_for_edge",
]  # fmt: skip

VERSION = "0.7.2"
UNKNOWN, BOARD, BCM = -1, 10, 11
OUT, IN = 0, 1
LOW, HIGH = 0, 1
PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22
RISING, FALLING, BOTH = 31, 32, 33
SERIAL, SPI, I2C, HARD_PWM = 40, 41, 42, 43
RPI_REVISION = 3
RPI_INFO = {
    "P1_REVISION": RPI_REVISION,
    "REVISION": "c03114",
    "TYPE": "Pi 4 Model B",
    "MANUFACTURER": "Sony UK",
    "PROCESSOR": "BCM2711",
    "RAM": "4GB",
}

#: The switches and wires, on the real clock. It takes BCM numbers in either mode.
header = GpioHeader(monotonic_us)

_LEVELS_BY_EDGE = {RISING: frozenset({False}), FALLING: frozenset({True}), BOTH: frozenset({False, True})}
_BCM_PINS = range(54)
_EEPROM_PINS = (0, 1)  # these have no BOARD numbers
_I2C_PINS = (2, 3)
# The original's values for "not given". gpiozero passes the first.
_NO_BOUNCETIME, _NO_TIMEOUT, _NO_INITIAL = -666, -1, -1
_CONFLICT = "Conflicting edge detection already enabled for this GPIO channel"

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


@dataclass(slots=True)
class _State:
    """What the program has set up, by BCM pin."""

    mode: int | None = None
    warn: bool = True
    ever_set_up: bool = False
    directions: dict[int, int] = field(default_factory=dict)
    pwms: "WeakValueDictionary[int, PWM]" = field(default_factory=WeakValueDictionary)


_state = _State()
_dispatcher = Dispatcher(header)


def install() -> None:
    """Make `import RPi.GPIO` give this module from now on, so that a program runs on it unchanged."""
    package = ModuleType("RPi")
    vars(package).update(GPIO=sys.modules[__name__], __path__=[])
    sys.modules.update({"RPi": package, "RPi.GPIO": sys.modules[__name__]})


def pin_factory() -> Any:
    """A pin factory that runs gpiozero on this module. It calls `install`, and sets BCM mode."""
    install()
    from firmware_sim._gpiozero_factory import SimulatedFactory, rpigpio  # type: ignore[attr-defined]

    rpigpio.GPIO = sys.modules[__name__]  # on a Pi, gpiozero may have imported the real one already
    return SimulatedFactory()


def _channel_is_also(
    keyword: str,
) -> Callable[[Callable[_Parameters, _Result]], Callable[_Parameters, _Result]]:
    """Accept another keyword for `channel`, where RPi.GPIO and rpi-lgpio name that argument differently."""

    def decorate(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
        @functools.wraps(function)
        def call(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Result:
            if keyword in kwargs and "channel" not in kwargs:
                kwargs["channel"] = kwargs.pop(keyword)
            return function(*args, **kwargs)

        return call

    return decorate


def setmode(new_mode: int) -> None:
    if _state.mode not in (None, new_mode):
        raise ValueError("A different mode has already been set!")
    if new_mode not in (BOARD, BCM):
        raise ValueError("An invalid mode was passed to setmode()")
    if _state.mode is None:
        header.open(HEADER_PIN)
        _dispatcher.start()
    _state.mode = new_mode


def getmode() -> int | None:
    return _state.mode


def setwarnings(value: bool) -> None:
    _state.warn = bool(value)


@_channel_is_also("chanlist")
def setup(
    channel: int | Iterable[int], direction: int, pull_up_down: int = PUD_OFF, initial: int | None = None
) -> None:
    """A press reads high on a pulled-down input, and low on any other."""
    initial = None if initial == _NO_INITIAL else initial
    if direction not in (IN, OUT):
        raise ValueError("An invalid direction was passed to setup()")
    if direction == OUT and pull_up_down != PUD_OFF:
        raise ValueError("pull_up_down parameter is not valid for outputs")
    if direction == IN and initial is not None:
        raise ValueError("initial parameter is not valid for inputs")
    if pull_up_down not in (PUD_OFF, PUD_DOWN, PUD_UP):
        raise ValueError("Invalid value for pull_up_down - should be either PUD_OFF, PUD_UP or PUD_DOWN")
    for pin in map(_pin, _as_list(channel)):
        if pin in _I2C_PINS and pull_up_down != PUD_OFF:
            _warn("A physical pull up resistor is fitted on this channel!")
        was_high = _state.directions.get(pin) == OUT and header.is_high(pin)
        level = float(was_high) if initial is None else _level(initial)
        _configure(pin, direction, pull_up_down, level)
        _state.ever_set_up = True


def gpio_function(channel: int) -> int:
    return _state.directions.get(_pin(channel), IN)


def input(channel: int) -> int:
    """The level at this moment, of an input or an output."""
    pin = _pin(channel)
    if pin not in _state.directions:
        raise RuntimeError("You must setup() the GPIO channel first")
    return HIGH if header.is_high(pin) else LOW


def output(channel: int | Iterable[int], value: int | Iterable[int]) -> None:
    """PWM that is running on the pin overrides this."""
    pins = [_pin(one) for one in _as_list(channel)]
    levels = [_level(one) for one in _as_list(value)]
    if not isinstance(value, Iterable):
        levels *= len(pins)
    if len(levels) != len(pins):
        raise RuntimeError("Number of channels != number of values")
    for pin, level in zip(pins, levels, strict=True):
        if _state.directions.get(pin) != OUT:
            raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
        pwm = _state.pwms.get(pin)
        if not (pwm and pwm._running):
            header.drive(pin, level)


class PWM:
    """Software PWM on an output. As on a Pi, it stops when the last reference to this object is dropped."""

    _running = False

    def __init__(self, channel: int, frequency: float) -> None:
        self._pin, self._duty = _pin(channel), 0.0
        self.ChangeFrequency(frequency)
        self._claim()

    def start(self, dc: float) -> None:
        """`dc` is the duty cycle, in percent."""
        self.ChangeDutyCycle(dc)
        self._claim()
        self._running = True
        self._drive()

    def ChangeDutyCycle(self, dc: float) -> None:
        if not 0 <= dc <= 100:
            raise ValueError("dutycycle must have a value from 0.0 to 100.0")
        self._duty = dc / 100
        self._drive()

    def ChangeFrequency(self, frequency: float) -> None:
        if not frequency > 0:
            raise ValueError("frequency must be greater than 0.0")
        self._frequency = float(frequency)
        self._drive()

    def stop(self) -> None:
        """Leave the pin low, and free for another PWM object."""
        if self._running:
            self._running = False
            header.drive(self._pin, 0.0)
        if _state.pwms.get(self._pin) is self:
            del _state.pwms[self._pin]

    def __del__(self) -> None:
        # While Python exits, the callbacks' thread may be frozen with the header's lock held.
        if self._running and not sys.is_finalizing():
            self.stop()

    def _claim(self) -> None:
        if _state.pwms.get(self._pin, self) is not self:
            raise RuntimeError("A PWM object already exists for this GPIO channel")
        if _state.directions.get(self._pin) != OUT:
            raise RuntimeError("You must setup() the GPIO channel as an output first")
        _state.pwms[self._pin] = self

    def _drive(self) -> None:
        if self._running:
            header.drive(self._pin, self._duty, self._frequency)


@_channel_is_also("gpio")
def add_event_detect(
    channel: int, edge: int, callback: Callable[[int], object] | None = None, bouncetime: int | None = None
) -> None:
    """`bouncetime` is in milliseconds."""
    if callback is not None and not callable(callback):
        raise TypeError("Parameter must be callable")
    pin, detector = _input_pin(channel), _new_detector(channel, edge, bouncetime)
    if pin in _dispatcher.detectors:
        raise RuntimeError(_CONFLICT)
    if callback is not None:
        detector.callbacks.append(callback)
    _dispatcher.detectors[pin] = detector


@_channel_is_also("gpio")
def add_event_callback(channel: int, callback: Callable[[int], object]) -> None:
    if not callable(callback):
        raise TypeError("Parameter must be callable")
    detector = _dispatcher.detectors.get(_input_pin(channel))
    if detector is None:
        raise RuntimeError("Add event detection using add_event_detect first before adding a callback")
    detector.callbacks.append(callback)


def remove_event_detect(channel: int) -> None:
    _dispatcher.detectors.pop(_pin(channel), None)


def event_detected(channel: int) -> bool:
    """Whether there has been an edge since this was last asked."""
    detector = _dispatcher.detectors.get(_pin(channel))
    if detector is None or not detector.detected:
        return False
    detector.detected = False
    return True


def wait_for_edge(
    channel: int, edge: int, bouncetime: int | None = None, timeout: int | None = None
) -> int | None:
    """The channel, or None if `timeout` milliseconds pass first.

    It may follow an `add_event_detect` that has the same edge and bouncetime, and no callback.
    """
    pin, wanted = _input_pin(channel), _new_detector(channel, edge, bouncetime)
    timeout = None if timeout == _NO_TIMEOUT else timeout
    if timeout is not None and timeout <= 0:
        raise ValueError("Timeout must be greater than 0")
    if _dispatcher.in_callback:
        raise RuntimeError(
            "wait_for_edge() cannot see an edge from inside a callback. Use add_event_detect()"
        )
    detector = _dispatcher.detectors.get(pin, wanted)
    if detector.callbacks or not detector.detects_the_same_as(wanted):
        raise RuntimeError(_CONFLICT)
    seen = threading.Event()

    def notice(_channel: int) -> None:
        seen.set()

    detector.callbacks.append(notice)
    _dispatcher.detectors[pin] = detector
    try:
        return channel if seen.wait(None if timeout is None else timeout / 1_000) else None
    finally:
        detector.callbacks.remove(notice)
        if _dispatcher.detectors.get(pin) is wanted:
            del _dispatcher.detectors[pin]


@_channel_is_also("chanlist")
def cleanup(channel: int | Iterable[int] | None = None) -> None:
    """Free some channels; or all of them, and forget the mode. The switches and wires stay as they are."""
    named = _state.directions if channel is None or _state.mode is None else map(_pin, _as_list(channel))
    pins = [pin for pin in named if pin in _state.directions]
    for pin in pins:
        _configure(pin, None)
    if channel is None and _state.mode is not None:
        _dispatcher.stop()
        header.close()
        _state.mode = None
    if _state.ever_set_up and not pins:
        _warn("No channels have been set up yet - nothing to clean up!")


def _configure(pin: int, direction: int | None, pull: int = PUD_OFF, level: float = 0.0) -> None:
    """Make a pin an input or an output, or free it with None. Its edge detection and PWM end."""
    _dispatcher.detectors.pop(pin, None)
    if pwm := _state.pwms.get(pin):
        pwm.stop()
    header.set_internal_pull(pin, None if pull == PUD_OFF else pull == PUD_DOWN)
    header.drive(pin, level if direction == OUT else None)
    if direction is None:
        _state.directions.pop(pin, None)
    else:
        _state.directions[pin] = direction


def _new_detector(channel: int, edge: int, bouncetime: int | None) -> Detector:
    if edge not in _LEVELS_BY_EDGE:
        raise ValueError("The edge must be set to RISING, FALLING or BOTH")
    bouncetime = None if bouncetime == _NO_BOUNCETIME else bouncetime
    if bouncetime is not None and not bouncetime > 0:
        raise ValueError("Bouncetime must be greater than 0")
    return Detector(channel, _LEVELS_BY_EDGE[edge], round((bouncetime or 0) * MS), monotonic_us())


def _warn(message: str) -> None:
    if _state.warn:
        warnings.warn(message, RuntimeWarning, stacklevel=4)  # the line that called `setup` or `cleanup`


def _level(value: object) -> float:
    if isinstance(value, str):  # "0" would otherwise be high
        raise ValueError("Value must be an integer/boolean or a list/tuple of integers/booleans")
    return float(bool(value))


def _as_list(values: int | Iterable[int]) -> list[int]:
    return list(values) if isinstance(values, Iterable) else [values]


def _pin(channel: int) -> int:
    """The BCM pin for a channel number in the current mode."""
    if _state.mode is None:
        raise RuntimeError(
            "Please set pin numbering mode using GPIO.setmode(GPIO.BOARD) or GPIO.setmode(GPIO.BCM)"
        )
    if not isinstance(channel, Real):
        raise ValueError("Channel must be an integer or list/tuple of integers")
    if _state.mode == BCM and channel in _BCM_PINS:
        return channel
    if _state.mode == BOARD and isinstance(pin := HEADER.get(channel), int) and pin not in _EEPROM_PINS:
        return pin
    raise ValueError("The channel sent is invalid on a Raspberry Pi")


def _input_pin(channel: int) -> int:
    pin = _pin(channel)
    if _state.directions.get(pin) != IN:
        raise RuntimeError("You must setup() the GPIO channel as an input first")
    return pin
