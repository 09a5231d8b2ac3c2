"""File locks, and file writes after which a power cut leaves either the old or the new contents, whole."""

import contextlib
import errno
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple


class FileState(NamedTuple):
    """Enough about a file or a folder to tell later whether it has been replaced or changed."""

    identity: tuple[int, int]  # its device and inode
    size_bytes: int
    modified_ns: int


def file_state(path: Path) -> FileState | None:
    """None if there is nothing at this path, or it cannot be reached."""
    try:
        status = path.stat()
    except OSError:
        return None
    return FileState((status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns)


def device_of(folder: Path) -> int | None:
    """The device that a folder is on, or would be on if it were made now."""
    states = map(file_state, (folder, *folder.absolute().parents))
    return next((state.identity[0] for state in states if state), None)


def is_still_at(file: BinaryIO, path: Path) -> bool:
    """Whether an open file is the one that `path` now names. Writes to a removed file still succeed."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except OSError:
        return False


def save_atomically(path: Path, data: bytes) -> None:
    """Replace a file's contents. When this returns they are on the disk. Raises OSError.

    The temporary file's name is fixed, so that power cuts cannot leave many behind. Two writers must
    therefore not save one file at once: see `exclusive_access`.
    """
    path = Path(os.path.realpath(path))  # replace a symbolic link's target, and not the link
    make_folder(path.parent)
    temporary = path.with_name(f".{path.name}.tmp")
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        # Renaming would get past a read-only flag, or put a file in the place of /dev/null.
        raise PermissionError(errno.EACCES, "it is not a writable file", str(path))
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            _copy_mode_and_owner(path, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()
    sync_folder(path.parent)


def _copy_mode_and_owner(old: Path, new: Path) -> None:
    """Without this, a save under sudo would lock the cabinet out of its own file."""
    with contextlib.suppress(OSError):  # there may be no old file, and FAT has no owners
        status = old.stat()
        new.chmod(stat.S_IMODE(status.st_mode))
        if sys.platform != "win32":
            os.chown(new, status.st_uid, status.st_gid)


def make_folder(folder: Path) -> None:
    """Make a folder and its parents, each of them synced."""
    if not folder.is_dir() and folder != folder.parent:
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """Flush a folder's list of names to the disk, as a new or renamed file needs. Windows cannot."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def reason(error: Exception) -> str:
    """An error's cause, to go inside a sentence: "no space left on device"."""
    text = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return text[:1].lower() + text[1:]


@contextlib.contextmanager
def exclusive_access(path: Path) -> Iterator[None]:
    """Wait until no other process is changing this file, and keep others waiting meanwhile.

    The lock is on the file's folder. Windows cannot lock a folder, so there this does nothing.
    """
    if sys.platform == "win32":
        yield
        return
    import fcntl

    folder = Path(os.path.realpath(path)).parent
    make_folder(folder)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # some network disks have no locks
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def try_lock(path: Path) -> BinaryIO | None:
    """Open and lock a file, until it is closed or this process ends.

    Returns None if the lock is already held. Raises OSError.
    """
    make_folder(path.parent)
    file = path.open("ab")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno in (errno.EAGAIN, errno.EACCES, 0):  # how Linux, Windows and Wine say that it is held
            file.close()
            return None
        # Some network disks have no locks, and it is better to save unlocked than not at all.
    return file
