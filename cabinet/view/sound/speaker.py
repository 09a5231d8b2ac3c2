"""Plays each frame's effects, voice and music. With no sound device it is silent."""

from cabinet.round import events
from cabinet.round.events import RoundEvent
from cabinet.scenes.cues import Cue
from cabinet.scenes.frame import Frame
from cabinet.scenes.scene import Scene
from cabinet.scenes.voice import Line, Narration, Shout, is_understood
from cabinet.settings.cabinet import SoundSettings
from cabinet.view.sound import clips
from cabinet.view.sound.clip_player import ClipPlayer
from cabinet.view.sound.clips import Clip, clip_name
from cabinet.view.sound.connection import SoundConnection
from cabinet.view.sound.effects import FANFARES, TABLE, VOICE, Effect, effect_for, shout_for
from cabinet.view.sound.mixer import Mixer
from cabinet.view.sound.stream import Interlude, Stream, Volumes

_NEVER_INTERRUPT = (Shout.PHOTO_FINISH, Shout.LAST_CARD, Shout.LEARN_TRIANGLE, Shout.LEARN_SQUARE)


class Speaker:
    """`prepare` opens the output, and has the short clips loaded on another thread.

    It also opens the output again whenever `connection` says to.
    """

    def __init__(self, connection: SoundConnection | None = None, player: ClipPlayer | None = None) -> None:
        self._connection = connection or SoundConnection(Mixer())
        self._player = player or ClipPlayer()
        self._index: dict[str, Clip] = {}
        try:
            self._index = clips.read_index()
        except (OSError, ValueError):
            self._player.unreadable.add(clips.INDEX.name)
        self._stream = Stream(self._player, self._index)
        self._settings = SoundSettings()
        self._scene: Scene | None = None
        self._now_us = 0
        self._is_playing_cards = self._is_decoding = self._is_counting_to_a_flip = False
        self._asleep = False

    def notice(self) -> str | None:
        """What is wrong with the sound, unless the owner has turned it off."""
        problem = self._connection.problem
        if not problem and (unreadable := self._player.unreadable):
            problem = f"The sound file {min(unreadable)} cannot be read. Install the game again."
        return problem if self._settings.volume else None

    def output_name(self) -> str | None:
        """Where sound is going now, such as "HDMI"."""
        return self._connection.output.name if self._connection.output else None

    def prepare(self, *, screen_is_still: bool = True) -> bool:
        """Do one step of the preparation. Returns False once there is nothing to do or to wait for."""
        connection, wanted, player = self._connection, self._settings.output, self._player
        if self._asleep:
            return False
        if self._is_decoding:
            self._is_decoding = player.is_loading
            connection.forgive_underruns()  # the decoding causes them, and there is only silence to break
        else:
            connection.note_underruns(self._now_us)
        if player.is_loading:
            return True
        # Opening an output stalls the frame loop, so it waits while cards are being played. Another
        # try at one that has failed will probably fail too, so that also waits until nothing is moving.
        if self._is_playing_cards or not connection.should_reopen(
            wanted, self._now_us, may_retry=screen_is_still
        ):
            return False
        player.unload()
        self._stream.forget()
        connection.reopen(wanted, self._now_us)
        if connection.output:
            player.load(filter(clips.is_kept_in_memory, self._index))
            self._is_decoding = True
        return True

    def on_frame(self, frame: Frame) -> None:
        """In attract mode only a coin is heard, unless sound.attract is on."""
        self._settings, self._now_us, scene = frame.settings.sound, frame.now_us, frame.scene
        self._is_playing_cards = scene.screen_name in ("round", "tutorial")
        stream, volumes = self._stream, _volumes(self._settings)
        if frame.asleep and not self._asleep:
            # HDMI sound stops with the picture, which an open output would take for a fault.
            self._player.unload()
            stream.forget()
            self._connection.suspend()
        self._asleep = frame.asleep
        if not (self._connection.output and self._index):
            stream.interludes = []
            return
        if scene is not self._scene:
            self._scene = scene
            stream.interludes = [waiting for waiting in stream.interludes if not waiting.is_narration]
            if scene.screen_name == "paused":
                self._player.stop(TABLE)
        sounds, music = frame.sounds, None if frame.dimmed else frame.music
        if scene.in_attract_mode and not self._settings.attract:
            sounds, music, stream.interludes = [one for one in sounds if one is Cue.COIN], None, []

        effects: dict[int, Effect] = {}
        for sound in sounds:
            if isinstance(sound, Narration):
                self._narrate(sound, volumes)
            elif isinstance(sound, Shout):
                self._shout(sound, volumes)
            else:
                self._announce(sound, volumes)
                if effect := effect_for(sound):
                    effects[effect.channel] = effect
        self._play(list(effects.values()), volumes.effects)
        stream.update(frame.now_us, music, volumes)

    def close(self) -> None:
        self._player.close()
        self._connection.close()

    def _play(self, effects: list[Effect], volume: float) -> None:
        """Effects that start together share the power of one, so that their peaks cannot add up and clip."""
        powers = (sum(effect.sides[side] ** 2 for effect in effects) for side in (0, 1))
        volume /= max(1, *powers) ** 0.5
        for name, channel, (left, right) in effects if volume else ():
            self._player.play(f"effects/{name}", channel, left * volume, right * volume)

    def _announce(self, event: Cue | RoundEvent, volumes: Volumes) -> None:
        """All that a cue or an event does besides play its effect."""
        if shout := shout_for(event):
            self._shout(shout, volumes)
        match event:
            case Cue() if event in FANFARES:
                fanfare = [Interlude(f"fanfares/{event.name.lower()}")] if volumes.effects else []
                line = FANFARES[event]
                said = [Interlude(clip_name(line))] if line and _is_heard(line, volumes) else []
                self._stream.interludes = fanfare + said
            case events.Dealt():
                self._stream.interludes = []
            case events.Stuck() | events.Flipped():
                self._is_counting_to_a_flip = isinstance(event, events.Stuck)
            case events.Played() if self._is_counting_to_a_flip:  # playing a card cancels it
                self._is_counting_to_a_flip = False
                self._player.stop(TABLE)

    def _shout(self, shout: Shout, volumes: Volumes) -> None:
        stream, name = self._stream, clip_name(shout)
        is_speaking = self._now_us < stream.shout_ends_us or bool(stream.interludes)
        if _is_heard(shout, volumes) and not (
            self._is_narrating or (is_speaking and shout in _NEVER_INTERRUPT)
        ):
            self._player.play(name, VOICE, volumes.voice, volumes.voice)
            stream.shout_ends_us = self._now_us + self._index[name].us

    def _narrate(self, narration: Narration, volumes: Volumes) -> None:
        lines = [line for line in narration.lines if _is_heard(line, volumes)]
        if lines and (narration.interrupts or not self._is_narrating):
            self._stream.interludes = [Interlude(clip_name(line), is_narration=True) for line in lines]
            self._stream.shout_ends_us = 0
            self._player.stop(VOICE)

    @property
    def _is_narrating(self) -> bool:
        return any(waiting.is_narration for waiting in self._stream.interludes)


def _volumes(sound: SoundSettings) -> Volumes:
    """Squared, so that equal steps sound about equal."""
    shares = (sound.music_volume, sound.effects_volume, sound.voice_volume)
    return Volumes(*((sound.volume * share / 10_000) ** 2 for share in shares))


def _is_heard(words: Shout | Line, volumes: Volumes) -> bool:
    return volumes.voice > 0 and is_understood(words)
