"""Finds the installed cabinet's settings file and data folder, whoever is logged in."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from cabinet.cli.terminal import say
from cabinet.errors import BadInput
from cabinet.installed import COMMAND
from cabinet.storage.paths import config_path, data_folder
from cabinet.system import game_user, os_files
from cabinet.system.install import receipt


@dataclass(frozen=True, slots=True)
class InstalledFiles:
    """The files that a command is to work on, and whose they are."""

    named_config: Path | None  # by the command's option, or else by the installer's
    named_data_dir: Path | None
    user: os_files.Account | None = None  # whom the game runs as, if that is not who is logged in
    home: Path | None = None  # that user's

    @property
    def config(self) -> Path:
        return config_path(self.named_config or (self.home and self.home / os_files.CONFIG_IN_HOME))

    @property
    def folder(self) -> Path:
        return data_folder(self.named_data_dir or (self.home and self.home / os_files.DATA_IN_HOME))

    def as_owner(self) -> AbstractContextManager[None]:
        """Under sudo, be the game's user while working on the settings and the data folder."""
        return self.as_owner_of(self.config.parent, self.folder)

    def as_owner_of(self, *folders: Path) -> AbstractContextManager[None]:
        """Under sudo, be the game's user if any of these folders is that user's."""
        if self.user and any(game_user.is_in_folder_of(self.user, folder) for folder in folders):
            return game_user.as_user(self.user)
        return nullcontext()


def installed_files(config: Path | None, data_dir: Path | None) -> InstalledFiles:
    """`--config` and `--data-dir`, or for one that is not given, what the installed game uses."""
    system = os_files.System()
    with suppress(BadInput, OSError):
        installed = receipt.read_receipt(system)
        config = config or (Path(installed.config) if installed.config else None)
        data_dir = data_dir or (Path(installed.data_dir) if installed.data_dir else None)
        for account in system.accounts():
            if account.name == installed.user and sys.platform != "win32" and account.uid != os.getuid():
                return InstalledFiles(config, data_dir, account, system.path(account.home))
    return InstalledFiles(config, data_dir)


def warn_if_the_game_has_other_files(config: Path | None, data_dir: Path | None) -> None:
    """For a command that uses the files of whoever is logged in, unless it is given others."""
    if not (config or data_dir) and (user := installed_files(None, None).user):
        say(
            f"This uses your own login's files, but the installed game runs as {user.name}. "
            f"For its files, put this in front of {COMMAND}: sudo -H -u {user.name}"
        )
