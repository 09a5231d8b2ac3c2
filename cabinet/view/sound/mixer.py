"""Opens SDL's mixer on one output, and reports how that output is doing."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame

from cabinet.errors import CabinetError
from cabinet.view.quiet_stderr import quiet_stderr
from cabinet.view.sdl import sdl, sdl_mixer
from cabinet.view.sound.outputs import Output

RATE = 22_050
_CHANNELS = 16
_DEVICE_IDS = range(1, 17)  # all that SDL can give out
_STOPPED = 0
_SDL_INIT_AUDIO = 0x10

# ALSA's snd_lib_error_handler_t, less its variable arguments: file, line, function, errno, format.
_AlsaErrorHandler = ctypes.CFUNCTYPE(
    None, ctypes.c_char_p, ctypes.c_int, ctypes.c_char_p, ctypes.c_int, ctypes.c_char_p
)


class Mixer:
    """pygame's mixer. Sounds must be made after `open`, and dropped before `close`."""

    def __init__(self) -> None:
        self.underruns = 0  # how often ALSA has run out of samples, each time with a click
        self._on_alsa_error = _AlsaErrorHandler(self._count_underrun)
        self._is_open = False

    def open(self, output: Output, buffer_samples: int) -> None:
        """Raises CabinetError, with SDL's reason, if the output cannot be opened."""
        # On Windows, SDL would wait eight seconds for an output to appear, and the game with it.
        if sys.platform == "win32" and _lists_no_output():
            raise CabinetError("no speakers")
        variables = {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": output.pcm} if output.pcm else {}
        try:
            with quiet_stderr(), _environment(variables):
                pygame.mixer.init(RATE, -16, 2, buffer_samples, allowedchanges=0)
                # No sooner: `init` holds the GIL while it waits for SDL's thread that lists the cards, and an
                # error on that thread would wait for the GIL in order to call the handler.
                _set_alsa_error_handler(self._on_alsa_error)
        except (pygame.error, NotImplementedError) as error:
            raise CabinetError(str(error)) from None
        self._is_open = True
        # When a sound ends, pygame's callback makes the audio thread wait for the GIL, which a frame holds
        # all through its wait for vsync. That is longer than the buffer lasts, so remove the callback.
        # Only Channel.queue and Channel.set_endevent need it, and they therefore do not work here.
        with suppress(OSError, AttributeError):  # a build of pygame that hides SDL_mixer
            sdl_mixer().Mix_ChannelFinished(None)
        pygame.mixer.set_num_channels(_CHANNELS)

    @property
    def is_playing(self) -> bool:
        """False once SDL has given up on the output, as it does when a USB card is pulled out."""
        try:
            return self._is_open and any(
                sdl().SDL_GetAudioDeviceStatus(id_) != _STOPPED for id_ in _DEVICE_IDS
            )
        except (OSError, AttributeError):  # a build of pygame that hides SDL
            return True

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            pygame.mixer.quit()
            _set_alsa_error_handler(None)

    def _count_underrun(self, _file: bytes, _line: int, function: bytes, _errno: int, _format: bytes) -> None:
        """ALSA calls this on the audio thread, in place of printing a line."""
        self.underruns += function == b"snd_pcm_recover"


def _lists_no_output() -> bool:
    if sdl().SDL_InitSubSystem(_SDL_INIT_AUDIO) != 0:
        return False  # opening the mixer will say why
    try:
        return bool(sdl().SDL_GetNumAudioDevices(0) == 0)
    finally:
        sdl().SDL_QuitSubSystem(_SDL_INIT_AUDIO)


def _set_alsa_error_handler(handler: object) -> None:
    if sys.platform == "linux":
        with suppress(OSError):  # no ALSA here
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    """SDL takes ALSA's own name for a device only from the environment."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)
