from array import array
from contextlib import closing
from itertools import pairwise

import pygame
import pytest

from cabinet.round import events
from cabinet.scenes.cues import Cue
from cabinet.view.sound import synth
from cabinet.view.sound.connection import SoundConnection
from cabinet.view.sound.mixer import Mixer
from cabinet.view.sound.speaker import Speaker, sound_for


def _samples(name):
    return array("h", synth.render(synth.SOUNDS[name]))[::2]


def _played(seat, chain):
    return events.Played(0, seat, None, None, None, chain, 0, False)


@pytest.mark.parametrize("name", synth.SOUNDS)
def test_each_sound_is_audible_short_and_soft_at_both_ends(name):
    samples = _samples(name)
    assert 2000 < max(map(abs, samples)) < 30_000
    assert len(samples) < 1.2 * synth.RATE
    assert max(map(abs, samples[:2] + samples[-20:])) < 400


def test_a_chain_rises_in_pitch():
    def crossings(chain):
        tail = _samples(sound_for(_played(0, chain))[0])[synth.RATE // 18 : synth.RATE // 11]
        return sum(a < 0 <= b for a, b in pairwise(tail))

    pitches = [crossings(chain) for chain in range(1, 7)]
    assert pitches == sorted(set(pitches))


def test_every_cue_has_a_sound():
    assert {sound_for(cue)[0] for cue in Cue} <= set(synth.SOUNDS)


class _Sound:
    def __init__(self):
        self.volumes = []

    def play(self):
        return self

    def stop(self):
        pass

    def set_volume(self, *sides):
        self.volumes.append(sides)


def test_a_play_is_panned_to_its_seat():
    speaker, sound = Speaker(), _Sound()
    speaker.sounds = dict.fromkeys(synth.SOUNDS, sound)
    speaker.play(_played(0, 1), 100)
    speaker.play(_played(1, 1), 100)
    assert [left > right for left, right in sound.volumes] == [True, False]


def test_each_test_tone_comes_from_one_side_only():
    speaker, sound = Speaker(), _Sound()
    speaker.sounds = dict.fromkeys(synth.SOUNDS, sound)
    speaker.play(Cue.TONE_LEFT, 100)
    speaker.play(Cue.TONE_RIGHT, 100)
    assert sound.volumes == [(1, 0), (0, 1)]


def test_a_larger_buffer_waits_for_the_round_to_end_and_then_every_sound_is_back(cabinet):
    mixer = Mixer()
    connection = SoundConnection(mixer)
    with closing(Speaker(connection)) as speaker:
        cabinet.listeners += [speaker.on_frame, lambda _frame: speaker.prepare()]
        cabinet.start_match("p1")
        mixer.underruns += 3
        cabinet.advance(ms=500)
        assert connection.buffer_samples == 256
        cabinet.tap_each("service")
        cabinet.advance(ms=2000)
        assert (connection.buffer_samples, set(speaker.sounds)) == (512, set(synth.SOUNDS))


@pytest.mark.parametrize("volume", [0, 70])
def test_having_no_sound_is_a_notice_unless_the_volume_is_off(new_cabinet, monkeypatch, volume):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-device")
    cabinet, speaker = new_cabinet({"sound.volume": volume}), Speaker()
    cabinet.listeners.append(speaker.on_frame)
    cabinet.advance(ms=20)
    speaker.prepare()
    assert (speaker.notice() or "").startswith("There is no sound") == bool(volume)


@pytest.mark.parametrize("in_attract", [False, True])
def test_attract_mode_is_silent_unless_it_is_set_not_to_be(new_cabinet, in_attract):
    cabinet, speaker, sound = new_cabinet({"sound.attract": in_attract}), Speaker(), _Sound()
    cabinet.listeners.append(speaker.on_frame)
    speaker.sounds = dict.fromkeys(synth.SOUNDS, sound)
    cabinet.advance(ms=9000)
    assert bool(sound.volumes) == in_attract


@pytest.mark.parametrize(("driver", "sounds"), [("dummy", len(synth.SOUNDS)), ("no-such-device", 0)])
def test_play_goes_on_with_or_without_a_sound_device(monkeypatch, driver, sounds):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    speaker = Speaker()
    while speaker.prepare():
        pass
    speaker.play(Cue.COIN, 70)
    assert len(speaker.sounds) == sounds
    assert not sounds or pygame.mixer.get_busy()
    speaker.close()
