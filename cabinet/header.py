"""The Raspberry Pi's 40-pin header, and the wire that each button's lead should be."""

from cabinet.panel import Button, Key

# Physical pins 1 to 40 in order: a BCM number, or the name of a supply pin.
_ROWS: tuple[tuple[int | str, int | str], ...] = (
    ("3V3", "5V"), (2, "5V"), (3, "GND"), (4, 14), ("GND", 15),
    (17, 18), (27, "GND"), (22, 23), ("3V3", 24), (10, "GND"),
    (9, 25), (11, 8), ("GND", 7), (0, 1), (5, "GND"),
    (6, 12), (13, "GND"), (19, 16), (26, 20), ("GND", 21),
)  # fmt: skip
HEADER: dict[int, int | str] = dict(enumerate((use for row in _ROWS for use in row), start=1))
HEADER_PIN: dict[int, int] = {use: number for number, use in HEADER.items() if isinstance(use, int)}

# BCM pins that the default map leaves alone, and what wants them.
OTHER_USES: dict[int, str] = {
    **dict.fromkeys((0, 1), "the HAT EEPROM"),
    **dict.fromkeys((2, 3), "I2C"),
    **dict.fromkeys((14, 15), "the serial console"),
    **dict.fromkeys((18, 19, 20, 21), "I2S sound"),
}

# The order of a rainbow ribbon cable, so that a panel's seven leads peel off as one strip.
_WIRES = {
    Key.HAND1: "brown",
    Key.HAND2: "red",
    Key.HAND3: "orange",
    Key.HAND4: "yellow",
    Key.HAND5: "green",
    Key.LEFT: "blue",
    Key.RIGHT: "violet",
    Key.START: "gray",
    Key.COIN: "white",
    Key.SERVICE: "brown",
}


def wire_color(button: Button) -> str:
    """The color of a button's signal lead. Ground leads are black."""
    return _WIRES[button.key]
