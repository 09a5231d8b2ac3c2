"""Synthesizes each effect: cards from bursts of noise, and the rest from struck bars and bells."""

import numpy as np

from cabinet.view.sound.effects import LONE_CARDS, LONGEST_CHAIN
from cabinet.view.sound.mixer import RATE
from soundtrack.audio import Samples, limited, peak, reverberation, shaped, trimmed

# Semitones above the C of 523 Hz. The scale is pentatonic, so a chain suits every tune, and another chain.
_CHAIN_NOTES = dict(zip(range(2, LONGEST_CHAIN + 1), (2, 4, 7, 9, 12, 14, 16), strict=True))
# Each partial's ratio to the pitch, its level, and its share of the ringing time.
_BAR = ((1, 1, 1), (2, 0.25, 0.6), (4, 0.3, 0.3))
_BELL = ((1, 1, 1), (2, 0.45, 0.7), (3, 0.25, 0.5), (4.2, 0.15, 0.25))
_BLOCK = ((1, 1, 1), (1.6, 0.5, 0.6), (2.7, 0.5, 0.4))
_CARD_PEAK = 0.36


def effects() -> dict[str, Samples]:
    """By name. The menu's come first, since the game loads them in this order."""
    chains = {
        f"chain_{length}": _finish(_CARD_PEAK, (0, _card(length)), (4, 0.5 * _struck(note, 0.07, _BAR)))
        for length, note in _CHAIN_NOTES.items()
    }
    riffle = [(step * 72 + step * 7 % 11, (0.7 + step % 3 / 7) * _flick(step)) for step in range(13)]
    shutter = [(0, _noise(40, 0.003, 3000, 9000)), (38, _noise(41, 0.005, 2000, 7000))]
    return {
        "tick": _finish(0.2, (0, _struck(12, 0.014, _BLOCK))),
        "join": _finish(0.28, *_run((-5, 0, 2, 7), 55, 0.07, _BAR)),
        "confirm": _finish(0.28, *_run((7, 12), 70, 0.07, _BELL)),
        "deny": _finish(0.22, (0, _buzz(-5, 0.09)), (105, _buzz(-8, 0.16))),
        "coin": _finish(0.3, (0, 0.6 * _struck(33, 0.02, _BLOCK)), *_run((16, 19, 24), 60, 0.09, _BELL)),
        "count": _finish(0.12, (0, _struck(7, 0.035, _BELL))),
        "go": _finish(0.2, *_run((12, 16, 19, 24), 12, 0.09, _BELL)),
        "deal": _finish(0.2, *riffle),
        "pick": _finish(0.17, (0, _noise(20, 0.016, 1100, 4200, rise_s=0.012))),
        **{f"card_{take}": _finish(_CARD_PEAK, (0, _card(30 + take))) for take in range(LONE_CARDS)},
        **chains,
        "late": _finish(0.22, (0, _struck(4, 0.03, _BLOCK)), (60, 0.8 * _struck(-1, 0.035, _BLOCK))),
        "race": _finish(0.17, *shutter, (50, 0.7 * _struck(24, 0.07, _BELL))),
        "stuck": _finish(0.3, *_run((7, 7, 7), 500, 0.035, _BLOCK)),
        "flip": _finish(0.32, (0, 0.4 * _flick(50)), (30, _card(51)), (85, _card(52))),
        "slap": _finish(_CARD_PEAK, (0, _card(60)), (6, _noise(61, 0.035, 350, 1800))),
        "tone_left": _tone(0),
        "tone_right": _tone(7),
    }


def _card(seed: int) -> Samples:
    """The edge snapping off a thumb, the face meeting the pile, and the table under it."""
    table = _struck(-5 + seed % 3, 0.02, _BLOCK)
    return _together(
        (0, _noise(seed, 0.012, 2200, 7000)), (5, _noise(seed + 100, 0.022, 800, 4500)), (5, 0.4 * table)
    )


def _flick(seed: int) -> Samples:
    return _together(
        (0, 0.5 * _noise(seed, 0.01, 1500, 6000, rise_s=0.015)), (22, _noise(seed, 0.006, 900, 4000))
    )


def _noise(seed: int, decay_s: float, low_hz: int, high_hz: int, rise_s: float = 0.0007) -> Samples:
    t = _times(rise_s + 6 * decay_s)
    band = {low_hz // 2: -24, low_hz: 0, high_hz: -2, 2 * high_hz: -24}
    noise = shaped(np.random.default_rng(seed).normal(size=len(t)), band)
    return np.asarray(np.tanh(noise / noise.std()) * np.minimum(t / rise_s, np.exp((rise_s - t) / decay_s)))


def _struck(note: float, decay_s: float, partials: tuple[tuple[float, float, float], ...]) -> Samples:
    t = _times(5 * decay_s)
    wave = np.zeros(len(t))
    for ratio, level, ringing in partials:
        if ratio * _hertz(note) < 0.45 * RATE:
            wave += level * np.sin(2 * np.pi * ratio * _hertz(note) * t) * np.exp(-t / (decay_s * ringing))
    return np.asarray(wave / peak(wave) * np.minimum(t / 0.001, 1) * np.minimum((t[-1] - t) / decay_s, 1))


def _buzz(note: float, seconds: float) -> Samples:
    """Two reeds that are a little out of tune, with most of their sound in the overtones."""
    t = _times(seconds)
    wave = np.zeros(len(t))
    for hertz in (_hertz(note), _hertz(note + 0.4)):
        for overtone in range(1, 10):
            wave += np.sin(2 * np.pi * overtone * hertz * t + overtone**2) / max(overtone, 2)
    return np.asarray(wave / peak(wave) * np.minimum(np.minimum(t / 0.004, (seconds - t) / 0.03), 1))


def _tone(note: float) -> Samples:
    t = _times(0.8)
    return np.asarray(
        0.35 * np.sin(2 * np.pi * _hertz(note) * t) * np.minimum(np.minimum(t, 0.8 - t) / 0.03, 1)
    )


def _run(
    notes: tuple[int, ...], gap_ms: int, decay_s: float, partials: tuple[tuple[float, float, float], ...]
) -> list[tuple[int, Samples]]:
    return [(step * gap_ms, _struck(note, decay_s, partials)) for step, note in enumerate(notes)]


def _together(*sounds: tuple[int, Samples]) -> Samples:
    """Each sound comes with the millisecond at which it starts."""
    mix = np.zeros(max(ms * RATE // 1000 + len(sound) for ms, sound in sounds))
    for ms, sound in sounds:
        mix[(start := ms * RATE // 1000) : start + len(sound)] += sound
    return mix


def _finish(level: float, *sounds: tuple[int, Samples]) -> Samples:
    """In a small room, with its peak at `level`."""
    dry = np.pad(_together(*sounds), (0, RATE // 4))
    mix = dry + 0.15 * reverberation(dry, 0.25)
    return trimmed(limited(mix * 1.3 * level / peak(mix), level), -42, fade_s=0.03)


def _times(seconds: float) -> Samples:
    return np.arange(int(seconds * RATE), dtype=np.float64) / RATE


def _hertz(note: float) -> float:
    return float(523.25 * 2 ** (note / 12))
