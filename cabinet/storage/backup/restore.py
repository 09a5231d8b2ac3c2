"""Puts a backup in the place of a cabinet's settings, records and replays, and keeps what it replaces.

The settings file and the data folder may be on different disks, so no one rename can change both. Instead,
`stage_restore` unpacks the backup inside the data folder, and commits to it by renaming the unpacked folder.
`finish_restore` then moves things into place, in steps that can each be run again. A power cut before the
commit changes nothing. After it, the next start finishes the restore.
"""

import contextlib
import errno
import itertools
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cabinet.errors import BadInput, CabinetError
from cabinet.settings.build import values_of
from cabinet.settings.catalog import Value
from cabinet.storage.backup import layout
from cabinet.storage.backup.reader import Backup, Contents, open_backup
from cabinet.storage.backup.writer import write_backup
from cabinet.storage.data_files import LOCK_FILE, STARTED_FILE
from cabinet.storage.disk import exclusive_access, make_folder, reason, save_atomically, sync_folder, try_lock
from cabinet.storage.records import database
from cabinet.storage.settings.file import last_good_path, read_file
from cabinet.storage.settings.text import SettingsText

# These two are inside the unpacked folder, beside the backup's own files.
_CONFIG_PATH = "config-path"  # a file that says where the settings go
_REPLACED = "replaced"
_KEPT = re.compile(r"before-restore-(\d{1,9})")
_SPARE_BYTES = 5_000_000  # the game needs room to save afterward
_BLOCK_BYTES = 4096
# SQLite would apply an old log to the new database, and the game would repair it from an old copy.
_RECORDS_FILES = (*(f"{database.FILE}{end}" for end in ("", "-wal", "-shm", "-journal")), *database.BACKUPS)


class Restored(NamedTuple):
    contents: Contents
    warnings: list[str]
    kept: Path | None = None  # the folder that holds what was replaced, if anything was


def restore(backup: Backup, config: Path, folder: Path) -> Restored:
    """Restore what `open_source` has opened. It is refused while a game uses the data folder."""
    _check_targets(config, folder)
    try:
        lock = _lock(folder)
    except OSError as error:
        raise _unchanged(folder, error) from None
    if lock is None:
        raise CabinetError(
            f"The game is running on {folder}, so nothing was changed. Restore from its service menu, or "
            "quit it first. On a cabinet, that is: sudo systemctl stop speed-cabinet"
        )
    with lock:
        _finish(folder)
        return stage_restore(backup, config, folder)._replace(kept=_finish(folder))


@contextlib.contextmanager
def open_source(source: Path, name: str | None = None) -> Iterator[Backup]:
    """Open a backup file, or a folder that an earlier restore kept."""
    if not (_KEPT.fullmatch(source.name) and os.path.isdir(source)):  # noqa: PTH112 (never raises)
        with open_backup(source, name) as backup:
            yield backup
        return
    with contextlib.ExitStack() as stack:
        try:
            packed = Path(stack.enter_context(tempfile.TemporaryDirectory())) / source.name
            write_backup(packed, source / layout.SETTINGS, source)
        except OSError as error:
            raise _unchanged(Path(tempfile.gettempdir()), error) from None
        yield stack.enter_context(open_backup(packed))


def kept_folders(folder: Path) -> list[Path]:
    """What each restore has replaced, oldest first."""
    return [path for _number, path in _numbered_kept_folders(folder)]


def _numbered_kept_folders(folder: Path) -> list[tuple[int, Path]]:
    paths = folder.glob("before-restore-*")
    return sorted((int(found[1]), path) for path in paths if (found := _KEPT.fullmatch(path.name)))


def stage_restore(
    backup: Backup, config: Path, folder: Path, keep: Mapping[str, Value] | None = None
) -> Restored:
    """Unpack a backup, and commit to it. The caller holds the data folder's lock, as a running game does.

    `keep` has settings to use in place of the backup's.
    """
    _check_targets(config, folder)
    settings, warnings = _without_console_url(backup.contents.settings, config)
    if keep:
        theirs = values_of(settings.settings())
        settings = settings.edited({key: value for key, value in keep.items() if value != theirs[key]})
        settings.settings()
    unpacking = folder / layout.UNPACKING
    try:
        shutil.rmtree(unpacking, ignore_errors=True)
        needed_bytes = backup.contents.unpacked_bytes + backup.contents.replays * _BLOCK_BYTES + _SPARE_BYTES
        if shutil.disk_usage(folder).free < needed_bytes:
            raise OSError(errno.ENOSPC, f"it needs {needed_bytes / 1e6:.0f} MB free")
        _unpack(backup, settings, config, unpacking)
        unpacking.rename(folder / layout.COMMITTED)
        sync_folder(folder)
    except OSError as error:
        raise _unchanged(folder, error) from None
    finally:
        shutil.rmtree(unpacking, ignore_errors=True)
    return Restored(backup.contents, warnings)


def _check_targets(config: Path, folder: Path) -> None:
    """Refuse now what would stop a restore halfway."""
    try:
        if config.exists() and not config.is_file():
            raise BadInput(f"--config needs a file, and {config} is not one.")
        real = Path(os.path.realpath(config))
        nearest = next(parent for parent in real.parents if parent.exists())
        for path in (real, nearest, folder / layout.REPLAYS):
            if path.exists() and not os.access(path, os.W_OK):
                raise _unchanged(path, PermissionError("it is read-only, or another user's and needs sudo"))
        if not nearest.is_dir():
            raise _unchanged(nearest, NotADirectoryError("it is not a folder"))
        if os.path.ismount(folder / layout.REPLAYS):
            raise _unchanged(folder / layout.REPLAYS, OSError("another disk is mounted there"))
    except OSError as error:
        raise _unchanged(Path(error.filename or config), error) from None


def _without_console_url(settings: SettingsText, config: Path) -> tuple[SettingsText, list[str]]:
    """A pyserial URL can write to any file or call any host, so a backup may not bring in a new one."""
    port = settings.settings().console.port
    with contextlib.suppress(BadInput):
        if (current := read_file(config)) and current.values.get("console.port") == port:
            return settings, []
    if "://" not in port:
        return settings, []
    warning = f"The serial console is off, since the backup's console.port is a URL: {port}"
    return settings.edited({"console.port": ""}), [warning]


def _unpack(backup: Backup, settings: SettingsText, config: Path, into: Path) -> None:
    folders = [into, into / layout.REPLAYS, into / _REPLACED]
    for folder in folders:
        folder.mkdir()
    files = {
        _CONFIG_PATH: bytes(config.absolute()),
        layout.SETTINGS: settings.text.encode(),
        layout.RECORDS: backup.records,
        **({STARTED_FILE: b""} if backup.contents.started else {}),
    }
    replays = ((f"{layout.REPLAYS}/{name}", data) for name, data in backup.replays())
    written = []
    for name, data in itertools.chain(files.items(), replays):
        with (into / name).open("xb") as file:
            file.write(data)
        written.append(into / name)
    for path in written:  # syncing thousands of files is much quicker once all of them are written
        _give_to_owner_of(into.parent, path)
        with path.open("rb+") as to_sync:
            os.fsync(to_sync.fileno())
    for folder in folders:
        _give_to_owner_of(into.parent, folder)
        sync_folder(folder)


def finish_restore(folder: Path) -> bool:
    """Finish a restore that was committed, unless a game is using the folder. True if it finished one."""
    try:
        lock = _lock(folder)
    except OSError as error:
        raise _unfinished(folder, error) from None
    if lock is None:
        return False
    with lock:
        committed = (folder / layout.COMMITTED).is_dir()
        _finish(folder)
        return committed


def _finish(folder: Path) -> Path | None:
    """Returns the folder that holds what was replaced."""
    committed, kept = folder / layout.COMMITTED, None
    shutil.rmtree(folder / layout.UNPACKING, ignore_errors=True)
    if not committed.is_dir():
        return None
    try:
        if (committed / layout.SETTINGS).exists():
            _put_settings_in_place(committed, folder)
        _put_in_place(committed, folder, layout.RECORDS, _RECORDS_FILES)
        _put_in_place(committed, folder, layout.REPLAYS, [layout.REPLAYS])
        _put_in_place(committed, folder, STARTED_FILE, [])
        if (committed / _REPLACED).is_dir() and any((committed / _REPLACED).iterdir()):
            last = max((number for number, _path in _numbered_kept_folders(folder)), default=0)
            kept = (committed / _REPLACED).rename(folder / f"before-restore-{last + 1}")
            sync_folder(folder)
        _discard(committed)
    except OSError as error:
        raise _unfinished(folder, error) from None
    return kept


def _put_settings_in_place(committed: Path, folder: Path) -> None:
    config = Path(os.fsdecode((committed / _CONFIG_PATH).read_bytes()))
    new, kept = (committed / layout.SETTINGS).read_bytes(), committed / _REPLACED / layout.SETTINGS
    try:
        _make_owned_folder(config.parent)
        with exclusive_access(config):
            is_missing = not config.exists()
            if not (is_missing or kept.exists()):
                save_atomically(kept, config.read_bytes())
                _give_to_owner_of(folder, kept)
            save_atomically(config, new)
    except OSError as error:
        with contextlib.suppress(OSError):
            if config.read_bytes() == new:
                raise _unfinished(folder, error) from None
        _discard(committed)  # this is the first step, so the restore can still be called off
        raise _unchanged(config, error) from None
    if is_missing:
        _give_to_owner_of(config.parent, config)
    save_atomically(last_good_path(config, folder), new)
    _give_to_owner_of(folder, last_good_path(config, folder))
    (committed / layout.SETTINGS).unlink()
    sync_folder(committed)


def _put_in_place(committed: Path, folder: Path, name: str, replaces: Sequence[str]) -> None:
    """Move one new file or folder in, unless that is done already, after moving the old ones out."""
    if not (committed / name).exists():
        return
    replaced = committed / _REPLACED
    for old in replaces:
        if os.path.lexists(folder / old):
            # A name is taken only if the game ran while the restore could not be finished.
            names = itertools.chain([old], (f"{old}.{number}" for number in itertools.count(1)))
            (folder / old).rename(next(replaced / n for n in names if not os.path.lexists(replaced / n)))
    sync_folder(replaced)
    sync_folder(folder)
    (committed / name).replace(folder / name)
    sync_folder(folder)
    sync_folder(committed)


def _discard(committed: Path) -> None:
    """The rename comes first, since a half-deleted folder would be taken for a half-finished restore."""
    unwanted = committed.rename(committed.with_name(layout.UNPACKING))
    sync_folder(committed.parent)
    shutil.rmtree(unwanted, ignore_errors=True)


def _lock(folder: Path) -> BinaryIO | None:
    _make_owned_folder(folder)
    lock = try_lock(folder / LOCK_FILE)
    _give_to_owner_of(folder, folder / LOCK_FILE)
    return lock


def _make_owned_folder(folder: Path) -> None:
    """Each folder that is made gets the owner of the one that it is in."""
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    make_folder(folder)
    for path in reversed(missing):
        _give_to_owner_of(path.parent, path)


def _give_to_owner_of(folder: Path, path: Path) -> None:
    """Without this, a restore by root into a folder that it names would lock the owner out of it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        with contextlib.suppress(OSError):  # FAT has no owners
            status = folder.stat()
            os.chown(path, status.st_uid, status.st_gid, follow_symlinks=False)


def _unchanged(path: Path, error: OSError) -> CabinetError:
    return CabinetError(f"Cannot write to {path}: {reason(error)}. Nothing was changed.")


def _unfinished(folder: Path, error: OSError) -> CabinetError:
    return CabinetError(
        f"The restore in {folder} is not finished: {reason(error)}. "
        "Nothing is lost, and the next start tries again."
    )
