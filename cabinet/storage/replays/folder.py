"""The folder of replay files, and the deletion of old ones to stay under its size limit."""

import itertools
import re
from collections.abc import Collection
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.storage.disk import FileState, file_state, save_atomically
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
        self._sizes: dict[str, int] = {}  # by name, oldest first
        self._as_left: FileState | None = None  # the folder's own state when `_sizes` was last right

    def highest_number(self) -> int:
        return max(self._files_by_number(), default=0)

    def has_changed(self) -> bool:
        """Whether something else has added, removed or renamed files since this object last looked."""
        return file_state(self._folder) != self._as_left

    def refresh(self) -> set[str]:
        """List the folder again if it has changed. Call this before `put` and `trim`.

        If the whole folder was removed, emptied or replaced, it returns the names that it had before. Single
        files that have gone are not reported, since the owner may delete or rename those.
        """
        if not self.has_changed():
            return set()
        before, old_state = set(self._sizes), self._as_left
        for temporary in self._folder.glob(".round-*.tmp"):  # left by a power cut
            temporary.unlink(missing_ok=True)
        self._as_left = file_state(self._folder)
        self._sizes = {
            path.name: _size_on_disk(state.size_bytes)
            for _, path in sorted(self._files_by_number().items())
            if (state := file_state(path))
        }
        same_folder = old_state and self._as_left and old_state.identity == self._as_left.identity
        return set() if same_folder and not before.isdisjoint(self._sizes) else before

    def __contains__(self, name: str) -> bool:
        return name in self._sizes

    def put(self, name: str, replay: Replay) -> None:
        """Save a replay. A different round that already has this name is renamed, and not overwritten."""
        data, path = encode(replay), self._folder / name
        if path.is_file() and self.get(name) != replay:
            others = (path.with_stem(f"{path.stem}-other-{n}") for n in itertools.count(1))
            path.rename(next(other for other in others if not other.exists()))
        save_atomically(path, data)
        self._sizes[name] = _size_on_disk(len(data))
        self._as_left = file_state(self._folder)

    def get(self, name: str) -> Replay | None:
        """A replay, or None if it is gone or unreadable."""
        try:
            return decode((self._folder / name).read_bytes()) if _NAME.fullmatch(name) else None
        except (OSError, CabinetError):
            return None

    def trim(self, cap_bytes: int, keep: Collection[str | None]) -> None:
        """Delete the oldest files until the rest fit in `cap_bytes`. Those in `keep` are never deleted."""
        sizes = self._sizes
        excess_bytes = sum(sizes.values()) - cap_bytes
        for name in list(sizes):
            if excess_bytes <= 0:
                break
            if name not in keep:
                (self._folder / name).unlink(missing_ok=True)
                excess_bytes -= sizes.pop(name)
                self._as_left = file_state(self._folder)

    def _files_by_number(self) -> dict[int, Path]:
        try:
            return {int(found[1]): p for p in self._folder.iterdir() if (found := _NAME.fullmatch(p.name))}
        except OSError:
            return {}


def _size_on_disk(size_bytes: int) -> int:
    return -(-size_bytes // _BLOCK_BYTES) * _BLOCK_BYTES
