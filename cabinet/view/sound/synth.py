"""Defines each sound effect as a few notes, and synthesizes it."""

import math
import random
from array import array
from typing import NamedTuple

RATE = 22_050
CHAIN_STEPS = (0, 2, 4, 7, 9, 12, 14, 16)  # a pentatonic scale, so that two chains at once are in harmony


class Note(NamedTuple):
    """One tone, with a quick attack and a smooth decay."""

    semitone: float  # above the C of 523 Hz
    start_ms: int = 0
    length_ms: int = 110
    level: float = 0.5
    noise: float = 0  # the share that is noise, which sounds like a card on felt


def _tune(*semitones: float, gap_ms: int, length_ms: int, level: float = 0.4) -> tuple[Note, ...]:
    return tuple(Note(semitone, step * gap_ms, length_ms, level) for step, semitone in enumerate(semitones))


_SLAP = Note(-24, length_ms=50, level=0.45, noise=0.7)
SOUNDS: dict[str, tuple[Note, ...]] = {
    "tick": (Note(7, length_ms=45, level=0.3),),
    "confirm": _tune(0, 7, gap_ms=60, length_ms=130),
    "deny": _tune(-17, -18, gap_ms=70, length_ms=110, level=0.5),
    "join": _tune(-5, 0, 4, gap_ms=55, length_ms=140),
    "coin": _tune(11, 16, gap_ms=70, length_ms=220),
    **dict.fromkeys(
        ("match_won", "record", "championship"),
        (*_tune(0, 4, 7, gap_ms=110, length_ms=240), *(Note(n, 360, 600, 0.22) for n in (4, 7, 12))),
    ),
    "round_won": _tune(0, 4, 7, 12, 16, gap_ms=70, length_ms=320, level=0.26),
    **dict.fromkeys(("round_lost", "match_lost"), _tune(7, 3, 0, gap_ms=160, length_ms=320)),
    "draw": _tune(0, 0, gap_ms=160, length_ms=240),
    "tone_left": (Note(0, length_ms=900, level=0.7),),
    "tone_right": (Note(7, length_ms=900, level=0.7),),
    "deal": tuple(Note(-20, step * 70, 40, 0.25, 0.9) for step in range(13)),
    "count": (Note(-5, length_ms=150),),
    "go": _tune(7, 12, gap_ms=0, length_ms=380, level=0.32),
    "pick": (Note(-10, length_ms=30, level=0.22, noise=0.5),),
    "late": (Note(-12, length_ms=90, level=0.35),),
    "race": _tune(19, 24, gap_ms=45, length_ms=150, level=0.3),
    "stuck": _tune(-5, -5, -5, gap_ms=500, length_ms=110, level=0.35),
    "flip": (_SLAP, _SLAP._replace(start_ms=40), Note(0, 40, 160, 0.3)),
    "win": _tune(0, 4, 7, 12, 16, gap_ms=70, length_ms=320, level=0.26),
    **{f"play{step}": (_SLAP, Note(semitone, level=0.42)) for step, semitone in enumerate(CHAIN_STEPS)},
}


def render(notes: tuple[Note, ...]) -> bytes:
    """The notes mixed into signed 16-bit stereo samples."""
    rng = random.Random(0)
    wave = [0.0] * (max(note.start_ms + note.length_ms for note in notes) * RATE // 1000 + 2)
    for note in notes:
        first, count = note.start_ms * RATE // 1000, note.length_ms * RATE // 1000
        step, filtered_noise = math.tau * 523.25 * 2 ** (note.semitone / 12) / RATE, 0.0
        for at in range(count):
            envelope = min(at / 70, 1) * (1 - at / count) ** 2.5
            tone = 0.8 * math.sin(at * step) + 0.2 * math.sin(2 * at * step)
            if note.noise:
                filtered_noise += 0.45 * (rng.uniform(-1.5, 1.5) - filtered_noise)
                tone += note.noise * (filtered_noise - tone)
            wave[first + at] += tone * envelope * note.level
    stereo = array("h", bytes(4 * len(wave)))
    stereo[0::2] = stereo[1::2] = array("h", (round(30_000 * math.tanh(level)) for level in wave))
    return stereo.tobytes()
