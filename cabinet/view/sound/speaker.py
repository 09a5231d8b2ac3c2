"""Plays a sound for each cue and event, panned to its seat. With no sound device it is silent."""

import functools

import pygame

from cabinet.round import events
from cabinet.round.events import Refusal, RoundEvent
from cabinet.scenes.cues import Cue
from cabinet.scenes.frame import Frame
from cabinet.settings.cabinet import SoundSettings
from cabinet.view.sound import synth
from cabinet.view.sound.connection import SoundConnection
from cabinet.view.sound.mixer import Mixer

_PANS = ((1.0, 0.45), (0.45, 1.0))
_ONE_SIDE_ONLY = {Cue.TONE_LEFT: (1.0, 0.0), Cue.TONE_RIGHT: (0.0, 1.0)}


def sound_for(event: Cue | RoundEvent) -> tuple[str, int | None] | None:
    """The name of an event's sound, and the seat that it comes from. None if the event is silent."""
    match event:
        case Cue():
            return event.name.lower(), None
        case events.Played(seat=seat, chain=chain):
            return f"play{min(chain, len(synth.CHAIN_STEPS)) - 1}", seat
        case events.Picked(seat=seat) | events.Moved(seat=seat):
            return "pick", seat
        case events.Refused(seat=seat, reason=reason):
            return "late" if reason is Refusal.TOO_LATE else "deny", seat
        case events.Raced(winner=seat):
            return "race", seat
        case events.Slapped(seat=seat):
            return "flip", seat
        case events.Called(seat=seat, in_time=in_time):
            return "go" if in_time else "deny", seat
    plain = {
        events.Dealt: "deal",
        events.Transferred: "deal",
        events.Counted: "count",
        events.Started: "go",
        events.Stuck: "stuck",
        events.Flipped: "flip",
    }
    return (plain[type(event)], None) if type(event) in plain else None


class Speaker:
    """Plays sound effects.

    `prepare` opens the output and synthesizes the sounds, a little on each call, so that the first frame
    need not wait for them. It also opens the output again whenever `connection` says to.
    """

    def __init__(self, connection: SoundConnection | None = None) -> None:
        self.sounds: dict[str, pygame.mixer.Sound] = {}
        self._connection = connection or SoundConnection(Mixer())
        self._to_make: list[str] = []
        self._settings = SoundSettings()
        self._now_us = 0
        self._is_playing_cards = False

    def notice(self) -> str | None:
        """What is wrong with the sound, unless the owner has turned it off."""
        return self._connection.problem if self._settings.volume else None

    def output_name(self) -> str | None:
        """Where sound is going now, such as "HDMI"."""
        return self._connection.output.name if self._connection.output else None

    def prepare(self) -> bool:
        """Do one step of the preparation. Returns False if there was nothing to do."""
        connection, wanted = self._connection, self._settings.output
        connection.note_underruns(self._now_us)
        # Opening an output stalls the frame loop, so it waits while cards are being played.
        if not self._is_playing_cards and connection.should_reopen(wanted, self._now_us):
            self.sounds.clear()
            connection.reopen(wanted, self._now_us)
            self._to_make = list(synth.SOUNDS) if connection.output else []
        elif self._to_make:
            name = self._to_make.pop(0)
            self.sounds[name] = pygame.mixer.Sound(buffer=_samples(name))
        else:
            return False
        return True

    def on_frame(self, frame: Frame) -> None:
        """Play the frame's sounds. In attract mode only a coin is heard, unless sound.attract is on."""
        self._settings, self._now_us = frame.settings.sound, frame.now_us
        self._is_playing_cards = frame.scene.screen_name in ("round", "tutorial")
        for sound in frame.sounds:
            if not isinstance(sound, Cue | RoundEvent):
                continue
            if self._settings.attract or not frame.scene.in_attract_mode or sound is Cue.COIN:
                self.play(sound, self._settings.volume)

    def play(self, event: Cue | RoundEvent, volume: int) -> None:
        """Play an event's sound, at a volume from 0 to 100."""
        name, seat = sound_for(event) or ("", None)
        if name not in self.sounds or not volume:
            return
        if isinstance(event, events.Played) and "stuck" in self.sounds:
            self.sounds["stuck"].stop()  # playing a card cancels the countdown to a flip
        if channel := self.sounds[name].play():
            left, right = (1.0, 1.0) if seat is None else _PANS[seat % 2]
            if isinstance(event, Cue):
                left, right = _ONE_SIDE_ONLY.get(event, (left, right))
            loudness = (volume / 100) ** 2  # squared, so that equal steps sound about equal
            channel.set_volume(left * loudness, right * loudness)

    def close(self) -> None:
        self.sounds.clear()
        self._connection.close()


@functools.cache
def _samples(name: str) -> bytes:
    """Kept, since pygame's sounds must be made again each time that the output changes."""
    return synth.render(synth.SOUNDS[name])
