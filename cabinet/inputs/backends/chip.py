"""Finds the Pi's GPIO chip, and which programs or drivers hold its pins, without claiming any pin."""

import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from cabinet.errors import CabinetError
from cabinet.inputs.edges import PinsBusy
from cabinet.installed import COMMAND

CONSUMER = "speed-cabinet"  # our name on the lines that we hold
DEVICES = Path("/dev")

# Pi 1 to 3 and the Zeros, Pi 4, Pi 5. The chip's number changes with the kernel; its label does not.
LABELS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")

JOIN_GPIO_GROUP = "Run `sudo usermod -aG gpio $USER`, then log in again."
_SPI_PINS = range(7, 12)
_UNREADABLE_NAME = "\N{REPLACEMENT CHARACTER}"


@dataclass(frozen=True, slots=True)
class Chip:
    """The GPIO chip behind the Pi's 40-pin header."""

    path: Path
    label: str
    busy: dict[int, str]  # for each requested pin that is in use, its holder's name, or "" if it has none


def load_gpiod() -> ModuleType:
    """Import gpiod. Raises `CabinetError` if it is missing or is not version 2."""
    if sys.platform != "linux":
        raise CabinetError(f"GPIO pins can be read only on Linux. Use the simulator: `{COMMAND} sim`.")
    try:
        gpiod = import_module("gpiod")
    except ImportError:
        raise CabinetError("The gpiod library is not installed. Run `pip install 'gpiod>=2.1'`.") from None
    if not hasattr(gpiod, "request_lines"):
        raise CabinetError(
            "This is version 1 of the gpiod library, and the cabinet needs version 2. "
            "Run `pip install --upgrade 'gpiod>=2.1'`."
        )
    return gpiod


def have_gpiod() -> bool:
    try:
        load_gpiod()
    except CabinetError:
        return False
    return True


def find_chip(pins: Collection[int] = (), devices: Path = DEVICES) -> Chip:
    """The header's chip, and which of `pins` are taken. Raises `CabinetError` if there is none."""
    gpiod = load_gpiod()
    forbidden, other_labels = [], []
    for path in sorted(devices.glob("gpiochip*")):
        try:
            with gpiod.Chip(str(path)) as chip:
                label = chip.get_info().label
                if label in LABELS:
                    busy = {pin: holder for pin in pins if (holder := _holder_of(chip, pin)) is not None}
                    return Chip(path, label, busy)
                other_labels.append(label)
        except PermissionError:
            forbidden.append(path)
        except OSError:
            continue  # the device has just been removed, or is not a GPIO chip
    if forbidden:
        raise CabinetError(f"This user may not open {forbidden[0]}. {JOIN_GPIO_GROUP}")
    found = f" (only {', '.join(other_labels)})" if other_labels else ""
    raise CabinetError(
        f"No Raspberry Pi GPIO chip was found{found}. On a Pi, restart it; elsewhere, use `{COMMAND} sim`."
    )


def _holder_of(chip: Any, pin: int) -> str | None:
    """The name of whoever holds a pin, "" if it has none, or None if the pin is free."""
    try:
        line = chip.get_line_info(pin)
    except UnicodeDecodeError:  # the kernel cuts a name at 31 bytes, even in the middle of a letter
        return _UNREADABLE_NAME
    return (line.consumer or "") if line.used else None


def raise_if_busy(busy: Mapping[int, str]) -> None:
    """Raise `PinsBusy` if any pin is taken, with a sentence for each holder and its fix."""
    by_fix: dict[tuple[str, str], list[str]] = {}
    for pin, holder in sorted(busy.items()):
        by_fix.setdefault(explain_holder(pin, holder), []).append(f"GPIO{pin}")
    sentences = [
        f"{', '.join(names)} {'is' if len(names) == 1 else 'are'} held by {who}. {fix}"
        for (who, fix), names in by_fix.items()
    ]
    if sentences:
        raise PinsBusy(" ".join(sentences), busy)


def explain_holder(pin: int, holder: str) -> tuple[str, str]:
    """A readable name for a pin's holder, and a sentence on how to free the pin."""
    holder = "".join(letter for letter in holder if letter.isprintable())
    # A pin that is switched to a peripheral is marked as used, but carries no name.
    nameless = holder in ("", "kernel")
    if holder.startswith("spi") or (nameless and pin in _SPI_PINS):
        return "SPI", "Run `sudo raspi-config nonint do_spi 1` and restart."
    if holder.startswith(("onewire", "w1")):
        return "1-Wire", "Run `sudo raspi-config nonint do_onewire 1` and restart."
    if holder == CONSUMER:
        return "another Speed Cabinet", "Close it, or run `sudo systemctl stop speed-cabinet`."
    if nameless:
        return "a kernel driver", "Turn it off in /boot/firmware/config.txt, or use another pin."
    if holder == _UNREADABLE_NAME:
        return "another program", "Stop that program, or use another pin."
    if "@" in holder:  # a device tree node, such as ir-receiver@12
        return f'the driver "{holder}"', "Remove its dtoverlay line from config.txt, or use another pin."
    return (
        f'"{holder}"',
        "Stop that program or, if it is a driver, remove it from config.txt; or use another pin.",
    )
