"""`install`: make a Pi boot straight into the game."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.terminal import escape_controls, say
from cabinet.errors import BadInput, CabinetError
from cabinet.installed import COMMAND
from cabinet.storage.disk import reason
from cabinet.storage.settings.file import parse_overrides
from cabinet.system.install.choices import resolve_choices
from cabinet.system.install.overlay import refuse_overlay_root
from cabinet.system.install.plan import install_steps, install_warnings, uninstall_steps
from cabinet.system.install.receipt import read_receipt
from cabinet.system.install.steps import Run, Step, apply_step, check_stays_in_root
from cabinet.system.os_files import System


def command(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the steps, and change nothing.")] = False,
    uninstall: Annotated[
        bool, typer.Option("--uninstall", help="Undo it. Settings and records stay.")
    ] = False,
    root: Annotated[
        Path,
        typer.Option("--root", metavar="DIR", help="Work on a scratch copy of a system.", show_default=False),
    ] = Path("/"),
    user: Annotated[
        str | None, typer.Option("--user", metavar="NAME", help="Whom the game runs as, if not you.")
    ] = None,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Make a Pi boot straight into the game. Run it again to upgrade.

    --user, --config and --data-dir are remembered from one run to the next.
    """
    if parse_overrides(overrides):
        say("--set lasts for this run. For the cabinet to use a setting, save it with `config set`.")
    system = System(root)
    warnings: list[str] = []
    try:
        _check_system(system, dry_run)
        receipt = read_receipt(system)
        if uninstall:
            steps = list(uninstall_steps(system, receipt))
        else:
            choices = resolve_choices(system, receipt, user, config, data_dir, overrides)
            steps = list(install_steps(system, receipt, choices, sys.executable))
            warnings = install_warnings(system, choices)
    except OSError as error:
        raise CabinetError(f"Cannot read {error.filename}: {reason(error)}. Try it with sudo.") from None
    _run_steps(system, steps, dry_run)
    for warning in warnings:  # last, so that apt's output cannot scroll them away
        say(f"Warning: {warning}")
    print(escape_controls(_closing_message(system, steps, dry_run, uninstall)))


def _check_system(system: System, dry_run: bool) -> None:
    """Refuse a system that is not a Raspberry Pi, and a real install without root."""
    if sys.platform == "win32" or (system.is_real and not system.model):
        raise CabinetError(
            "install sets up a Raspberry Pi, and this is not one, so nothing was changed. "
            f"To play here, {COMMAND} is all you need. To try the installer, see --root in docs/installer.md."
        )
    if not system.root.is_dir():
        raise BadInput(f"--root needs a folder, and {system.root} is not one.")
    if not (system.model or system.boot_folder):
        raise CabinetError(f"{system.root} is not a Raspberry Pi system: it has no boot/firmware/config.txt.")
    refuse_overlay_root(system)
    if system.is_real and not dry_run and os.geteuid() != 0:
        raise CabinetError("This changes system files. Run it with sudo, or look first with --dry-run.")


def _run_steps(system: System, steps: list[Step], dry_run: bool) -> None:
    """Print and perform each step, once it is known that none of them reaches outside --root."""
    for step in steps:
        check_stays_in_root(system, step)
    for step in steps:
        only_shown = dry_run or (isinstance(step, Run) and not system.is_real)
        print(escape_controls(f"would {step}" if only_shown else str(step)), flush=True)
        if not dry_run:
            apply_step(system, step)


def _closing_message(system: System, steps: list[Step], dry_run: bool, uninstall: bool) -> str:
    if not steps:
        return "Speed Cabinet is not installed, so there is nothing to undo."
    if dry_run:
        return "That was a dry run: nothing was changed."
    if not system.is_real:
        return f"Done, in {system.root}. No command was run, since it would have acted on this computer."
    if uninstall:
        return "Uninstalled. Settings, records, packages and groups were kept. Now run: sudo reboot"
    if all(isinstance(step, Run) for step in steps):
        return "Up to date. A game that was running is restarting."
    return "Installed. To start the game, run: sudo reboot"
