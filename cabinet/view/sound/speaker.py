"""Plays a sound for each cue and event, panned to its seat. With no sound device it is silent."""

import logging

import pygame

from cabinet.round import events
from cabinet.round.events import Refusal, RoundEvent
from cabinet.scenes.machine import Cue
from cabinet.view.quiet_stderr import quiet_stderr
from cabinet.view.sound import synth

_BUFFER = 256  # samples, or 11.6 ms
_PANS = ((1.0, 0.45), (0.45, 1.0))
_log = logging.getLogger(__name__)


def sound_for(happening: Cue | RoundEvent) -> tuple[str, int | None] | None:
    """The name of its sound, and the seat that it comes from."""
    match happening:
        case Cue():
            return happening.name.lower(), None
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
    return (plain[type(happening)], None) if type(happening) in plain else None


class Speaker:
    """Opening the device and making the sounds are left to `prepare`, so the first frame need not wait."""

    def __init__(self) -> None:
        self.sounds: dict[str, pygame.mixer.Sound] = {}
        self._to_make: list[str] | None = None

    def prepare(self) -> bool:
        """Do a little of the preparation, and say whether there was any left."""
        if self._to_make is None:
            self._to_make = list(synth.SCORES) if _open_mixer() else []
        elif self._to_make:
            name = self._to_make.pop(0)
            self.sounds[name] = pygame.mixer.Sound(buffer=synth.render(synth.SCORES[name]))
        else:
            return False
        return True

    def play(self, happening: Cue | RoundEvent, volume: int) -> None:
        name, seat = sound_for(happening) or ("", None)
        if name not in self.sounds or not volume:
            return
        if isinstance(happening, events.Played):
            self.sounds["stuck"].stop()  # a play calls off the flip
        if channel := self.sounds[name].play():
            left, right = (1, 1) if seat is None else _PANS[seat % 2]
            loudness = (volume / 100) ** 2  # nearer to how the ear counts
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
