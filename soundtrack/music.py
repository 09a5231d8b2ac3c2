"""Plays an arrangement on FluidSynth, a part at a time, and mixes the parts to the levels in its score."""

import random
import subprocess
import tempfile
from pathlib import Path

import mido
import numpy as np
from scipy.fft import next_fast_len
from scipy.signal import resample_poly

from cabinet.view.sound.mixer import RATE
from soundtrack.audio import Samples, gain, peak, reverberation, shaped, trimmed
from soundtrack.cache import cached
from soundtrack.general_midi import BASSES
from soundtrack.loudness import lufs, mastered
from soundtrack.score import Arrangement, Part

SOUND_FONT = Path("/usr/share/sounds/sf2/FluidR3_GM.sf2")
_TAIL_S = 2
_TICKS = 960  # in a beat
_FOR_A_SMALL_SPEAKER = {40: -24, 90: -7, 200: -2, 350: 0}  # deep bass would only use up headroom
_BASS_OVERTONES = {100: -3, 250: 0, 600: 7, 1500: 5, 4000: 0}  # from which the ear infers the note
_ROOM_FOR_CARDS = {1200: 0, 2400: -4, 6000: -5, 9000: -3}
_CREST_DB = 12.5  # the most that a peak may stand above the loudness


def loop(arrangement: Arrangement, *, under_cards: bool) -> Samples:
    """What still rings at the end is laid over the start, so that it loops with no seam."""
    mix, length = _mix(arrangement), _length(arrangement)
    mix[: len(mix) - length] += mix[length:]
    whole = shaped(mix[:length], _ROOM_FOR_CARDS) if under_cards else mix[:length]
    return mastered(whole, arrangement.loudness, gain(arrangement.loudness + _CREST_DB))


def fanfare(arrangement: Arrangement) -> Samples:
    mix = trimmed(_mix(arrangement)[: _length(arrangement) + int(0.6 * RATE)], -45, fade_s=0.5)
    return mastered(mix, arrangement.loudness, min(gain(arrangement.loudness + _CREST_DB), 0.6))


def _length(arrangement: Arrangement) -> int:
    return round(arrangement.beats * 60 / arrangement.tempo * RATE)


def _mix(arrangement: Arrangement) -> Samples:
    # Long enough for the notes to die away, and then the room.
    length = next_fast_len(_length(arrangement) + 2 * _TAIL_S * RATE, real=True)
    dry, to_room = np.zeros(length), np.zeros(length)
    for part in arrangement.parts:
        played = _played(part, arrangement)[: length - _TAIL_S * RATE]
        is_bass = part.program in BASSES
        played = np.pad(played / peak(played), (0, length - len(played)))
        played = shaped(shaped(played, _BASS_OVERTONES) if is_bass else played, _FOR_A_SMALL_SPEAKER)
        played *= gain(part.level_db - 24 - lufs(played))
        dry += played
        to_room += played * (0 if is_bass else 0.4 if part.program is None else 1)
    return dry + 0.24 * reverberation(to_room, 1.3)


def _played(part: Part, arrangement: Arrangement) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        midi, raw = Path(folder, "part.mid"), Path(folder, "part.raw")
        _midi(part, arrangement).save(midi)

        def render() -> Samples:
            options = ["-niq", "-R0", "-C0", f"-r{2 * RATE}", "-Traw", "-Ofloat", f"-F{raw}"]
            command = ["fluidsynth", *options, "-osynth.dynamic-sample-loading=1", str(SOUND_FONT), str(midi)]
            subprocess.run(command, check=True, capture_output=True)
            return np.asarray(resample_poly(np.fromfile(raw, np.float32).reshape(-1, 2).mean(axis=1), 1, 2))

        return cached(midi.read_bytes(), render)


def _midi(part: Part, arrangement: Arrangement) -> mido.MidiFile:
    """With a player's small unevenness of time and touch, which is the same on every run."""
    rng, channel = random.Random(part.name), 9 if part.program is None else 0
    timed = [
        (0, mido.MetaMessage("set_tempo", tempo=mido.bpm2tempo(arrangement.tempo))),
        (0, mido.Message("program_change", channel=channel, program=part.program or 0)),
        ((arrangement.beats + 6) * _TICKS, mido.Message("control_change", channel=channel, control=123)),
    ]
    for beat, beats, pitch, velocity in part.notes:
        start, touch = round(beat * _TICKS) + rng.randint(0, 10), velocity + rng.randint(-6, 6)
        end = round((beat + beats - min(0.06, beats / 8)) * _TICKS)
        timed.append((start, mido.Message("note_on", channel=channel, note=pitch, velocity=touch)))
        timed.append((end, mido.Message("note_off", channel=channel, note=pitch)))
    track, last = mido.MidiTrack(), 0
    for tick, message in sorted(timed, key=lambda pair: pair[0]):
        track.append(message.copy(time=tick - last))
        last = tick
    return mido.MidiFile(ticks_per_beat=_TICKS, tracks=[track])
