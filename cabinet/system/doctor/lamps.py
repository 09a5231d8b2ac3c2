"""The check of the lamp board. It only reads, so it is safe beside a running game."""

from contextlib import closing
from dataclasses import replace

from cabinet.installed import COMMAND, UPDATE_CARD
from cabinet.outputs.i2c import BUS_DEVICE, explain
from cabinet.outputs.pca9685 import is_pca9685
from cabinet.system.doctor.findings import (
    EDIT_CONFIG,
    NOT_A_PI,
    CheckContext,
    Finding,
    ok,
    problem,
    problem_from_error,
    skipped,
    warning,
)
from cabinet.system.pin_conflicts import LAMP_BUS_FIX, lamp_bus_conflicts


def lamp_board(context: CheckContext) -> Finding:
    """Whether the bus is on and free, and a PCA9685 answers on it."""
    settings = context.settings.lamps
    if not context.system.model:
        return NOT_A_PI
    if not settings.fitted:
        return skipped("None are fitted: lamps.fitted is false.")
    conflicts = " ".join(lamp_bus_conflicts(context.system))
    try:
        with closing(context.probes.lamp_bus()) as bus:
            recognized = is_pca9685(bus, settings.address)
    except OSError as error:
        if conflicts:
            return problem(conflicts, LAMP_BUS_FIX, EDIT_CONFIG)
        found = problem_from_error(explain(error, settings.address))
        bus_is_off = isinstance(error, FileNotFoundError | PermissionError)
        check_leads = "Check the lamp board's leads, and its address on the service menu's Lamps page."
        return replace(found, fix_without_login=UPDATE_CARD if bus_is_off else check_leads)
    where = f"address 0x{settings.address:x} of {BUS_DEVICE}"
    if not recognized:
        fix = "Solder the lamp board's A0 pad, which adds 1 to its address, and set lamps.address to match."
        return problem(f"The chip at {where} does not seem to be a PCA9685.", fix)
    if conflicts:
        return warning(conflicts, LAMP_BUS_FIX, EDIT_CONFIG)
    if not settings.brightness:
        return warning(
            "The board answers, but lamps.brightness is 0.",
            f"Run: {COMMAND} config set lamps.brightness=100",
            "Raise it on the service menu's Lamps page.",
        )
    return ok(f"A PCA9685 answers at {where}. The service menu's lamp test finds a lamp that is out.")
