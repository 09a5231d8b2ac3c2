"""The clips as they ship. `./run soundtrack measure` prints the figures that these hold."""

from itertools import pairwise

import numpy as np
import pytest

from cabinet.clock import SECOND
from cabinet.round.referee import COUNTDOWN_US, DEAL_US
from cabinet.scenes.cues import MOST_TENSION, PLAY_TUNES, Cue, Music, Tune
from cabinet.scenes.tutorial.lessons import LESSONS
from cabinet.scenes.voice import Line, Shout
from cabinet.view.sound import clips
from cabinet.view.sound.clips import clip_name
from cabinet.view.sound.effects import FANFARES, LONGEST_CHAIN, effect_for
from cabinet.view.sound.mixer import RATE
from soundtrack import audio
from soundtrack.effects import effects
from soundtrack.mixdown import decoded
from soundtrack.score import SCORES, arrangements, checksum
from soundtrack.worst_mix import card_margin_db, worst_peaks

INDEX = clips.read_index()
MUSIC = [Music(tune, tension) for tune in Tune for tension in range(1 + MOST_TENSION * (tune in PLAY_TUNES))]


def loudest(name):
    return audio.loudest_db(audio.shaped(decoded(name), audio.SMALL_SPEAKER), 0.4)


def test_all_that_a_scene_can_ask_for_is_recorded_and_nothing_else_ships():
    wanted = {clip_name(sound) for sound in (*MUSIC, *Shout, *Line)}
    wanted |= {f"fanfares/{cue.name.lower()}" for cue in FANFARES} | {f"effects/{name}" for name in effects()}
    assert set(INDEX) == wanted >= {f"effects/{effect_for(cue).name}" for cue in Cue if cue not in FANFARES}
    assert set(clips.FOLDER.rglob("*.ogg")) == set(map(clips.path_of, INDEX))
    assert all(lesson.spoken for lessons in LESSONS.values() for lesson in lessons)


def test_no_score_or_line_has_changed_since_it_was_recorded():
    sources = {clip_name(words): words.value for words in (*Shout, *Line)}
    for path in SCORES.glob("*/*.toml"):
        for tension, arrangement in enumerate(arrangements(path)):
            suffix = f"_{tension}" if path.parent.name == "music" else ""
            sources[f"{path.parent.name}/{path.stem}{suffix}"] = checksum(arrangement)
    assert {name: clip.source for name, clip in INDEX.items() if clip.source} == sources, (
        "Run ./run soundtrack"
    )


def test_it_is_at_most_6_mb_of_ogg_and_2_5_mb_of_memory():
    assert sum(clips.path_of(name).stat().st_size for name in INDEX) <= 6_000_000
    assert sum(4 * len(decoded(name)) for name in INDEX if clips.is_kept_in_memory(name)) <= 2_500_000


def test_each_clip_is_as_long_as_the_index_says_and_is_soft_at_both_ends_unless_it_loops():
    for name, clip in INDEX.items():
        samples = decoded(name)
        assert len(samples) * SECOND // RATE == clip.us, name
        assert 0.08 < audio.peak(samples) < 0.75, name
        assert clip.beats or max(abs(samples[0]), audio.peak(samples[-20:])) < 0.02, name


def test_most_of_each_sound_is_where_a_small_speaker_works():
    shares = {name: audio.share_for_a_small_speaker(decoded(name)[: 2**18]) for name in INDEX}
    assert {
        name: share for name, share in shares.items() if share < (0.9 if "effects" in name else 0.5)
    } == {}


@pytest.mark.parametrize("name", [clip_name(music) for music in MUSIC])
def test_a_loop_has_no_click_or_hole_at_its_seam_and_in_play_never_masks_a_card(name):
    samples = decoded(name)
    assert audio.seam_db(samples, INDEX[name].beats) < 3
    assert audio.loudest_db(samples[-RATE // 10 :], 0.1) > audio.loudest_db(samples, 10) - 20
    assert "play" not in name or card_margin_db(name) >= 10


def test_a_loop_that_is_cut_in_the_wrong_place_shows_at_its_seam():
    hum = np.sin(np.arange(RATE * 4) * 2 * np.pi * 441 / RATE)
    assert audio.seam_db(hum, 16) < 3 < audio.seam_db(hum[:-12], 16)


def test_a_tune_quickens_with_each_tension():
    for tune in PLAY_TUNES:
        versions = [INDEX[clip_name(Music(tune, tension))] for tension in range(MOST_TENSION + 1)]
        assert all(old.beats == new.beats and old.us > new.us for old, new in pairwise(versions))


def test_each_win_is_longer_and_louder_than_the_one_before_and_than_a_card_or_a_loss():
    wins = [f"fanfares/{name}" for name in ("round_won", "match_won", "record", "championship")]
    for smaller, bigger in pairwise(wins):
        assert INDEX[smaller].us < INDEX[bigger].us
        assert audio.loudest_db(decoded(smaller), 2) < audio.loudest_db(decoded(bigger), 2)
    assert loudest(wins[0]) > loudest(f"effects/chain_{LONGEST_CHAIN}") + 3
    assert loudest(wins[0]) > max(loudest("fanfares/round_lost"), loudest("fanfares/match_lost"))


def test_a_chain_rises_in_pitch():
    tails = [decoded(f"effects/chain_{length}")[RATE // 15 :] for length in range(2, LONGEST_CHAIN + 1)]
    pitches = [np.abs(np.fft.rfft(tail, RATE)).argmax() for tail in tails]
    assert pitches == sorted(set(pitches))


def test_the_countdown_and_match_point_are_said_in_time():
    assert (
        max(INDEX[clip_name(number)].us for number in (Shout.THREE, Shout.TWO, Shout.ONE)) < COUNTDOWN_US / 3
    )
    assert INDEX[clip_name(Shout.MATCH_POINT)].us < DEAL_US


def test_the_most_crowded_mix_does_not_clip():
    assert 0.4 < max(worst_peaks(seconds=15).values()) < 1
