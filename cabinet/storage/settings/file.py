"""Reading and saving the settings file. Strict: any fault is a BadInput of one line."""

import zlib
from collections.abc import Mapping
from pathlib import Path

from cabinet.errors import BadInput, CabinetError
from cabinet.settings import Settings
from cabinet.settings.build import Values, build, parse_pairs
from cabinet.settings.catalog import BadSetting, Value
from cabinet.storage.disk import reason, save_atomically, turn_at
from cabinet.storage.paths import config_path, data_folder
from cabinet.storage.settings.text import SettingsText, decode, template

MOST_BYTES = 1_000_000


def load_settings(config: Path | None, data_dir: Path | None, overrides: list[str] | None) -> Settings:
    """The settings in force for a command's three options. Creates nothing."""
    check_paths(config, data_dir)
    return combine(read_file(config_path(config)), parse_overrides(overrides))


def check_paths(config: Path | None, data_dir: Path | None) -> None:
    """A missing default file means defaults, but a file that was asked for by name has to be there."""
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
        raise file.located(error) from None


def save_changes(path: Path, changes: Mapping[str, Value]) -> SettingsText:
    """Change some values in the file as it is now, or start a commented one. A bad file is left alone."""
    try:
        with turn_at(path):
            new = _changed(read_file(path), changes, str(path))
            save_atomically(path, new.text.encode())
    except OSError as error:
        raise CabinetError(f"Cannot save {path}: {reason(error)}.") from None
    return new


def _changed(old: SettingsText | None, changes: Mapping[str, Value], name: str) -> SettingsText:
    try:
        build((old.values if old else {}) | dict(changes))
    except BadSetting as error:
        raise (
            error if old is None or any(key in changes for key in error.keys) else old.located(error)
        ) from None
    return old.edited(changes) if old else SettingsText(template(changes), name)


def last_good_path(config: Path | None, data_dir: Path | None) -> Path:
    """The copy to fall back on. Each settings file has its own, so trying one out cannot spoil another's."""
    tag = zlib.crc32(bytes(config_path(config).absolute()))
    return data_folder(data_dir) / f"last-good-{tag:08x}.toml"


def remember(file: SettingsText, copy: Path) -> None:
    """Keep a good file to fall back on. A disk that will not take it is no reason to stop."""
    data = file.text.encode()
    try:
        if not copy.exists() or copy.read_bytes() != data:
            with turn_at(copy):
                save_atomically(copy, data)
    except OSError:
        pass
