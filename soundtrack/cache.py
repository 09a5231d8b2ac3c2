"""Keeps what is slow to make, so that changing one score or one line remakes only that."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from soundtrack.audio import Samples

FOLDER = Path(__file__).parent.parent / ".soundtrack_cache"


def cached(source: bytes, make: Callable[[], Samples], *, anew: bool = False) -> Samples:
    """`source` is all that the result depends on."""
    path = FOLDER / f"{hashlib.sha256(source).hexdigest()[:24]}.npy"
    if anew or not path.exists():
        FOLDER.mkdir(exist_ok=True)
        unfinished = path.with_suffix(".part.npy")
        np.save(unfinished, make().astype(np.float32))
        unfinished.replace(path)
    return np.asarray(np.load(path), np.float64)
