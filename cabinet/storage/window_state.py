"""What the window remembers from one run to the next. It is a convenience, so no fault in it is an error."""

import contextlib
import json
from pathlib import Path
from typing import NamedTuple

from cabinet.storage.disk import save_atomically

FILE_NAME = "window.json"
VERSION = 1
_SMALLEST, _LARGEST = 320, 16_384


class WindowState(NamedTuple):
    size: tuple[int, int] | None = None  # in the desktop's points; None until it has been resized
    workbench: bool = False


def load_window_state(folder: Path) -> WindowState:
    """Whatever is missing, damaged or of another version has its default."""
    stored = _read(folder)
    if stored.get("version") != VERSION:
        return WindowState()
    workbench = stored.get("workbench") is True
    match stored.get("size"):
        case [int(w), int(h)] if min(w, h) >= _SMALLEST and max(w, h) <= _LARGEST:
            return WindowState((w, h), workbench)
    return WindowState(None, workbench)


def save_window_state(folder: Path, state: WindowState) -> None:
    """A later release's file is left alone."""
    version = _read(folder).get("version")
    if not (isinstance(version, int) and version > VERSION):
        with contextlib.suppress(OSError):
            text = json.dumps({"version": VERSION, **state._asdict()})
            save_atomically(folder / FILE_NAME, f"{text}\n".encode())


def _read(folder: Path) -> dict[str, object]:
    try:
        stored = json.loads((folder / FILE_NAME).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) else {}
