"""Reads and saves the settings file. Anything wrong with it raises BadInput, with a one-line message."""

import zlib
from collections.abc import Mapping
from pathlib import Path

from cabinet.errors import BadInput, CabinetError
from cabinet.settings import Settings
from cabinet.settings.build import Values, build, parse_pairs
from cabinet.settings.catalog import BadSetting, Value
from cabinet.storage.disk import exclusive_access, reason, save_atomically
from cabinet.storage.paths import config_path, data_folder
from cabinet.storage.settings.text import SettingsText, decode, template

MOST_BYTES = 1_000_000


def load_settings(config: Path | None, data_dir: Path | None, overrides: list[str] | None) -> Settings:
    """The settings that `--config`, `--data-dir` and `--set` add up to. Creates nothing."""
    check_paths(config, data_dir)
    return combine(read_file(config_path(config)), parse_overrides(overrides))


def check_paths(config: Path | None, data_dir: Path | None) -> None:
    """Refuse a `--config` file that does not exist, and a `--data-dir` that is a file."""
    try:
        if config is not None and not config_path(config).exists():
            raise BadInput(
                f"There is no settings file {config}. "
                "Check the name, or make the file with `config set KEY=VALUE --config FILE`."
            )
        if data_dir is not None and (folder := data_folder(data_dir)).exists() and not folder.is_dir():
            raise BadInput(f"--data-dir needs a folder, and {data_dir} is a file.")
    except OSError as error:
        raise BadInput(f"Cannot reach {error.filename}: {reason(error)}.") from None


def parse_overrides(overrides: list[str] | None) -> Values:
    """The values of the `--set` options."""
    try:
        return parse_pairs(overrides or [])
    except BadInput as error:
        raise BadInput(f"--set: {error}") from None


def read_file(path: Path) -> SettingsText | None:
    """The file at this path, or None if there is none."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise BadInput(f"Cannot read the settings file {path}: {reason(error)}.") from None
    if len(data) > MOST_BYTES:
        raise BadInput(f"{path} is over 1 MB, so it is not a settings file. Check the name.")
    return SettingsText(decode(data), str(path))


def combine(file: SettingsText | None, overrides: Values) -> Settings:
    """A file's values with the overrides on top. An error blames whichever of the two is at fault."""
    try:
        return build((file.values if file else {}) | overrides)
    except BadSetting as error:
        if file is None or any(key in overrides for key in error.keys):
            raise BadInput(f"--set: {error}") from None
        raise file.with_line_number(error) from None


def save_changes(
    path: Path, changes: Mapping[str, Value], if_missing: SettingsText | None = None
) -> SettingsText:
    """Change some values in the file as it now is on disk. A bad file is left alone.

    If there is no file, one is made from `if_missing`, or else from the commented template.
    """
    try:
        with exclusive_access(path):
            new = _with_changes(read_file(path) or if_missing, changes, str(path))
            save_atomically(path, new.text.encode())
    except OSError as error:
        raise CabinetError(f"Cannot save {path}: {reason(error)}.") from None
    return new


def _with_changes(old: SettingsText | None, changes: Mapping[str, Value], name: str) -> SettingsText:
    try:
        build((old.values if old else {}) | dict(changes))
    except BadSetting as error:
        raise (
            error if old is None or any(key in changes for key in error.keys) else old.with_line_number(error)
        ) from None
    return old.edited(changes) if old else SettingsText(template(changes), name)


def last_good_path(config: Path | None, data_dir: Path | None) -> Path:
    """Where the last good copy of a settings file is stored.

    Each settings file has its own copy, so that trying another with `--config` does not replace the usual
    file's.
    """
    tag = zlib.crc32(bytes(config_path(config).absolute()))
    return data_folder(data_dir) / f"last-good-{tag:08x}.toml"


def save_last_good(file: SettingsText, copy: Path) -> None:
    """Copy a good settings file, to fall back on if it is damaged later. A failure is ignored."""
    data = file.text.encode()
    try:
        if not copy.exists() or copy.read_bytes() != data:
            with exclusive_access(copy):
                save_atomically(copy, data)
    except OSError:
        pass
