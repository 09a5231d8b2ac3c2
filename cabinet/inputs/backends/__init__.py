"""The real pins, through gpiod or RPi.GPIO. Neither library is imported until it is needed."""

from importlib.util import find_spec
from typing import Literal

from cabinet.inputs.backends.chip import have_gpiod
from cabinet.inputs.backends.gpiod_source import GpiodSource
from cabinet.inputs.backends.rpi_gpio_source import RpiGpioSource
from cabinet.inputs.edges import EdgeSource


def hardware_source(backend: Literal["auto", "gpiod", "rpi-gpio"]) -> EdgeSource:
    """The edge source for a backend's name. This never fails: errors are raised by the source's `open`.

    `auto` chooses RPi.GPIO only if gpiod 2 is not installed. A chip that is missing, busy or not permitted
    would fail with RPi.GPIO too, and gpiod gives the better explanation.
    """
    if backend == "rpi-gpio" or (backend == "auto" and not have_gpiod() and find_spec("RPi")):
        return RpiGpioSource()
    return GpiodSource()
