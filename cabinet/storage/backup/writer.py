"""Makes a backup file. It only reads the cabinet's own files, so it is safe while the game runs."""

import contextlib
import itertools
import json
import os
import stat
import time
import zipfile
from collections.abc import Callable, Collection
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cabinet.errors import BadInput, CabinetError
from cabinet.storage.backup import layout
from cabinet.storage.backup.reader import Contents, check_backup
from cabinet.storage.backup.records_copy import check_records, copy_records
from cabinet.storage.data_files import STARTED_FILE
from cabinet.storage.disk import reason, sync_folder
from cabinet.storage.paths import REPLAY_SUFFIX
from cabinet.storage.replays import replay_file
from cabinet.storage.settings.file import last_good_path, read_file
from cabinet.storage.settings.text import template
from cabinet.version import installed_version

_MOST_REPLAY_BYTES = layout.MOST_BYTES - 2 * layout.MOST_RECORDS_BYTES  # leaves room for the rest


class Saved(NamedTuple):
    contents: Contents
    warnings: list[str]  # whatever is not in the backup as it is in the cabinet


def write_backup(
    path: Path,
    config: Path,
    folder: Path,
    as_owner: Callable[[], contextlib.AbstractContextManager[None]] = contextlib.nullcontext,
) -> Saved:
    """Back up a settings file and a data folder. `path` appears only once it is whole, checked and synced.

    The cabinet's files are read inside `as_owner()`, and `path` is opened outside it.
    Raises OSError if `path` cannot be written, and CabinetError for anything else.
    """
    with as_owner():
        settings, settings_warning = _read_settings(config, folder)
        records, records_warning = copy_records(folder)  # before the replays, which the game saves first
        replays, left_out = _choose_replays(folder / layout.REPLAYS, _replays_on_boards(records, folder))
        started = (folder / STARTED_FILE).exists()
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            with as_owner():
                left_out += _write_archive(file, settings, records, replays, started)
            file.flush()
            os.fsync(file.fileno())
            if hasattr(os, "posix_fadvise"):  # so that the check reads the disk, and not the kernel's cache
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        try:
            contents = check_backup(temporary)
        except BadInput as error:
            raise OSError("it did not read back as it was written") from error
        temporary.replace(path)
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()
    with contextlib.suppress(OSError):  # some network disks cannot sync a folder
        sync_folder(path.parent)
    replays_warning = left_out and (
        f"{left_out:,} of the files in {folder / layout.REPLAYS} were left out: "
        "they are unreadable, are not replays, or are the oldest of more than a backup holds."
    )
    return Saved(contents, [text for text in (settings_warning, records_warning, replays_warning) if text])


def _read_settings(config: Path, folder: Path) -> tuple[str, str | None]:
    """The text of the settings that the game would start with, and any warning."""
    try:
        file = read_file(config)
        if file and file.text.strip():
            file.settings()
            return file.text, None
        if file is None:
            return template({}), None
        problem = None
    except BadInput as error:
        problem = error
    with contextlib.suppress(BadInput):
        if last_good := read_file(last_good_path(config, folder)):
            last_good.settings()
            return last_good.text, "The settings file is damaged, so its last good copy was used."
    if problem:
        raise problem
    return template({}), None


def _replays_on_boards(records: bytes, folder: Path) -> set[str | None]:
    if len(records) > layout.MOST_RECORDS_BYTES:
        raise CabinetError(f"The records in {folder} are bigger than a backup can hold.")
    try:
        return {score.replay for score in check_records(records).scores}
    except ValueError:
        raise CabinetError(
            f"The records in {folder} are damaged, or another program has altered them."
        ) from None


def _choose_replays(folder: Path, on_boards: Collection[str | None]) -> tuple[dict[str, Path], int]:
    """The files to store, by their names in the backup, and how many are left out."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except (FileNotFoundError, NotADirectoryError):
        paths = []
    except OSError as error:
        raise CabinetError(f"Cannot read {folder}: {reason(error)}.") from None
    # If there is not room for all: those on a board, then those that the owner renamed, then the newest.
    paths.sort(key=lambda p: (p.name in on_boards, not p.name.startswith("round-"), p.name), reverse=True)
    chosen: dict[str, Path] = {}
    taken: set[str] = set()
    room_bytes, left_out = _MOST_REPLAY_BYTES, 0
    for path in paths:
        try:
            status = path.stat()
        except OSError as error:
            left_out += not isinstance(error, FileNotFoundError)
            continue
        is_replay = stat.S_ISREG(status.st_mode) and path.suffix.lower() == REPLAY_SUFFIX
        fits = status.st_size <= min(room_bytes, replay_file.MOST_BYTES) and len(chosen) < layout.MOST_REPLAYS
        if is_replay and fits:
            chosen[_free_name(path.stem, taken)] = path
            room_bytes -= status.st_size
        else:
            left_out += 1
    return chosen, left_out


def _free_name(stem: str, taken: set[str]) -> str:
    stems = itertools.chain([stem], (f"{number}-{stem}" for number in itertools.count(2)))
    # Twice, since making a name safe can lengthen it past the limit.
    names = (layout.portable_name(layout.portable_name(each + REPLAY_SUFFIX)) for each in stems)
    name = next(name for name in names if layout.name_key(name) not in taken)
    taken.add(layout.name_key(name))
    return name


def _write_archive(
    file: BinaryIO, settings: str, records: bytes, replays: dict[str, Path], started: bool
) -> int:
    """Returns how many replays could not be read."""
    manifest = {
        "format": layout.FORMAT,
        "version": layout.VERSION,
        "made_by": installed_version(),
        "made_at": int(time.time()),
        "started": started,
    }
    unreadable = 0
    with zipfile.ZipFile(file, "w") as archive:

        def add(name: str, data: bytes | str, compression: int = zipfile.ZIP_DEFLATED) -> None:
            archive.writestr(zipfile.ZipInfo(name), data, compression)

        add(layout.MANIFEST, json.dumps(manifest, indent=2))  # first, for `starts_like_a_backup`
        add(layout.SETTINGS, settings)
        add(layout.RECORDS, records)
        for name, path in sorted(replays.items()):
            try:
                data = path.read_bytes()
            except OSError as error:
                unreadable += not isinstance(error, FileNotFoundError)  # the game deletes old ones as it goes
            else:
                add(f"{layout.REPLAYS}/{name}", data, zipfile.ZIP_STORED)  # a replay is compressed already
        add(layout.INDEX, json.dumps(archive.namelist(), indent=0))
    return unreadable
