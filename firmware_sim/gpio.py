"""RPi.GPIO's interface, on a virtual header with a switch from each pin to ground.

    from firmware_sim import gpio as GPIO

    GPIO.setmode(GPIO.BCM)
    GPIO.setup(17, GPIO.IN, pull_up_down=GPIO.PUD_UP)
    GPIO.add_event_detect(17, GPIO.FALLING, callback=print)
    GPIO.header.tap(17)  # prints 17, as a rule more than once: the contact bounces

It behaves like rpi-lgpio, which is what Raspberry Pi OS supplies under that name. A callback gets only
its channel, runs on a thread that all pins share, and may find that the level has changed again.
`bouncetime` waits for quiet. There is no PWM.
"""

import threading
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cabinet.clock import MS, monotonic_us
from cabinet.header import HEADER
from firmware_sim._edge_detection import Detector, Dispatcher
from firmware_sim._header import VirtualHeader

__all__ = [
    "BCM", "BOARD", "BOTH", "FALLING", "HIGH", "IN", "LOW", "OUT", "PUD_DOWN", "PUD_OFF", "PUD_UP", "RISING",
    "VERSION", "add_event_callback", "add_event_detect", "cleanup", "event_detected", "getmode",
    "gpio_function", "header", "input", "output", "remove_event_detect", "setmode", "setup", "setwarnings",
    "wait_for_edge",
]  # fmt: skip

VERSION = "0.7.2"
BOARD, BCM = 10, 11
OUT, IN = 0, 1
LOW, HIGH = 0, 1
PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22
RISING, FALLING, BOTH = 31, 32, 33

#: The switches, on the real clock. It takes BCM numbers in either mode.
header = VirtualHeader(monotonic_us)

_LEVELS_BY_EDGE = {RISING: frozenset({False}), FALLING: frozenset({True}), BOTH: frozenset({False, True})}
_BCM_PINS = range(54)
_EEPROM_PINS = (0, 1)  # these have no BOARD numbers
_I2C_PINS = (2, 3)


@dataclass(slots=True)
class _State:
    """What the program has set up, by BCM pin."""

    mode: int | None = None
    warn: bool = True
    pulls: dict[int, int] = field(default_factory=dict)  # of the inputs
    outputs: dict[int, int] = field(default_factory=dict)


_state = _State()
_dispatcher = Dispatcher(header)


def setmode(new_mode: int) -> None:
    if _state.mode not in (None, new_mode):
        raise ValueError("A different mode has already been set!")
    if new_mode not in (BOARD, BCM):
        raise ValueError("An invalid mode was passed to setmode()")
    if _state.mode is None:
        header.open([pin for pin in HEADER.values() if isinstance(pin, int)])
        _dispatcher.start()
    _state.mode = new_mode


def getmode() -> int | None:
    return _state.mode


def setwarnings(value: bool) -> None:
    _state.warn = bool(value)


def setup(
    chanlist: int | Iterable[int], direction: int, pull_up_down: int = PUD_OFF, initial: int | None = None
) -> None:
    """A pulled-down input reads low whatever its switch does. A floating one reads as if pulled up."""
    if direction not in (IN, OUT):
        raise ValueError("An invalid direction was passed to setup()")
    if direction == OUT and pull_up_down != PUD_OFF:
        raise ValueError("pull_up_down parameter is not valid for outputs")
    if direction == IN and initial is not None:
        raise ValueError("initial parameter is not valid for inputs")
    if pull_up_down not in (PUD_OFF, PUD_DOWN, PUD_UP):
        raise ValueError("Invalid value for pull_up_down - should be either PUD_OFF, PUD_UP or PUD_DOWN")
    for pin in _pins(chanlist):
        if _state.warn and pin in _I2C_PINS and pull_up_down != PUD_OFF:
            warnings.warn("A physical pull up resistor is fitted on this channel!", Warning, stacklevel=2)
        level = _state.outputs.get(pin, LOW) if initial is None else int(bool(initial))
        _free(pin)
        if direction == IN:
            _state.pulls[pin] = pull_up_down
        else:
            _state.outputs[pin] = level


def gpio_function(channel: int) -> int:
    return OUT if _pin(channel) in _state.outputs else IN


def input(channel: int) -> int:
    pin = _pin(channel)
    if pin in _state.outputs:
        return _state.outputs[pin]
    if pin not in _state.pulls:
        raise RuntimeError("You must setup() the GPIO channel first")
    return LOW if _state.pulls[pin] == PUD_DOWN or header.levels().get(pin) else HIGH


def output(channel: int | Iterable[int], value: int | Iterable[int]) -> None:
    """An output drives nothing, but `input` reads it back."""
    pins = _pins(channel)
    values = list(value) if isinstance(value, Iterable) else [value]
    if len(values) == 1:
        values *= len(pins)
    if len(values) != len(pins):
        raise RuntimeError("Number of channels != number of values")
    for pin, level in zip(pins, values, strict=True):
        if pin not in _state.outputs:
            raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
        _state.outputs[pin] = int(bool(level))


def add_event_detect(
    channel: int, edge: int, callback: Callable[[int], object] | None = None, bouncetime: int | None = None
) -> None:
    """`bouncetime` is in milliseconds."""
    if callback is not None and not callable(callback):
        raise TypeError("Parameter must be callable")
    pin = _input_pin(channel)
    if edge not in _LEVELS_BY_EDGE:
        raise ValueError("The edge must be set to RISING, FALLING or BOTH")
    if bouncetime is not None and bouncetime <= 0:
        raise ValueError("Bouncetime must be greater than 0")
    if pin in _dispatcher.detectors:
        raise RuntimeError("Conflicting edge detection already enabled for this GPIO channel")
    watched_levels = frozenset() if _state.pulls[pin] == PUD_DOWN else _LEVELS_BY_EDGE[edge]
    callbacks = [] if callback is None else [callback]
    _dispatcher.detectors[pin] = Detector(
        channel, watched_levels, (bouncetime or 0) * MS, monotonic_us(), callbacks
    )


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
    """The channel, or None if `timeout` milliseconds pass first."""
    if timeout is not None and timeout <= 0:
        raise ValueError("Timeout must be greater than 0")
    seen = threading.Event()
    add_event_detect(channel, edge, lambda _channel: seen.set(), bouncetime)
    try:
        return channel if seen.wait(None if timeout is None else timeout / 1_000) else None
    finally:
        remove_event_detect(channel)


def cleanup(chanlist: int | Iterable[int] | None = None) -> None:
    """Free some channels; or all of them, and forget the mode. The switches stay as they are."""
    if _state.mode is None:
        return
    pins = [*_state.pulls, *_state.outputs] if chanlist is None else _pins(chanlist)
    if _state.warn and not pins:
        warnings.warn("No channels have been set up yet - nothing to clean up!", Warning, stacklevel=2)
    for pin in pins:
        _free(pin)
    if chanlist is None:
        _dispatcher.stop()
        header.close()
        _state.mode = None


def _free(pin: int) -> None:
    for by_pin in (_state.pulls, _state.outputs, _dispatcher.detectors):
        by_pin.pop(pin, None)


def _pin(channel: int) -> int:
    """The BCM pin for a channel number in the current mode."""
    if _state.mode is None:
        raise RuntimeError(
            "Please set pin numbering mode using GPIO.setmode(GPIO.BOARD) or GPIO.setmode(GPIO.BCM)"
        )
    if _state.mode == BCM and channel in _BCM_PINS:
        return channel
    if _state.mode == BOARD and isinstance(pin := HEADER.get(channel), int) and pin not in _EEPROM_PINS:
        return pin
    raise ValueError("The channel sent is invalid on a Raspberry Pi")


def _pins(chanlist: int | Iterable[int]) -> list[int]:
    return [_pin(channel) for channel in (chanlist if isinstance(chanlist, Iterable) else [chanlist])]


def _input_pin(channel: int) -> int:
    pin = _pin(channel)
    if pin not in _state.pulls:
        raise RuntimeError("You must setup() the GPIO channel as an input first")
    return pin
