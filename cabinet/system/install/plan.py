"""Works out the steps that install the game on a system, or uninstall it. Nothing is changed here."""

import itertools
from collections.abc import Collection, Iterator

from cabinet.system.install.boot import (
    CmdlineEdit,
    Uart,
    config_with_block,
    edit_cmdline,
    restore_cmdline,
    uart_for,
)
from cabinet.system.install.choices import Choices
from cabinet.system.install.receipt import RECEIPT_FILE, Receipt
from cabinet.system.install.steps import Link, Remove, Run, Step, Write
from cabinet.system.install.unit import shutdown_rule, unit_text
from cabinet.system.os_files import BOOT_LINK, GROUPS, UNIT_FILE, UNIT_NAME, Account, System

RULE_FILE = "/etc/polkit-1/rules.d/50-speed-cabinet.rules"
_PACKAGES = ("libdrm2", "libgbm1", "libegl1", "libgles2", "libgl1", "libgl1-mesa-dri", "polkitd")
_RELOAD = Run(("systemctl", "daemon-reload"))


def uart_of(system: System, choices: Choices) -> Uart:
    """What the serial console's port needs on this system."""
    port = choices.settings.console.port
    # An SD card mounted on another computer does not say which Pi it is for, so guess from the port:
    # the header's port is normally ttyAMA0 only on a Pi 5.
    return uart_for(port, pi_5=system.is_pi_5 if system.model else port == "/dev/ttyAMA0")


def install_steps(system: System, previous: Receipt, choices: Choices, python: str) -> Iterator[Step]:
    """The steps of an install or an upgrade. `previous` is the receipt of the install before, if any."""
    account, uart = choices.account, uart_of(system, choices)
    # The steps that are likeliest to fail come first, before anything has been changed.
    yield Run(
        ("runuser", "-u", account.name, "--", python, "-P", "-c", "import cabinet"),
        f"{account.name} cannot run the game from here. Clone it into that user's home folder.",
    )
    yield from _install_packages(system, choices)
    members = system.groups() or {group: [] for group in GROUPS}
    groups = [group for group in GROUPS if group in members]  # systemd will not start with an unknown one
    if to_join := [group for group in groups if account.name not in members[group]]:
        yield Run(("usermod", "--append", "--groups", ",".join(to_join), "--", account.name))
    if choices.data_dir and not system.path(choices.data_dir).exists():
        yield Run(("install", "--directory", f"--owner={account.uid}", "--", choices.data_dir))

    cmdline, edit = _original_cmdline(system, previous), CmdlineEdit()
    if cmdline is not None:
        cmdline, edit = edit_cmdline(cmdline, uart.names)
    masked = tuple(
        name
        for name in uart.names
        if name in previous.masked or not _exists(system, _serial_getty_unit(name))
    )
    receipt = Receipt(account.name, choices.config, choices.data_dir, masked, edit)
    yield from _write_if_changed(system, RECEIPT_FILE, receipt.text(), "what to keep on an upgrade")
    yield from _write_boot_files(system, uart.config_line, cmdline)
    yield from _mask_serial_logins(system, previous.masked, masked)

    command = [python, "-P", "-m", "cabinet.cli", "play"]
    command += ["--config", choices.config] if choices.config else []
    command += ["--data-dir", choices.data_dir] if choices.data_dir else []
    unit = unit_text(account, groups, command, filter(None, [choices.config, choices.data_dir]))
    yield from _write_shutdown_rule(system, account)
    yield from _write_if_changed(system, UNIT_FILE, unit, f"the game, as {account.name}")
    if not _exists(system, BOOT_LINK):
        yield Link(BOOT_LINK, UNIT_FILE)
    yield _RELOAD
    # Restart the game only if it is running. Starting it would take the screen from the person typing.
    yield Run(("systemctl", "--no-block", "try-restart", UNIT_NAME))


def uninstall_steps(system: System, previous: Receipt) -> Iterator[Step]:
    """The steps that undo the install that `previous` records."""
    installed = _exists(system, UNIT_FILE)
    if installed:
        yield Run(("systemctl", "stop", UNIT_NAME))
    yield from (Remove(name) for name in (BOOT_LINK, UNIT_FILE) if _exists(system, name))
    if _exists(system, RECEIPT_FILE) or installed:  # checking for the rule itself would need sudo
        yield Remove(RULE_FILE)
    yield from _mask_serial_logins(system, previous.masked, ())
    yield from _write_boot_files(system, None, _original_cmdline(system, previous))
    if _exists(system, RECEIPT_FILE):
        yield Remove(RECEIPT_FILE)
    if installed:
        yield _RELOAD


def _write_shutdown_rule(system: System, account: Account) -> Iterator[Step]:
    rule, why = shutdown_rule(account), "lets the service menu shut down"
    try:
        yield from _write_if_changed(system, RULE_FILE, rule, why)
    except PermissionError:  # only root may read polkit's folder, and a dry run must work without sudo
        yield Write(RULE_FILE, rule.encode(), why)


def _install_packages(system: System, choices: Choices) -> Iterator[Step]:
    """Install only the missing packages, so that an upgrade usually needs no network."""
    before_trixie = system.release("VERSION_CODENAME") in ("bullseye", "bookworm")
    wanted = [*_PACKAGES, "libasound2" if before_trixie else "libasound2t64"]
    if choices.settings.input.backend == "rpi-gpio":
        wanted.append("python3-rpi-lgpio")
    installed = system.packages()
    if missing := [package for package in wanted if package not in installed]:
        fix = "Check the network, and run the installer again."
        yield Run(("apt-get", "update"), fix)
        yield Run(("apt-get", "install", "--yes", "--no-install-recommends", *missing), fix)


def _original_cmdline(system: System, previous: Receipt) -> str | None:
    """cmdline.txt as it would be now had we never touched it."""
    text = _read(system, f"{system.boot_folder}/cmdline.txt") if system.boot_folder else None
    return None if text is None else restore_cmdline(text, previous.cmdline)


def _write_boot_files(system: System, uart_line: str | None, cmdline: str | None) -> Iterator[Step]:
    if not (folder := system.boot_folder):
        return
    config = config_with_block(_read(system, f"{folder}/config.txt") or "", uart_line)
    yield from _write_with_backup(system, f"{folder}/config.txt", config, "the header's serial port")
    if cmdline is not None:
        yield from _write_with_backup(
            system, f"{folder}/cmdline.txt", cmdline, "blanking and the serial login"
        )


def _write_with_backup(system: System, name: str, text: str, why: str) -> Iterator[Step]:
    """Write a file after copying it. Backups are never overwritten, so the first one is the original."""
    old = _read(system, name) or ""
    if text != old:
        backups = (f"{name}.speed-cabinet-{number}.bak" for number in itertools.count(1))
        backup = next(backup for backup in backups if _read(system, backup) in (None, old))
        yield from _write_if_changed(system, backup, old, "a backup")
        yield from _write_if_changed(system, name, text, why)


def _mask_serial_logins(system: System, before: Collection[str], masked: Collection[str]) -> Iterator[Step]:
    """Mask the login prompt on these ports, and unmask it on those that we no longer need."""
    yield from (
        Link(_serial_getty_unit(name), "/dev/null")
        for name in masked
        if not _exists(system, _serial_getty_unit(name))
    )
    yield from (
        Remove(_serial_getty_unit(n))
        for n in before
        if n not in masked and system.path(_serial_getty_unit(n)).is_symlink()
    )


def _serial_getty_unit(port_name: str) -> str:
    return f"/etc/systemd/system/serial-getty@{port_name}.service"


def _write_if_changed(system: System, name: str, text: str, why: str) -> Iterator[Step]:
    if _read(system, name) != text:
        yield Write(name, text.encode("utf-8", "surrogateescape"), why)


def _read(system: System, name: str) -> str | None:
    """A file's exact text, or None if it does not exist. Any other error is raised."""
    try:
        return system.path(name).read_bytes().decode("utf-8", "surrogateescape")
    except FileNotFoundError:
        return None


def _exists(system: System, name: str) -> bool:
    return system.path(name).is_symlink() or system.path(name).exists()
