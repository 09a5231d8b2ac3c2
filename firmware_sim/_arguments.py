"""Checks of the arguments that a script gives to the simulator.

A press is simulated later than the call that asks for it, and perhaps on another thread. So each argument is
checked in the call itself, where the script's author will see the error.
"""

import math
from numbers import Real

from cabinet.header import HEADER_PIN


def check_pin(pin: int) -> None:
    if not isinstance(pin, Real) or pin not in HEADER_PIN:
        raise ValueError(
            f"There is no pin {pin!r} on the header. Use a BCM number from 0 to 27, even in BOARD mode."
        )


def check_amount(name: str, value: float, unit: str) -> None:
    """Refuse anything but a finite number, 0 or more, as the argument `name`."""
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise ValueError(f"{name} must be a number of {unit}, 0 or more, not {value!r}.")


def whole_us(name: str, value_us: float) -> int:
    """Check and round a time or a duration."""
    check_amount(name, value_us, "microseconds")
    return round(value_us)
