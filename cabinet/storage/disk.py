"""Writing files so that a power cut leaves the old or the new one, whole."""

import contextlib
import os
import stat
import sys
import threading
from pathlib import Path


def save_atomically(path: Path, data: bytes) -> None:
    """Replace a file's contents. When this returns they are on the disk. Raises OSError."""
    path = Path(os.path.realpath(path))  # through a symbolic link, so that the link stays one
    make_folder(path.parent)
    draft = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        with draft.open("wb") as file:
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
