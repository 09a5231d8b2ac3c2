"""Checks of the GPIO chip, its pins and the switches on them."""

from cabinet.errors import CabinetError
from cabinet.header import HEADER_PIN, wire_color
from cabinet.inputs.backends.chip import CONSUMER, explain_holder
from cabinet.installed import COMMAND, INSTALL, UPDATE_CARD
from cabinet.system import power_button
from cabinet.system.doctor.findings import (
    EDIT_CONFIG,
    IN_USE,
    NOT_A_PI,
    CheckContext,
    Finding,
    ok,
    problem,
    problem_from_error,
    skipped,
    warning,
)
from cabinet.system.doctor.probes import stuck_pins
from cabinet.system.pin_conflicts import PIN_CONFLICT_FIX, pin_conflicts

_NO_CHIP = skipped("Needs the GPIO chip.")
_SIMULATED = 'input.backend is "sim", so the real buttons are not read.'
_USE_GPIOD = f"{COMMAND} config set input.backend=gpiod"
_AUTO_BY_CARD = f"{UPDATE_CARD} Add this to that line: --set input.backend=auto"


def chip(context: CheckContext) -> Finding:
    """Whether the header's GPIO chip can be found, and which backend reads it."""
    if not context.system.model:
        return skipped("No header here: the simulator stands in for the pins.")
    if context.settings.input.backend == "sim":
        return warning(_SIMULATED, f"Run: {COMMAND} config set input.backend=auto", _AUTO_BY_CARD)
    try:
        found = context.probes.find_chip(())
    except CabinetError as error:
        return problem_from_error(error, "Restart the Pi.")
    where = f"{found.path} ({found.label})"
    if context.settings.input.backend == "rpi-gpio":
        return warning(
            f"{where}, through RPi.GPIO. It has no kernel timestamps, so its ordering of close races is "
            "coarser than gpiod's: docs/measurements.md says by how much.",
            f"For exact races, run: {_USE_GPIOD}",
            _AUTO_BY_CARD,
        )
    return ok(f"{where}, through gpiod, with the kernel's timestamps.")


def _holders(context: CheckContext) -> dict[int, str] | None:
    """For each mapped pin that is in use, who is using it. None if the chip cannot be asked."""
    try:
        return context.probes.find_chip(context.settings.pins.buttons()).busy
    except CabinetError:
        return None


def busy(context: CheckContext) -> Finding:
    """Whether a driver or another program is using any mapped pin, or will be after a restart."""
    if not context.system.model:
        return NOT_A_PI
    holders = _holders(context)
    conflicts = pin_conflicts(context.system, context.settings.pins.buttons())
    in_config = {pin for conflict in conflicts for pin in conflict.buttons}
    taken: dict[tuple[str, str], list[str]] = {}
    for pin, holder in sorted((holders or {}).items()):
        if holder != CONSUMER and pin not in in_config:
            taken.setdefault(explain_holder(pin, holder), []).append(f"GPIO{pin}")
    details, fixes = list(map(str, conflicts)), [PIN_CONFLICT_FIX] if conflicts else []
    if taken:
        held = (f"{who} holds {', '.join(names)}" for (who, _), names in taken.items())
        details.append(f"Taken: {'; '.join(held)}.")
        fixes += dict.fromkeys(fix for _, fix in taken)
    if details:
        # A line of config.txt whose pins are still free has not taken effect yet.
        taken_now = any(holder != CONSUMER for holder in (holders or {}).values())
        move = "move those buttons to other pins and run the wiring wizard."
        without_login = f"{EDIT_CONFIG} Or {move}" if conflicts else move.capitalize()
        return (problem if taken_now else warning)(" ".join(details), " ".join(fixes), without_login)
    if holders is None:
        return _NO_CHIP
    count = len(context.settings.pins.buttons())
    return ok("The running game holds them." if holders else f"All {count} are free.")


def power(context: CheckContext) -> Finding:
    """Whether the kernel reads a power button where pins.power says. Nothing shows if one is fitted."""
    system, pins = context.system, context.settings.pins
    if not system.model:
        return NOT_A_PI
    pin, installed = pins.power_pin(), power_button.installed_pin(system)
    if line := power_button.owners_line(system):
        return ok(f"{line} sets one up.")
    if installed is not None and (user := power_button.other_user_of(system, installed)):
        return warning(f"The power button and {user} both take GPIO{installed}.", INSTALL, UPDATE_CARD)
    if installed is not None and installed != pin:
        detail = f"Whenever the game is not running, GPIO{installed} is still a power button."
        return warning(detail, INSTALL, UPDATE_CARD)
    if pin is None:
        return skipped(f"GPIO{pins.power} is another button's." if pins.power else 'pins.power is "none".')
    if user := power_button.other_user_of(system, pin):
        return skipped(f"There is none, since {user} has GPIO{pin}. pins.power can name another pin.")
    if installed is None:
        return warning(f"A power button on GPIO{pin} would do nothing yet.", INSTALL, UPDATE_CARD)
    if not power_button.is_loaded(system):
        return warning(f"The Pi has not started with the power button on GPIO{pin} yet.", "Restart it.")
    return ok(f"A button from GPIO{pin} (header pin {HEADER_PIN[pin]}) to ground shuts the Pi down.")


def switches(context: CheckContext) -> Finding:
    """Whether any switch is closed while nobody is pressing it."""
    if not context.system.model:
        return NOT_A_PI
    if context.settings.input.backend == "sim":
        return skipped(_SIMULATED)
    holders = _holders(context)
    if context.game_is_running or CONSUMER in (holders or {}).values():
        return IN_USE
    source = context.probes.source(context.settings.input.backend)
    if holders is None and source.name != "rpi-gpio":
        return _NO_CHIP
    buttons = {pin: b for pin, b in context.settings.pins.buttons().items() if pin not in (holders or {})}
    try:
        held = stuck_pins(source, buttons) if buttons else set()
    except CabinetError as error:
        return problem_from_error(error, f"Run: {_USE_GPIOD}")
    if held:
        names = (
            f"{button.title} (GPIO{pin}, header pin {HEADER_PIN[pin]}, {wire_color(button)} wire)"
            for pin, button in buttons.items()
            if pin in held
        )
        return problem(
            f"Closed, with nobody pressing: {'; '.join(names)}.",
            "Look for a jammed button, a lead on the NC terminal in place of NO, or a short to ground.",
        )
    if holders is None:
        return warning(
            "None is stuck, but they are read through RPi.GPIO, whose ordering of close races is coarser.",
            "Put the gpio check right, so that gpiod can be used.",
        )
    return ok(f"None of {len(buttons)} is stuck. The service menu's switch test finds broken wires.")
