"""The real pins, through gpiod or RPi.GPIO. Neither library is imported until it is needed."""

from importlib.util import find_spec
from typing import Literal

from cabinet.inputs.backends.chip import have_gpiod
from cabinet.inputs.backends.gpiod_source import GpiodSource
from cabinet.inputs.backends.rpi_gpio_source import RpiGpioSource
from cabinet.inputs.edges import EdgeSource


def hardware_source(backend: Literal["auto", "gpiod", "rpi-gpio"]) -> EdgeSource:
    """The source for a backend's name. Whatever is wrong with it comes out of its `open`.

    `auto` turns to RPi.GPIO only for want of gpiod 2. A chip that is missing, busy or forbidden would be so
    for RPi.GPIO too, and gpiod can say why.
    """
    if backend == "rpi-gpio" or (backend == "auto" and not have_gpiod() and find_spec("RPi")):
        return RpiGpioSource()
    return GpiodSource()
