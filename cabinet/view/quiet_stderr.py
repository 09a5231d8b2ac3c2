"""Hides what ALSA and Wayland print while SDL tries them. We report failures ourselves."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_STDERR = 2


@contextmanager
def quiet_stderr() -> Iterator[None]:
    """Discard all that is written to stderr inside the block, even by C libraries."""
    try:
        saved = os.dup(_STDERR)
    except OSError:  # there is no stderr
        yield
        return
    with Path(os.devnull).open("wb") as devnull:
        os.dup2(devnull.fileno(), _STDERR)
    try:
        yield
    finally:
        os.dup2(saved, _STDERR)
        os.close(saved)
