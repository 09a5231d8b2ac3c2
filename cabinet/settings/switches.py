"""How the switches are read. docs/input.md gives the reason for each timing."""

from dataclasses import dataclass
from typing import Literal

from cabinet.settings.define import setting

Backend = Literal["auto", "gpiod", "rpi-gpio", "sim"]

# The worst switch that the timings have to allow for. The simulator's contacts have the same limits.
LONGEST_BOUNCE_US = 6_200
LONGEST_GAP_US = 1_500  # within a bounce
# A dropout is a moment in which a held contact opens. None comes sooner than this after a bounce or another.
BETWEEN_DROPOUTS_US = 3_000


@dataclass(frozen=True, slots=True)
class InputSettings:
    """The [input] section: the backend, and the switch filter's timings."""

    backend: Backend = setting("auto", "How the pins are read. auto prefers gpiod.")
    # The smallest confirm_us is above the largest dead_heat_us. So by the time a press is confirmed, any
    # press that ties with it has already made its first contact.
    confirm_us: int = setting(
        550, "Microseconds closed without a break that make a press real.", span=(300, 5_000), step=50
    )
    gap_us: int = setting(
        2_000, "Microseconds open after which a brief contact was noise.", span=(500, 10_000), step=100
    )
    settle_us: int = setting(
        7_500, "The most microseconds that a bouncing switch holds others up.", span=(1_000, 30_000), step=500
    )
    release_us: int = setting(
        10_000, "Microseconds open that make a release.", span=(3_000, 50_000), step=1_000
    )
    dead_heat_us: int = setting(
        200, "Two players' presses this many microseconds apart are a dead heat.", span=(0, 250), step=10
    )
    crosstalk_us: int = setting(
        50, "A closure under this many microseconds may be crosstalk. 0 is off.", span=(0, 250), step=10
    )
    chatter_ms: int = setting(
        500, "Milliseconds of ceaseless edges before a switch is set aside.", span=(100, 10_000), step=100
    )
    stuck_seconds: int = setting(
        60, "Seconds held down before a switch is set aside.", span=(5, 3_600), step=5
    )
