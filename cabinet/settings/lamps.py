"""The settings of the lamps in the buttons."""

from dataclasses import dataclass
from typing import Literal

from cabinet.settings.define import setting

LampWiring = Literal["direct", "transistors"]


@dataclass(frozen=True, slots=True)
class LampSettings:
    """The [lamps] section."""

    fitted: bool = setting(False, "A lamp board is wired to GPIO2 and GPIO3. The simulator always has one.")
    brightness: int = setting(100, "The lamps' brightness, in percent.", span=(0, 100), step=10)
    wiring: LampWiring = setting(
        "direct", "Whether the board sinks each lamp's current, or switches a transistor."
    )
    # The chip can be set higher, but 112 is also the address at which every PCA9685 answers after power-up.
    address: int = setting(
        64, "The board's I2C address. With no pad soldered it is 64 (0x40).", span=(64, 111)
    )
