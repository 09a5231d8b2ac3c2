"""Reads a score, and arranges it as notes for each part.

A score is TOML, in 4/4. `|` separates bars, and a bar's 1, 2, 4, 8, 12 or 16 steps share it equally. `-`
holds a note and `.` is a rest.

    tempo, loudness  beats a minute and LUFS, with one value for each tension
    swing            how far through a beat its second eighth note falls: 0.5 unless given
    form             the sections, in order
    sections.NAME    its `chords`, such as "Dm7 G7 | C", and its `melody`, such as "F5 - D5 B4 | C5"
    parts.NAME       an `instrument` from general_midi.py, its `level` in dB, and what it `plays`. It may be
                     kept to some `sections` or `tensions`, or moved by an `octave`
    drums            a `level`, and for each drum a pattern of soft, plain and hard hits, "oxX", or a list of
                     them by tension. `drums.fill` is each section's last bar

A part plays "melody"; or "harmony", which is a note of the chord below the melody; or a pattern on the
chords, in the octave that starts `from` a note. In a pattern, 1 3 5 7 8 count from the root, x is the whole
chord, a to f are its notes from the lowest, and > leads to the next bar's root.
"""

import re
import tomllib
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cabinet.errors import BadInput
from soundtrack.general_midi import DRUMS, INSTRUMENTS

SCORES = Path(__file__).parent / "scores"
BAR = 4  # beats
_STEPS_IN_A_BAR = (1, 2, 4, 8, 12, 16)
_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_CHORDS = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "sus4": (0, 5, 7),
    "6": (0, 4, 7, 9),
    "m6": (0, 3, 7, 9),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "m7b5": (0, 3, 6, 10),
    "9": (0, 4, 7, 10, 14),
}
_HITS = {"o": 58, "x": 88, "X": 112}  # MIDI velocities


class Note(NamedTuple):
    beat: float
    beats: float
    pitch: int  # MIDI's number
    velocity: int


class Part(NamedTuple):
    name: str
    program: int | None  # General MIDI's number, or None for the drums
    level_db: float  # against the other parts
    notes: list[Note]


class Arrangement(NamedTuple):
    """One score at one tension."""

    tempo: float
    beats: int
    loudness: float  # LUFS
    parts: list[Part]


class _Chord(NamedTuple):
    root: int  # 0 is C
    intervals: tuple[int, ...]

    def voiced_from(self, lowest: int) -> list[int]:
        """Its notes within one octave, so that each moves little from chord to chord. A ninth has no root."""
        return sorted(lowest + (self.root + step - lowest) % 12 for step in self.intervals[-4:])


def arrangements(path: Path) -> list[Arrangement]:
    """One for each tension."""
    try:
        score = tomllib.loads(path.read_text("utf-8"))
        return [_arrange(score, tension) for tension in range(len(score["tempo"]))]
    except KeyError as error:
        raise BadInput(f"{path}: {error} is missing or unknown. See soundtrack/score.py.") from None
    except (ValueError, TypeError, IndexError) as error:
        raise BadInput(f"{path}: {error}. See soundtrack/score.py.") from None


def checksum(arrangement: Arrangement) -> str:
    return f"{zlib.crc32(repr(arrangement).encode()):08x}"


def _arrange(score: dict[str, Any], tension: int) -> Arrangement:
    chords: list[list[_Chord]] = []  # by bar
    spans: list[tuple[str, range]] = []  # each section of the form, with its bars
    for name in score["form"].split():
        section = score["sections"][name]
        bars = [[_chord(symbol) for symbol in bar] for bar in _bars(section["chords"])]
        if len(_bars(section["melody"])) != len(bars):
            raise ValueError(f"the melody of section {name} must have {len(bars)} bars, as its chords do")
        spans.append((name, range(len(chords), len(chords) + len(bars))))
        chords += bars

    parts = []
    for name, part in score["parts"].items():
        if tension in part.get("tensions", [tension]):
            notes = [
                note
                for section, bars_in in spans
                if section in part.get("sections", section).split()
                for note in _play(part, score["sections"][section]["melody"], bars_in, chords)
            ]
            parts.append(Part(name, INSTRUMENTS[part["instrument"]], part["level"], notes))
    if drums := score.get("drums"):
        hits = [hit for _name, bars_in in spans for hit in _drum(drums, tension, bars_in)]
        parts.append(Part("drums", None, drums["level"], hits))
    swing = score.get("swing", 0.5)
    parts = [part._replace(notes=[_swung(note, swing) for note in part.notes]) for part in parts]
    return Arrangement(score["tempo"][tension], len(chords) * BAR, score["loudness"][tension], parts)


def _play(part: dict[str, Any], melody: str, bars: range, chords: list[list[_Chord]]) -> Iterator[Note]:
    plays = part["plays"]
    for beat, beats, token in _steps(_bars(melody if plays in ("melody", "harmony") else plays), bars):
        bar = int(beat // BAR)
        chord = chords[bar][int(beat % BAR / BAR * len(chords[bar]))]
        if plays == "melody":
            pitches = [_pitch(token)]
        elif plays == "harmony":  # the nearest note of the chord that is a third or more below the melody
            pitches = chord.voiced_from(_pitch(token) - 14)[-1:]
        else:
            pitches = _from_chord(token, chord, chords[(bar + 1) % len(chords)][0], _pitch(part["from"]))
        velocity = 98 if beat % 2 == 0 or beats > 0.5 else 88 if beat % 0.5 == 0 else 78
        yield from (Note(beat, beats, pitch + 12 * part.get("octave", 0), velocity) for pitch in pitches)


def _from_chord(token: str, chord: _Chord, next_bar: _Chord, lowest: int) -> list[int]:
    voicing, root = chord.voiced_from(lowest), lowest + (chord.root - lowest) % 12
    if token == "x":
        return voicing
    if token == ">":
        return [lowest + (next_bar.root - lowest) % 12 - 1]
    if token in tuple("abcdef"):
        octave, index = divmod("abcdef".index(token), len(voicing))
        return [voicing[index] + 12 * octave]
    degrees = dict(zip("1357", (*chord.intervals, 12), strict=False)) | {"8": 12}
    return [root + degrees[token]]


def _drum(drums: dict[str, Any], tension: int, bars: range) -> Iterator[Note]:
    fill = drums.get("fill", {})
    for name in sorted((drums.keys() | fill.keys()) - {"level", "fill"}):
        text = drums.get(name, "")
        pattern = _bars(" ".join((text if isinstance(text, str) else text[tension]) or "."))
        pattern = [pattern[index % len(pattern)] for index in range(len(bars))]
        if name in fill:
            pattern[-1:] = _bars(" ".join(fill[name]))
        yield from (Note(beat, 0.25, DRUMS[name], _HITS[hit]) for beat, _beats, hit in _steps(pattern, bars))


def _steps(pattern: list[list[str]], bars: range) -> list[tuple[float, float, str]]:
    """The pattern repeated through these bars: when each token starts, and for how many beats it is held."""
    found: list[tuple[float, float, str]] = []
    is_sounding = False
    for index, bar in enumerate(bars):
        tokens = pattern[index % len(pattern)]
        beats = BAR / len(tokens)
        for step, token in enumerate(tokens):
            if token != "-":
                is_sounding = token != "."
                found += [(bar * BAR + step * BAR / len(tokens), beats, token)] * is_sounding
            elif is_sounding:
                start, held, sounding = found[-1]
                found[-1] = (start, held + beats, sounding)
    return found


def _bars(text: str) -> list[list[str]]:
    bars = [bar.split() for bar in text.split("|")]
    for bar in bars:
        if len(bar) not in _STEPS_IN_A_BAR:
            raise ValueError(f'the bar "{" ".join(bar)}" has {len(bar)} steps, not one of {_STEPS_IN_A_BAR}')
    return bars


def _swung(note: Note, swing: float) -> Note:
    """Each eighth note between beats is moved to `swing` of the way through its beat."""
    start, end = (at + (swing - 0.5) * (at % 1 == 0.5) for at in (note.beat, note.beat + note.beats))
    return note._replace(beat=start, beats=end - start)


def _pitch(name: str) -> int:
    if not (found := re.fullmatch(r"([A-G][#b]?)(\d)", name)):
        raise ValueError(f'"{name}" is not a note such as C4, F#5 or Bb3')
    return _pitch_class(found[1]) + 12 * (int(found[2]) + 1)


def _chord(symbol: str) -> _Chord:
    found = re.fullmatch(r"([A-G][#b]?)(.*)", symbol)
    if not found or found[2] not in _CHORDS:
        raise ValueError(f'"{symbol}" is not a chord such as {", ".join("C" + kind for kind in _CHORDS)}')
    return _Chord(_pitch_class(found[1]), _CHORDS[found[2]])


def _pitch_class(name: str) -> int:
    return _LETTERS[name[0]] + name.count("#") - name.count("b")
