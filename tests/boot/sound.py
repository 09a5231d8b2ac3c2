"""Measures what came out of the sound card."""

from dataclasses import dataclass

import numpy as np

RATE = 44_100  # QEMU's, with two channels of 16 bits
_HEADER_BYTES, _FRAME_BYTES = 44, 4
_STEP = RATE // 100
_AUDIBLE = 0.005  # of full scale


@dataclass(frozen=True)
class Clip:
    samples: np.ndarray  # a row for each instant: left and right, from -1 to 1

    def __str__(self):
        heard = f"{self.audible_s:.2f} s of sound in {len(self.samples) / RATE:.1f} s"
        return f"{heard}, peak {self.peak:.2f}, left minus right {self.left_minus_right:.1f}"

    @property
    def audible_s(self):
        steps = self.samples[: len(self.samples) // _STEP * _STEP].reshape(-1, _STEP, 2)
        loudness = np.sqrt((steps**2).mean(axis=1)).max(axis=1)
        return int((loudness > _AUDIBLE).sum()) * _STEP / RATE

    @property
    def left_minus_right(self):
        """In energy. Whatever comes from both sides alike, such as music, cancels out."""
        left, right = (self.samples**2).sum(axis=0)
        return float(left - right)

    @property
    def peak(self):
        return float(np.abs(self.samples).max(initial=0))

    def share_between(self, low_hz, high_hz):
        """Of the energy. Samples in the wrong format would be noise, which is spread over every pitch."""
        power = np.abs(np.fft.rfft(self.samples.mean(axis=1))) ** 2
        pitches = np.fft.rfftfreq(len(self.samples), 1 / RATE)
        return float(power[(low_hz <= pitches) & (pitches <= high_hz)].sum() / power.sum())


class Recorder:
    """Reads QEMU's WAV file while it grows. Its header has no length until QEMU ends in good order."""

    def __init__(self, path):
        self._path, self._frames_taken = path, 0

    def take(self):
        """All that has been played since the last take."""
        with self._path.open("rb") as file:
            file.seek(_HEADER_BYTES + self._frames_taken * _FRAME_BYTES)
            data = file.read()
        frames = len(data) // _FRAME_BYTES
        self._frames_taken += frames
        return Clip(np.frombuffer(data, "<i2", 2 * frames).reshape(-1, 2) / 32768)
