"""The wires from the Pi's header to the buttons, taken from the game's own pin map."""

import math
from typing import NamedTuple

from cabinet.header import HEADER_PIN, wire_color
from cabinet.panel import Button
from cabinet.settings.pins import PinSettings
from hardware.design.build import Build

_SLACK_MM = 500  # enough to stand the top on its edge with everything still connected


class Lead(NamedTuple):
    """One button's signal wire. `wire` is its color."""

    button: Button
    bcm: int
    header_pin: int
    wire: str


class WireBundle(NamedTuple):
    """Leads that run together, and share one black ground wire chained from switch to switch."""

    title: str
    ground_pin: int
    leads: tuple[Lead, ...]


def wire_bundles(pins: PinSettings) -> list[WireBundle]:
    """One bundle for each player, and one for start, coin and service if any of them has a pin."""
    leads = [Lead(button, bcm, HEADER_PIN[bcm], wire_color(button)) for bcm, button in pins.buttons().items()]
    groups = (("Player 1", 0, 14), ("Player 2", 1, 34), ("Extras", None, 25))
    every = (
        WireBundle(title, ground, tuple(lead for lead in leads if lead.button.seat == seat))
        for title, seat, ground in groups
    )
    return [bundle for bundle in every if bundle.leads]


def length_m(build: Build, bundle: WireBundle) -> float:
    """The bundle's longest lead, routed parallel to the walls, with slack, rounded up to a quarter meter."""
    pi = build["Pi"].middle
    switches = (build[f"{lead.button} button"].middle for lead in bundle.leads)
    run = max(sum(abs(a - b) for a, b in zip(pi, switch, strict=True)) for switch in switches)
    return math.ceil((run + _SLACK_MM) / 250) / 4
