"""The steps that take a system from where it is to installed, or to uninstalled."""

import itertools
from collections.abc import Collection, Iterator

from cabinet.system.install.boot import (
    CmdlineEdit,
    Uart,
    config_with,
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
    port = choices.settings.console.port
    # A card in another computer names no model. Only on a Pi 5 is the header's port usually ttyAMA0.
    return uart_for(port, pi_5=system.is_pi_5 if system.model else port == "/dev/ttyAMA0")


def install_steps(system: System, last: Receipt, choices: Choices, python: str) -> Iterator[Step]:
    account, uart = choices.account, uart_of(system, choices)
    # What is likeliest to fail comes first, while nothing has been changed.
    yield Run(
        ("runuser", "-u", account.name, "--", python, "-P", "-c", "import cabinet"),
        f"{account.name} cannot run the game from here. Clone it into that user's home folder.",
    )
    yield from _packages(system, choices)
    members = system.groups() or {group: [] for group in GROUPS}
    groups = [group for group in GROUPS if group in members]  # systemd will not start with an unknown one
    if to_join := [group for group in groups if account.name not in members[group]]:
        yield Run(("usermod", "--append", "--groups", ",".join(to_join), "--", account.name))
    if choices.data_dir and not system.path(choices.data_dir).exists():
        yield Run(("install", "--directory", f"--owner={account.uid}", "--", choices.data_dir))

    cmdline, edit = _original_cmdline(system, last), CmdlineEdit()
    if cmdline is not None:
        cmdline, edit = edit_cmdline(cmdline, uart.names)
    masked = tuple(name for name in uart.names if name in last.masked or not _exists(system, _getty(name)))
    receipt = Receipt(account.name, choices.config, choices.data_dir, masked, edit)
    yield from _write(system, RECEIPT_FILE, receipt.text(), "what to keep on an upgrade")
    yield from _boot_files(system, uart.switch, cmdline)
    yield from _logins(system, last.masked, masked)

    command = [python, "-P", "-m", "cabinet.cli", "play"]
    command += ["--config", choices.config] if choices.config else []
    command += ["--data-dir", choices.data_dir] if choices.data_dir else []
    unit = unit_text(account, groups, command, filter(None, [choices.config, choices.data_dir]))
    yield from _shutdown_rule(system, account)
    yield from _write(system, UNIT_FILE, unit, f"the game, as {account.name}")
    if not _exists(system, BOOT_LINK):
        yield Link(BOOT_LINK, UNIT_FILE)
    yield _RELOAD
    # Only a game that is running is restarted: starting one would take the screen from the person typing.
    yield Run(("systemctl", "--no-block", "try-restart", UNIT_NAME))


def uninstall_steps(system: System, last: Receipt) -> Iterator[Step]:
    installed = _exists(system, UNIT_FILE)
    if installed:
        yield Run(("systemctl", "stop", UNIT_NAME))
    yield from (Remove(name) for name in (BOOT_LINK, UNIT_FILE) if _exists(system, name))
    if _exists(system, RECEIPT_FILE) or installed:  # the rule itself cannot be seen without sudo
        yield Remove(RULE_FILE)
    yield from _logins(system, last.masked, ())
    yield from _boot_files(system, None, _original_cmdline(system, last))
    if _exists(system, RECEIPT_FILE):
        yield Remove(RECEIPT_FILE)
    if installed:
        yield _RELOAD


def _shutdown_rule(system: System, account: Account) -> Iterator[Step]:
    rule, why = shutdown_rule(account), "lets the service menu shut down"
    try:
        yield from _write(system, RULE_FILE, rule, why)
    except PermissionError:  # Debian closes polkit's folder to everyone else, and a dry run needs no sudo
        yield Write(RULE_FILE, rule.encode(), why)


def _packages(system: System, choices: Choices) -> Iterator[Step]:
    """Only those that are missing, so that an upgrade needs no network."""
    before_trixie = system.release("VERSION_CODENAME") in ("bullseye", "bookworm")
    wanted = [*_PACKAGES, "libasound2" if before_trixie else "libasound2t64"]
    if choices.settings.input.backend == "rpi-gpio":
        wanted.append("python3-rpi-lgpio")
    installed = system.packages()
    if missing := [package for package in wanted if package not in installed]:
        fix = "Check the network, and run the installer again."
        yield Run(("apt-get", "update"), fix)
        yield Run(("apt-get", "install", "--yes", "--no-install-recommends", *missing), fix)


def _original_cmdline(system: System, last: Receipt) -> str | None:
    """cmdline.txt as it would be now had we never touched it."""
    text = _read(system, f"{system.boot_folder}/cmdline.txt") if system.boot_folder else None
    return None if text is None else restore_cmdline(text, last.cmdline)


def _boot_files(system: System, uart_switch: str | None, cmdline: str | None) -> Iterator[Step]:
    if not (folder := system.boot_folder):
        return
    config = config_with(_read(system, f"{folder}/config.txt") or "", uart_switch)
    yield from _backed_up(system, f"{folder}/config.txt", config, "the header's serial port")
    if cmdline is not None:
        yield from _backed_up(system, f"{folder}/cmdline.txt", cmdline, "blanking and the serial login")


def _backed_up(system: System, name: str, text: str, why: str) -> Iterator[Step]:
    """A backup is never overwritten, so the first is always the file as it came."""
    old = _read(system, name) or ""
    if text != old:
        backups = (f"{name}.speed-cabinet-{number}.bak" for number in itertools.count(1))
        backup = next(backup for backup in backups if _read(system, backup) in (None, old))
        yield from _write(system, backup, old, "a backup")
        yield from _write(system, name, text, why)


def _logins(system: System, before: Collection[str], masked: Collection[str]) -> Iterator[Step]:
    """Mask the login prompt on these ports, and unmask it on those that we no longer need."""
    yield from (Link(_getty(name), "/dev/null") for name in masked if not _exists(system, _getty(name)))
    yield from (Remove(_getty(n)) for n in before if n not in masked and system.path(_getty(n)).is_symlink())


def _getty(port_name: str) -> str:
    return f"/etc/systemd/system/serial-getty@{port_name}.service"


def _write(system: System, name: str, text: str, why: str) -> Iterator[Step]:
    if _read(system, name) != text:
        yield Write(name, text.encode("utf-8", "surrogateescape"), why)


def _read(system: System, name: str) -> str | None:
    """A file's exact text, or None if there is none. One that cannot be read must not pass for empty."""
    try:
        return system.path(name).read_bytes().decode("utf-8", "surrogateescape")
    except FileNotFoundError:
        return None


def _exists(system: System, name: str) -> bool:
    return system.path(name).is_symlink() or system.path(name).exists()
