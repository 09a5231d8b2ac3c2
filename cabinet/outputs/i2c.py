"""The header's I2C bus, and what its errors mean for the lamps."""

import errno
import sys
from collections.abc import Callable, Sequence
from typing import Protocol

from cabinet.installed import how_to_install_again

# GPIO2 and GPIO3: the one hardware bus that every model has on the same pins, and the default pin map has no
# other pair to spare. A power button that grounds GPIO3 makes writes fail for as long as it is down.
BUS_DEVICE = "/dev/i2c-1"
LONGEST_BLOCK = 32  # bytes in one write: the kernel's limit for SMBus calls


class Bus(Protocol):
    """The part of smbus2's `SMBus` that the driver uses. Each call may raise OSError."""

    def read_byte_data(self, address: int, register: int, /) -> int: ...

    def write_byte_data(self, address: int, register: int, value: int, /) -> None: ...

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...

    def close(self) -> None: ...


OpenBus = Callable[[], Bus]


def open_header_bus() -> Bus:
    if sys.platform != "linux":
        raise FileNotFoundError(errno.ENOENT, "No I2C bus", BUS_DEVICE)
    try:
        from smbus2 import SMBus
    except ImportError:
        raise OSError(errno.ENOPKG, "smbus2 is not installed") from None
    bus = SMBus()
    try:
        bus.open(BUS_DEVICE)
    except OSError:
        bus.close()  # `open` can fail with the device already open
        raise
    return bus


def explain(error: OSError, address: int) -> str:
    """An error's cause, in one sentence, and then its fix."""
    install = how_to_install_again()
    if isinstance(error, FileNotFoundError):
        return f"The lamps are dark, since the I2C bus is off. {install}"
    if isinstance(error, PermissionError):
        return f"The lamps are dark, since this user may not open {BUS_DEVICE}. {install}"
    if error.errno == errno.EBUSY:
        return (
            f"A kernel driver holds the lamp board's address, 0x{address:x}. "
            "Take its dtoverlay out of config.txt, or change lamps.address."
        )
    if sys.platform == "linux" and error.errno == errno.ENOPKG:
        return f"The lamps are dark, since smbus2 is not installed. {install}"
    return (
        f"No lamp board answers at address 0x{address:x}. "
        "Check its four wires and lamps.address, or set lamps.fitted to false."
    )
