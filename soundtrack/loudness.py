"""Loudness as ITU-R BS.1770 defines it, of one channel."""

import numpy as np
import pyloudnorm

from cabinet.view.sound.mixer import RATE
from soundtrack.audio import Samples, gain, limited


def lufs(samples: Samples) -> float:
    """Pauses do not count. A sound of under 0.4 s is measured over 0.4 s."""
    padded = np.pad(samples, (0, max(int(0.41 * RATE) - len(samples), 0)))
    return float(pyloudnorm.Meter(RATE).integrated_loudness(padded))


def mastered(samples: Samples, loudness: float, ceiling: float) -> Samples:
    """At this loudness, with no peak above the ceiling."""
    for _ in range(3):  # limiting takes a little loudness away
        samples = limited(samples * gain(loudness - lufs(samples)), ceiling)
    return samples
