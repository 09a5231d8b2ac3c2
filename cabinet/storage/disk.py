"""Writing files so that a power cut leaves the old or the new one, whole."""

import contextlib
import errno
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


def save_atomically(path: Path, data: bytes) -> None:
    """Replace a file's contents. When this returns they are on the disk. Raises OSError.

    The draft's name is fixed, so that power cuts cannot pile drafts up. Writers must therefore take turns.
    """
    path = Path(os.path.realpath(path))  # through a symbolic link, so that the link stays one
    make_folder(path.parent)
    draft = path.with_name(f".{path.name}.tmp")
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        # Renaming would get past a read-only flag, or put a file in the place of /dev/null.
        raise PermissionError(errno.EACCES, "it is not a writable file", str(path))
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            _inherit_access(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def _inherit_access(old: Path, new: Path) -> None:
    """Keep the mode and the owner: a save under sudo must not lock the cabinet out of its own file."""
    with contextlib.suppress(OSError):  # a new file has nothing to keep, and FAT has no owners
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
    """A file's name is part of its folder, which has to reach the disk too. Windows has no such call."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def reason(error: Exception) -> str:
    """The cause alone, such as "no space left on device"."""
    text = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return text[:1].lower() + text[1:]


@contextlib.contextmanager
def turn_at(path: Path) -> Iterator[None]:
    """Wait until no other process is changing this file. Windows cannot lock a folder, and does not wait."""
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


def claim(path: Path) -> BinaryIO | None:
    """Lock a file until it is closed or this process ends. None if another holds it. Raises OSError."""
    make_folder(path.parent)
    file = path.open("ab")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        return None
    except OSError:
        pass  # some network disks have no locks, and records matter more than the guard
    return file
