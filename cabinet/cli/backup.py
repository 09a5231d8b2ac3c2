"""`backup`: the whole cabinet in one file."""

import os
from pathlib import Path
from typing import Annotated

import typer

from cabinet.cli.cabinet_files import finish_interrupted_restore
from cabinet.cli.installed_files import installed_files
from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.overwrite_guard import is_stdout_or_stderr, protecting_files
from cabinet.cli.terminal import escape_controls, say
from cabinet.errors import BadInput, CabinetError
from cabinet.storage.backup.layout import SUFFIX
from cabinet.storage.backup.writer import write_backup
from cabinet.storage.disk import reason
from cabinet.storage.settings.file import check_paths, parse_overrides


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=f"Such as cabinet{SUFFIX}.")],
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Save the settings, players, records and replays in one file. Safe while the cabinet is running."""
    if parse_overrides(overrides):
        say("--set lasts for one run, so its values are not in the backup.")
    files = installed_files(config, data_dir)
    with files.as_owner():
        finish_interrupted_restore(files.folder)
        check_paths(files.named_config, files.folder)  # only a settings file that was named must exist
    try:
        with files.as_owner_of(file.parent):
            _check_target(file)
            with protecting_files("backup", file, files.config, files.folder):
                saved = write_backup(Path(os.path.realpath(file)), files.config, files.folder, files.as_owner)
    except OSError as error:
        raise CabinetError(f"Cannot write {file}: {reason(error)}. Give a file somewhere else.") from None
    for warning in saved.warnings:
        say(f"Warning: {warning}")
    print(escape_controls(f"Saved {saved.contents} in {file}."))


def _check_target(file: Path) -> None:
    if file.is_dir():
        raise BadInput(f"{file} is a folder. Give a file in it, such as {file / ('cabinet' + SUFFIX)}")
    if file.exists() and (not file.is_file() or is_stdout_or_stderr(file)):
        raise BadInput(f"{file} is not an ordinary file. Give a name, such as cabinet{SUFFIX}.")
    if file.exists() and not os.access(file, os.W_OK):
        raise BadInput(f"{file} is read-only. Give another name.")
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent}. Check the name.")
