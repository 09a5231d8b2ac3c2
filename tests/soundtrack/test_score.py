import pytest

from cabinet.errors import BadInput
from soundtrack.score import arrangements

SCORE = """
tempo = [120, 140]
loudness = [-30, -28]
swing = 0.75
form = "A"
[sections.A]
chords = "C | Am F"
melody = "E5 - - G5 - . . . | A5 F5"
[parts]
lead = { instrument = "flute", level = 0, plays = "melody" }
second = { instrument = "flute", level = 0, plays = "harmony", tensions = [1] }
bass = { instrument = "finger bass", level = 0, from = "E2", plays = "1 3 5 >" }
[drums]
level = 0
kick = ["x...", "x.x."]
[drums.fill]
snare = "...X"
"""


def parts_of(tmp_path, score):
    (tmp_path / "tune.toml").write_text(score)
    return [{part.name: part.notes for part in one.parts} for one in arrangements(tmp_path / "tune.toml")]


def test_a_score_becomes_notes_that_follow_its_chords_at_each_tension(tmp_path):
    calm, tense = parts_of(tmp_path, SCORE)
    assert [note[:3] for note in calm["lead"]] == [(0, 1.75, 76), (1.75, 1, 79), (4, 2, 81), (6, 2, 77)]
    assert [note.pitch for note in calm["bass"]] == [48, 52, 55, 44, 45, 48, 48, 47]
    assert "second" not in calm
    assert [note.pitch for note in tense["second"]] == [72, 76, 76, 72]
    assert [[note.beat for note in one["drums"]] for one in (calm, tense)] == [[0, 4, 7], [0, 2, 4, 6, 7]]


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("E5 - - G5", "E5 - G5", "7 steps"),
        ("A5 F5", "H5 F5", '"H5" is not a note'),
        ("Am F", "Aminor F", '"Aminor" is not a chord'),
        ("C | Am F", "C", "section A must have 1 bars"),
        ('"flute"', '"kazoo"', "kazoo"),
        ("swing = ", "swing ", "line 4"),
    ],
)
def test_a_slip_in_a_score_is_named_with_its_file(tmp_path, right, wrong, named):
    with pytest.raises(BadInput, match=f"tune.toml.*{named}"):
        parts_of(tmp_path, SCORE.replace(right, wrong))
