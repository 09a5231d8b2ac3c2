"""Looks a machine over, and gives each problem its fix. It changes nothing."""

from cabinet.service.doctor import machine, pins
from cabinet.service.doctor.visit import Finding, Verdict, Visit

__all__ = ["Finding", "Verdict", "Visit", "examine"]

_CHECKS = {
    "board": machine.board,
    "settings": machine.settings,
    "permissions": machine.permissions,
    "gpio": pins.chip,
    "pins": pins.busy,
    "switches": pins.switches,
    "display": machine.display,
    "sound": machine.sound,
    "serial": machine.serial,
    "storage": machine.storage,
    "power": machine.power,
    "throttling": machine.throttling,
    "service": machine.service,
}


def examine(visit: Visit) -> dict[str, Finding]:
    """One finding for each check, by the check's name."""
    return {name: check(visit) for name, check in _CHECKS.items()}
