"""`restore`: puts a backup in the place of the cabinet's settings, players, records and replays."""

from pathlib import Path
from typing import Annotated

import typer

from cabinet.cli.installed_files import installed_files
from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.terminal import escape_controls, say
from cabinet.storage.backup.restore import open_source, restore
from cabinet.storage.settings.file import check_paths, parse_overrides


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Made by `backup` or the service menu.")],
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Put a backup in place, and keep what it replaces. Quit the game first."""
    if parse_overrides(overrides):
        say("--set lasts for one run, so its values are not saved.")
    files = installed_files(config, data_dir)
    # The backup is opened first, since it may be where only root can read it.
    with files.as_owner_of(file), open_source(file) as backup, files.as_owner():
        check_paths(None, files.folder)
        restored = restore(backup, files.config, files.folder)
    for warning in restored.warnings:
        say(f"Warning: {warning}")
    print(f"Restored {restored.contents}.")
    if restored.kept:
        print(escape_controls(f"What was there is now in {restored.kept}. To go back, restore that folder."))
