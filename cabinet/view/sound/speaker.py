"""Plays a sound for each cue and event, panned to its seat. With no sound device it is silent."""

import logging

import pygame

from cabinet.round import events
from cabinet.round.events import Refusal, RoundEvent
from cabinet.scenes.cues import Cue
from cabinet.scenes.frame import Frame
from cabinet.view.quiet_stderr import quiet_stderr
from cabinet.view.sound import synth

_BUFFER = 256  # samples, or 11.6 ms
_PANS = ((1.0, 0.45), (0.45, 1.0))
_log = logging.getLogger(__name__)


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
        case events.Ended(winner=winner):
            return "win", winner
    plain = {
        events.Dealt: "deal",
        events.Counted: "count",
        events.Started: "go",
        events.Stuck: "stuck",
        events.Flipped: "flip",
    }
    return (plain[type(event)], None) if type(event) in plain else None


class Speaker:
    """Plays sound effects.

    `prepare` opens the device and synthesizes the sounds, a little on each call, so that the first frame
    need not wait for them.
    """

    def __init__(self) -> None:
        self.sounds: dict[str, pygame.mixer.Sound] = {}
        self._to_make: list[str] | None = None

    def prepare(self) -> bool:
        """Do one step of the preparation. Returns False if there was nothing left to do."""
        if self._to_make is None:
            self._to_make = list(synth.SOUNDS) if _open_mixer() else []
        elif self._to_make:
            name = self._to_make.pop(0)
            self.sounds[name] = pygame.mixer.Sound(buffer=synth.render(synth.SOUNDS[name]))
        else:
            return False
        return True

    def on_frame(self, frame: Frame) -> None:
        """Play the frame's sounds. In attract mode only a coin is heard, unless sound.attract is on."""
        settings = frame.settings.sound
        for sound in frame.sounds:
            if settings.attract or not frame.scene.in_attract_mode or sound is Cue.COIN:
                self.play(sound, settings.volume)

    def play(self, event: Cue | RoundEvent, volume: int) -> None:
        """Play an event's sound, at a volume from 0 to 100."""
        name, seat = sound_for(event) or ("", None)
        if name not in self.sounds or not volume:
            return
        if isinstance(event, events.Played):
            self.sounds["stuck"].stop()  # playing a card cancels the countdown to a flip
        if channel := self.sounds[name].play():
            left, right = (1, 1) if seat is None else _PANS[seat % 2]
            loudness = (volume / 100) ** 2  # squared, so that equal steps sound about equal
            channel.set_volume(left * loudness, right * loudness)

    def close(self) -> None:
        if self.sounds:
            self.sounds.clear()
            pygame.mixer.quit()


def _open_mixer() -> bool:
    try:
        with quiet_stderr():
            pygame.mixer.init(synth.RATE, -16, 2, _BUFFER, allowedchanges=0)
    except (pygame.error, NotImplementedError) as error:
        _log.info("There is no sound: %s", error)
        return False
    pygame.mixer.set_num_channels(16)
    return True
