"""How the switches are read."""

from dataclasses import dataclass
from typing import Literal

from cabinet.settings.define import setting

Backend = Literal["auto", "gpiod", "rpi-gpio", "sim"]


@dataclass(frozen=True, slots=True)
class InputSettings:
    backend: Backend = setting("auto", "How the pins are read. auto prefers gpiod.")
