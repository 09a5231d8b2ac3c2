"""Gives up root for a while, to work in the folders of the user whom the game runs as."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from cabinet.system.os_files import Account


@contextlib.contextmanager
def as_user(account: Account) -> Iterator[None]:
    """Files made in this block are the user's, and a link leads only where the user may go.

    Files that are open already stay usable. Unless this process is root, nothing changes.
    """
    if sys.platform != "linux" or os.geteuid() != 0:
        yield
        return
    import pwd

    uids, gids, groups = os.getresuid(), os.getresgid(), os.getgroups()
    gid = pwd.getpwuid(account.uid).pw_gid
    try:
        os.initgroups(account.name, gid)
        # The real ids change too, since `os.access` goes by them. The saved id is the way back.
        os.setresgid(gid, gid, -1)
        os.setresuid(account.uid, account.uid, 0)
        yield
    finally:
        os.setresuid(*uids)
        os.setresgid(*gids)
        os.setgroups(groups)


def is_in_folder_of(account: Account, folder: Path) -> bool:
    """Whether the user owns this folder or one on the way to it, and so could have put a link there."""
    try:
        routes = folder.absolute(), Path(os.path.realpath(folder))
    except OSError:  # the current folder has been deleted
        return False
    return any(_owner(step) == account.uid for route in routes for step in (route, *route.parents))


def _owner(path: Path) -> int | None:
    try:
        return path.lstat().st_uid
    except OSError:
        return None
