"""The [controls] section: which key, or which control of a gamepad or encoder, is which button.

A device's mapping is one line of text, such as "keyboard: p1.hand1=A p1.hand2=S coin=5". A pad's controls
are written as SDL writes them: b3 is a button, h0.8 is one direction of a hat, and +a2 is half of an axis.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from cabinet.panel import PANEL_KEYS, WIRED_BUTTONS, Button
from cabinet.settings.define import setting
from cabinet.settings.key_names import RESERVED_KEYS, key_name, scancode_of

KEYBOARD = "keyboard"  # SDL reports every keyboard and keyboard encoder as one device

# The button that each of a device's controls presses. A hand or pile button with no seat belongs to
# whichever seat the pad takes.
Bindings = Mapping[str, Button]

_BUTTONS = {str(button): button for button in (*WIRED_BUTTONS, *(Button(None, key) for key in PANEL_KEYS))}
_PAD_CONTROL = re.compile(r"(b|[+-]a)(0|[1-9]\d{0,2})|h\d\.[1248]", re.ASCII)
_LONGEST_NAME = 100
_LONGEST_LINE = 900
_EXAMPLE = '"keyboard: p1.hand1=A p1.hand2=S"'


class BadMapping(Exception):
    """A line of controls.mapped cannot be read. The text says why, and quotes the user's own words."""


@dataclass(frozen=True, slots=True)
class ControlSettings:
    """The [controls] section."""

    keyboard: Literal["standard", "mame", "mapped"] = setting(
        "standard", "The keys: the standard ones, MAME's for an arcade encoder, or those that you mapped."
    )
    mapped: tuple[str, ...] = setting((), "A line for each device that has been mapped. F5 writes them.")

    def by_device(self) -> dict[str, Bindings]:
        return parse_mappings(self.mapped)


def device_name(reported: str) -> str:
    """The name that a device reports, made fit for one line of the settings file."""
    # The settings reader may take curly quotes for TOML's own.
    plain = re.sub("[\u2018\u2019\u201c\u201d]", "'", reported)
    return " ".join("".join(c if c.isprintable() else " " for c in plain).split())


def format_mappings(devices: Mapping[str, Bindings]) -> tuple[str, ...]:
    """The value of controls.mapped that stands for these devices."""
    return tuple(
        f"{device}: {' '.join(f'{button}={control}' for control, button in bindings.items())}"
        for device, bindings in devices.items()
    )


def parse_mappings(lines: Iterable[str]) -> dict[str, Bindings]:
    """Each device's bindings, by its name. Raises BadMapping."""
    devices: dict[str, Bindings] = {}
    for line in lines:
        name, _, pairs = line.rpartition(":")
        name = KEYBOARD if name.strip().lower() == KEYBOARD else device_name(name)
        words = re.sub(r" ?= ?", "=", " ".join(pairs.replace(",", " ").split())).split()
        if not name or not words:
            raise BadMapping(f"each line needs a device, a colon and its buttons, such as {_EXAMPLE}")
        if len(name) > _LONGEST_NAME or len(line) > _LONGEST_LINE:
            raise BadMapping(f'the line for "{name[:30]}" is too long. Map the device again with F5')
        if name in devices:
            raise BadMapping(f'"{name}" has two lines. Keep one of the two')
        devices[name] = _parse_bindings(name, words)
    return devices


def _parse_bindings(device: str, pairs: Iterable[str]) -> Bindings:
    bindings: dict[str, Button] = {}
    for pair in pairs:
        button_name, _, written = pair.partition("=")
        button = _BUTTONS.get(button_name.lower())
        if button is None:
            raise BadMapping(
                f'"{button_name[:30]}" is not a button. '
                "Use p1.hand1 to p1.hand5, p1.left, p1.right, the same for p2, start, coin or service"
            )
        control = _parse_key(written) if device == KEYBOARD else _parse_pad_control(written)
        if control in bindings:
            raise BadMapping(f'{control} of "{device}" is given twice. Keep one of the two')
        if device == KEYBOARD and button not in WIRED_BUTTONS:
            button = button._replace(seat=0)
        bindings[control] = button
    return bindings


def _parse_key(written: str) -> str:
    scancode = scancode_of(written)
    if scancode is None:
        raise BadMapping(f'"{written[:30]}" is not a key. Use a name such as Q, 5, Space, Left or LeftCtrl')
    if key_name(scancode) in RESERVED_KEYS:
        raise BadMapping(f"{key_name(scancode)} has a job of its own. Use another key")
    return key_name(scancode)


def _parse_pad_control(written: str) -> str:
    if not _PAD_CONTROL.fullmatch(written.lower()):
        raise BadMapping(f'"{written[:30]}" is not a pad\'s control. Use a name such as b0, h0.8 or +a2')
    return written.lower()
