"""The folder of replay files, and the deletion of old ones to stay under its size limit."""

import contextlib
import re
from collections.abc import Collection
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.storage.disk import save_atomically
from cabinet.storage.paths import REPLAY_SUFFIX
from cabinet.storage.replays.replay_file import Replay, decode, encode

_NAME = re.compile(rf"round-(\d{{1,18}}){re.escape(REPLAY_SUFFIX)}")
_BLOCK_BYTES = 4096  # a file takes up whole blocks


def replay_name(round_number: int) -> str:
    """A round's file name. It has a number, because a Pi with no network does not know the date."""
    return f"round-{round_number:06d}{REPLAY_SUFFIX}"


class ReplayFolder:
    """Saves, loads and deletes files named by `replay_name`. A file that the owner renames is left alone."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sizes: dict[str, int] | None = None  # oldest first

    def highest_number(self) -> int:
        return max(self._files_by_number(), default=0)

    def put(self, name: str, replay: Replay) -> None:
        data = encode(replay)
        sizes = self._file_sizes()
        save_atomically(self._folder / name, data)
        sizes[name] = _size_on_disk(len(data))

    def get(self, name: str) -> Replay | None:
        """A replay, or None if it is gone or unreadable."""
        try:
            return decode((self._folder / name).read_bytes()) if _NAME.fullmatch(name) else None
        except (OSError, CabinetError):
            return None

    def trim(self, cap_bytes: int, keep: Collection[str | None]) -> None:
        """Delete the oldest files until the rest fit in `cap_bytes`. Those in `keep` are never deleted."""
        sizes = self._file_sizes()
        excess_bytes = sum(sizes.values()) - cap_bytes
        for name in list(sizes):
            if excess_bytes <= 0:
                break
            if name not in keep:
                (self._folder / name).unlink(missing_ok=True)
                excess_bytes -= sizes.pop(name)

    def _files_by_number(self) -> dict[int, Path]:
        try:
            return {int(found[1]): p for p in self._folder.iterdir() if (found := _NAME.fullmatch(p.name))}
        except OSError:
            return {}

    def _file_sizes(self) -> dict[str, int]:
        """Each file's size by name. The folder is read only the first time."""
        if self._sizes is None:
            self._sizes = {}
            for _, path in sorted(self._files_by_number().items()):
                with contextlib.suppress(OSError):
                    self._sizes[path.name] = _size_on_disk(path.stat().st_size)
            for temporary in self._folder.glob(".round-*.tmp"):  # left by a power cut
                temporary.unlink(missing_ok=True)
        return self._sizes


def _size_on_disk(size_bytes: int) -> int:
    return -(-size_bytes // _BLOCK_BYTES) * _BLOCK_BYTES
