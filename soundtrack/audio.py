"""Filters, levels and measures mono sound, as floats from -1 to 1. It needs only NumPy."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from cabinet.view.sound.mixer import RATE

Samples = NDArray[np.float64]
SMALL_SPEAKER_HZ = 300  # a 50 mm speaker gives little below this
SMALL_SPEAKER = {75: -24.0, SMALL_SPEAKER_HZ: 0.0}  # as a curve: 12 dB less for each octave down
OCTAVES_HZ = (500, 1000, 2000, 4000, 8000)  # the middle of each band


def gain(db: float) -> float:
    return float(10 ** (db / 20))


def decibels(power: float) -> float:
    return float(10 * np.log10(max(power, 1e-12)))


def peak(samples: Samples) -> float:
    return float(np.abs(samples).max())


def shaped(samples: Samples, curve: Mapping[int, float]) -> Samples:
    """Equalized by a curve of decibels by hertz. The end wraps round to the start, so a loop stays whole."""
    hertz = np.maximum(np.fft.rfftfreq(len(samples), 1 / RATE), 1)
    db = np.interp(np.log(hertz), np.log(list(curve)), list(curve.values()))
    return np.fft.irfft(np.fft.rfft(samples) * 10 ** (db / 20), len(samples))


def reverberation(samples: Samples, seconds: float) -> Samples:
    """What a room adds, with as much energy as the sound itself. It wraps round too."""
    t = np.arange(int(seconds * RATE)) / RATE
    noise = shaped(np.random.default_rng(0).normal(size=len(t)), {150: -20, 400: 0, 2500: 0, 9000: -14})
    echoes = noise * 1000 ** (-t / seconds) * (t > 0.018)
    spectrum = np.fft.rfft(samples) * np.fft.rfft(echoes, len(samples))
    wet = np.fft.irfft(spectrum, len(samples))
    return np.asarray(wet * np.sqrt((samples**2).sum() / (wet**2).sum()))


def limited(samples: Samples, ceiling: float) -> Samples:
    """Turned down smoothly, for a few milliseconds around each peak that would pass the ceiling."""
    reach = RATE // 170
    needed = np.pad(ceiling / np.maximum(np.abs(samples), ceiling), 2 * reach, mode="wrap")
    lowest = np.lib.stride_tricks.sliding_window_view(needed, 2 * reach + 1).min(axis=1)
    window = np.hanning(2 * reach + 1)
    return np.asarray(samples * np.convolve(lowest, window / window.sum(), "valid"))


def trimmed(samples: Samples, below_db: float, fade_s: float) -> Samples:
    """Without the quiet at either end, and fading to nothing."""
    loud = np.flatnonzero(np.abs(samples) > peak(samples) * gain(below_db))
    kept = samples[max(loud[0] - RATE // 500, 0) : loud[-1] + 1].copy()
    rise, fall = RATE // 1000, min(int(fade_s * RATE), len(kept) // 2)
    kept[:rise] *= np.linspace(0, 1, rise)
    kept[-fall:] *= np.linspace(1, 0, fall) ** 2
    return kept


def loudest_db(samples: Samples, seconds: float) -> float:
    """The mean power of the loudest stretch of this length, against full scale."""
    count = int(seconds * RATE)
    energy = np.cumsum(np.pad(samples, count) ** 2)
    return decibels((energy[count:] - energy[:-count]).max() / count)


def share_for_a_small_speaker(samples: Samples) -> float:
    """The share of the energy that lies above `SMALL_SPEAKER_HZ`."""
    power = np.abs(np.fft.rfft(samples)) ** 2
    return float(power[np.fft.rfftfreq(len(samples), 1 / RATE) >= SMALL_SPEAKER_HZ].sum() / power.sum())


def loudest_by_octave(samples: Samples) -> Samples:
    """For each of `OCTAVES_HZ`, the decibels of the loudest 23 ms in that band."""
    size = 512
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, size), size)[:: size // 4]
    power = np.abs(np.fft.rfft(frames * np.hanning(size))) ** 2
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    bands = [(middle / 2**0.5 <= hertz) & (hertz < middle * 2**0.5) for middle in OCTAVES_HZ]
    return np.array([decibels(power[:, band].sum(axis=1).max()) for band in bands])


def seam_db(loop: Samples, beats: int) -> float:
    """The sharpest kink where a loop's end meets its start, against the sharpest on its other bar lines.

    A click shows as a figure above 0.
    """
    kinks = np.abs(np.diff(np.concatenate([loop[-4:], loop]), 2))
    seam, *others = (kinks[(at := len(loop) * beat // beats) : at + 6].max() for beat in range(0, beats, 4))
    return decibels((seam / max(others)) ** 2)
