"""Whom the game runs as and where its files are: what was asked for now, or else at the last install."""

import os
from dataclasses import dataclass
from pathlib import Path

from cabinet.errors import BadInput
from cabinet.settings import Settings
from cabinet.storage.settings.file import check_paths, combine, parse_overrides, read_file
from cabinet.system.install.receipt import Receipt
from cabinet.system.os_files import Account, System

# Where the game looks when systemd starts it. Asking platformdirs here would give root's home.
CONFIG_IN_HOME = ".config/speed-cabinet/cabinet.toml"
_FIRST_UID = 1000


@dataclass(frozen=True, slots=True)
class Choices:
    account: Account
    config: str | None
    data_dir: str | None
    settings: Settings


def choose(
    system: System,
    last: Receipt,
    user: str | None,
    config: Path | None,
    data_dir: Path | None,
    overrides: list[str] | None,
) -> Choices:
    account = _account(system, user or last.user)
    config_name = _name_within(system, account, config) if config else last.config
    data_name = _name_within(system, account, data_dir) if data_dir else last.data_dir
    file = system.path(config_name or f"{account.home}/{CONFIG_IN_HOME}")
    if config_name and not file.exists():
        file = Path(config_name)  # a scratch root may be tried with a file from outside it
    check_paths(file if config_name else None, system.path(data_name) if data_name else None)
    return Choices(account, config_name, data_name, combine(read_file(file), parse_overrides(overrides)))


def _account(system: System, name: str | None) -> Account:
    accounts = system.accounts()
    if not accounts and not system.is_real:  # a bare scratch root
        name = name or "pi"
        accounts = [Account(name, 0 if name == "root" else _FIRST_UID, f"/home/{name}")]
    if name:
        found = [account for account in accounts if account.name == name]
    else:
        found = [
            account for account in accounts if account.name == os.environ.get("SUDO_USER") and account.uid
        ]
        found += [account for account in accounts if account.uid == _FIRST_UID]
    if not found:
        problem = f'There is no user "{name}".' if name else "Cannot tell whom the game should run as."
        raise BadInput(f"{problem} Name an ordinary user with --user NAME.")
    if found[0].uid == 0:
        raise BadInput("The game does not run as root. Name an ordinary user with --user NAME.")
    return found[0]


def _name_within(system: System, account: Account, path: Path) -> str:
    """A path as the installed system will know it."""
    if path.parts[:1] == ("~",):
        return str(Path(account.home, *path.parts[1:]))
    whole, root = path.resolve(), system.root.resolve()
    return str("/" / whole.relative_to(root) if whole.is_relative_to(root) else whole)
