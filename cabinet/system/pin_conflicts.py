"""Finds the lines of config.txt that give a button's pin to a driver.

The pins are those in the firmware's overlays/README. An overlay that is not listed here is still caught if
a parameter names a pin, and otherwise by `doctor` after the next boot, when its driver holds the pin.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from cabinet.header import LAMP_BUS_PINS
from cabinet.panel import Button
from cabinet.system.config_txt import ConfigLine, read_config
from cabinet.system.os_files import System

POWER_OVERLAY = "gpio-shutdown"
_SPI0, _I2S, _I2C1, _UART0 = (7, 8, 9, 10, 11), (18, 19, 20, 21), (2, 3), (14, 15)

# The board's own interfaces, which `dtparam=NAME=on` turns on.
_INTERFACES = {"spi": _SPI0, "i2s": _I2S, "i2c_arm": _I2C1, "i2c_vc": (0, 1), "uart0": _UART0}
_INTERFACE_ALIASES = {"i2c": "i2c_arm", "i2c1": "i2c_arm", "i2c0": "i2c_vc"}

# Overlays, by a pattern for the name: the pins that each always takes...
_FIXED_PINS: dict[str, tuple[int, ...]] = {
    r"spi0-\dcs": (9, 10, 11),
    r"spi1-\dcs": (19, 20, 21),
    r"spi3-\dcs": (0, 1, 2, 3),
    r"spi4-\dcs": (4, 5, 6, 7),
    r"spi5-\dcs": (12, 13, 14, 15),
    r"spi6-\dcs": _I2S,
    r"uart2|uart1-pi5": (0, 1),
    r"uart3|uart2-pi5": (4, 5),
    r"uart4|uart3-pi5": (8, 9),
    r"uart5|uart4-pi5": (12, 13),
    r"uart0-pi5": _UART0,
    r"i2c-(rtc|sensor)": _I2C1,
    r"(hifiberry|iqaudio|justboom|allo|rpi-(dac|digi|codec)|googlevoicehat|max98357a|i2s-|wm8960).*": _I2S,
    r"ads7846|enc28j60|mcp2515-can\d|mipi-dbi-spi|piscreen.*|pitft.*|tinylcd35|w5500": _SPI0,
    r"dpi18|vga666|vc4-kms-vga666": tuple(range(2, 22)),
    r"dpi24|vc4-kms-dpi-.*": tuple(range(28)),
    r"sdio": tuple(range(22, 28)),
}
# ...and the parameters that choose its other pins, with their defaults.
_DEFAULT_PARAMETERS: dict[str, dict[str, str]] = {
    r"w1-gpio.*|dht11": {"gpiopin": "4"},
    r"(gpio|pwm)-ir(-tx)?": {"gpio_pin": "18"},
    r"gpio-fan": {"gpiopin": "12"},
    r"gpio-shutdown": {"gpio_pin": "3"},
    r"gpio-poweroff": {"gpiopin": "26"},
    r"gpio-key|gpio-led": {"gpio": "3"},
    r"pps-gpio": {"gpiopin": "18"},
    r"pwm": {"pin": "18"},
    r"pwm-2chan": {"pin": "18", "pin2": "19"},
    r"i2c-gpio": {"i2c_gpio_sda": "23", "i2c_gpio_scl": "24"},
    r"rotary-encoder": {"pin_a": "4", "pin_b": "17"},
    r"max98357a": {"sdmode-pin": "4"},
    r"googlevoicehat-soundcard": {"sdmode-pin": "16"},
    r"spi0-[12]cs": {"cs0_pin": "8"},
    r"spi0-2cs": {"cs1_pin": "7"},
    r"spi1-[123]cs": {"cs0_pin": "18"},
    r"spi1-[23]cs": {"cs1_pin": "17"},
    r"spi1-3cs": {"cs2_pin": "16"},
    r"audremap": {"pins": "12_13"},
    r"i2c3": {"pins": "4_5"},
    r"i2c4": {"pins": "8_9"},
    r"i2c5": {"pins": "12_13"},
    r"i2c6": {"pins": "22_23"},
}
_NAMES_A_PIN = re.compile(r"(.*[_-])?(gpio|gpiopin|pins?|pin2|pin_[ab]|gpio_s(da|cl)|interrupt|penirq)")
_OFF = ("off", "false", "no", "0", "disabled")


@dataclass(frozen=True, slots=True)
class PinConflict:
    """A line of config.txt, and the buttons whose pins it takes."""

    line: ConfigLine
    buttons: Mapping[int, Button]

    def __str__(self) -> str:
        pins = ", ".join(f"GPIO{pin} ({button.title})" for pin, button in self.buttons.items())
        return f"{self.line} {'takes' if self.line.certain else 'may take'} {pins}."


PIN_CONFLICT_FIX = "Put a # in front of that line and restart, or move those buttons to other pins."


def pin_conflicts(system: System, buttons: Mapping[int, Button]) -> list[PinConflict]:
    """The lines that will take a button's pin at the next boot."""
    conflicts = (
        PinConflict(line, {pin: buttons[pin] for pin in sorted(pins & buttons.keys())})
        for line, pins in _claims(read_config(system))
    )
    return [conflict for conflict in conflicts if conflict.buttons]


def lines_taking(system: System, pin: int) -> list[ConfigLine]:
    return [line for line, pins in _claims(read_config(system)) if pin in pins]


LAMP_BUS_FIX = "Put a # in front of that line and restart. For a power button, see hardware/README.md."


def lamp_bus_conflicts(system: System) -> list[str]:
    """A sentence for each line that takes one of the I2C pins for anything but I2C."""
    return [
        f"{line} {'takes' if line.certain else 'may take'} GPIO{min(taken)}, which the lamps need."
        for line, pins in _claims(read_config(system))
        if (taken := pins.intersection(LAMP_BUS_PINS))
        and line.key != "dtparam"
        and not line.value.startswith(("i2c-rtc", "i2c-sensor", "i2c1"))
    ]


@dataclass(slots=True)
class _Overlay:
    line: ConfigLine
    name: str
    parameters: dict[str, str] = field(default_factory=dict)

    def pins(self) -> set[int]:
        pins: set[int] = set()
        parameters: dict[str, str] = {}
        for pattern, fixed in _FIXED_PINS.items():
            pins.update(fixed if re.fullmatch(pattern, self.name) else ())
        for pattern, defaults in _DEFAULT_PARAMETERS.items():
            parameters |= defaults if re.fullmatch(pattern, self.name) else {}
        for name, value in self.parameters.items():
            if pair := re.fullmatch(r"pins_(\d+_\d+)", name):
                parameters["pins"] = pair[1]
            elif name == "no-sdmode":
                parameters.pop("sdmode-pin", None)
            elif _NAMES_A_PIN.fullmatch(name):
                parameters[name] = value
        numbers = (number for value in parameters.values() for number in value.split("_"))
        return pins | {int(number) for number in numbers if re.fullmatch(r"[0-9]{1,2}", number)}


def _claims(lines: list[ConfigLine]) -> Iterator[tuple[ConfigLine, set[int]]]:
    """Each line that takes pins, with its pins.

    The installer's own power button is left out, since the game takes that pin back when it needs it.
    """
    lines = [line for line in lines if not (line.is_ours and line.value.startswith(POWER_OVERLAY))]
    interfaces: dict[str, ConfigLine] = {}  # those that are on, and the line that turned each on
    overlays: list[_Overlay] = []
    for line in lines:
        if line.key == "gpio":
            yield line, _driven_pins(line.value)
        elif line.key == "enable_uart" and line.value == "1":
            interfaces["uart0"] = line
        elif line.key in ("dtoverlay", "dtparam"):
            items = re.split(r"[,:]", line.value)
            if line.key == "dtoverlay":
                overlays.append(_Overlay(line, items.pop(0)))
            for name, _, value in (item.strip().partition("=") for item in items):
                interface = _INTERFACE_ALIASES.get(name, name)
                if line.key == "dtparam" and interface in _INTERFACES:
                    if value.lower() not in _OFF:
                        interfaces[interface] = line
                    elif line.certain:
                        interfaces.pop(interface, None)
                elif overlays:  # a dtparam line goes on setting the last overlay's parameters
                    overlays[-1].parameters[name] = value
    if any(re.fullmatch(r"spi0-\dcs", overlay.name) for overlay in overlays):
        interfaces.pop("spi", None)  # that overlay decides which chip selects SPI takes
    yield from ((line, set(_INTERFACES[name])) for name, line in interfaces.items())
    yield from ((overlay.line, overlay.pins()) for overlay in overlays)


def _driven_pins(value: str) -> set[int]:
    """The pins that a line such as `gpio=4,17-19=op,dh` makes anything but an input."""
    pins, _, options = value.partition("=")
    if not re.search(r"\b(op|a\d)\b", options):
        return set()
    ranges = re.findall(r"\b([0-9]{1,2})(?:-([0-9]{1,2}))?\b", pins)
    return {pin for first, last in ranges for pin in range(int(first), int(last or first) + 1)}
