"""Direct calls into the SDL libraries that pygame has loaded, for a few things that pygame lacks."""

import ctypes
import functools
import sys

import pygame


@functools.cache
def sdl() -> ctypes.CDLL:
    return _loaded_with(pygame.base.__file__, "SDL2.dll")


@functools.cache
def sdl_mixer() -> ctypes.CDLL:
    return _loaded_with(pygame.mixer.__file__, "SDL2_mixer.dll")


def _loaded_with(extension: str, windows_name: str) -> ctypes.CDLL:
    """A wheel renames its libraries, so look through one of pygame's modules, which links to the right one.

    On Windows a module does not lend out its libraries' functions, but the libraries keep their names.
    """
    return ctypes.CDLL(windows_name if sys.platform == "win32" else extension)


def focused_window() -> ctypes.c_void_p | None:
    """SDL's pointer to our window, if it has the keyboard's focus."""
    library = sdl()
    library.SDL_GetKeyboardFocus.restype = ctypes.c_void_p
    window = library.SDL_GetKeyboardFocus()
    return ctypes.c_void_p(window) if window else None
