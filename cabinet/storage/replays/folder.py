"""The folder of saved rounds, kept under its cap."""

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
    """Numbered, not dated: a Pi with no network does not know the date."""
    return f"round-{round_number:06d}{REPLAY_SUFFIX}"


class ReplayFolder:
    """Touches only files that it would have named, so an owner may keep renamed favorites there."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sizes: dict[str, int] | None = None  # oldest first

    def highest_number(self) -> int:
        return max(self._numbered(), default=0)

    def put(self, name: str, replay: Replay) -> None:
        data = encode(replay)
        sizes = self._listing()
        save_atomically(self._folder / name, data)
        sizes[name] = _on_disk(len(data))

    def get(self, name: str) -> Replay | None:
        """A replay, or None if it is gone or unreadable."""
        try:
            return decode((self._folder / name).read_bytes()) if _NAME.fullmatch(name) else None
        except (OSError, CabinetError):
            return None

    def trim(self, cap_bytes: int, keep: Collection[str | None]) -> None:
        """Delete the oldest until the rest fit the cap, passing over those in `keep`."""
        sizes = self._listing()
        excess_bytes = sum(sizes.values()) - cap_bytes
        for name in list(sizes):
            if excess_bytes <= 0:
                break
            if name not in keep:
                (self._folder / name).unlink(missing_ok=True)
                excess_bytes -= sizes.pop(name)

    def _numbered(self) -> dict[int, Path]:
        try:
            return {int(found[1]): p for p in self._folder.iterdir() if (found := _NAME.fullmatch(p.name))}
        except OSError:
            return {}

    def _listing(self) -> dict[str, int]:
        if self._sizes is None:
            self._sizes = {}
            for _, path in sorted(self._numbered().items()):
                with contextlib.suppress(OSError):
                    self._sizes[path.name] = _on_disk(path.stat().st_size)
            for draft in self._folder.glob(".round-*.tmp"):  # left by a power cut
                draft.unlink(missing_ok=True)
        return self._sizes


def _on_disk(size_bytes: int) -> int:
    return -(-size_bytes // _BLOCK_BYTES) * _BLOCK_BYTES
