"""Text. A size is the height of a capital letter, and the capitals are centered in the picture."""

import functools
import io
from enum import Enum
from importlib.resources import files

import pygame

from cabinet.panel import Color
from cabinet.view.art.canvas import clear_surface
from cabinet.view.palette import WHITE

HEADROOM = 0.36  # above and below the capitals, as a share of their height


class Face(Enum):
    """A font's file, and its capitals' height in ems."""

    BOLD = ("LeagueSpartan-Bold.otf", 0.66)
    PLAIN = ("LeagueSpartan-Medium.otf", 0.66)
    TIMER = ("BebasNeue-Bold.otf", 0.70)


@functools.cache
def _font_file(face: Face) -> bytes:
    return (files("cabinet.view") / "fonts" / face.value[0]).read_bytes()


@functools.lru_cache(maxsize=12)
def _font(face: Face, size: int, italic: bool = False) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(io.BytesIO(_font_file(face)), max(round(size / face.value[1]), 2))
    font.set_italic(italic)
    return font


@functools.lru_cache(maxsize=512)
def width_of(text: str, face: Face) -> float:
    """The width of some text, in capital heights."""
    return _font(face, 66).size(_drawable(text))[0] / 66


def lettering(text: str, face: Face, size: int, color: Color = WHITE, italic: bool = False) -> pygame.Surface:
    """One line of text on a transparent surface."""
    font, text = _font(face, size, italic), _drawable(text)
    margin = round(size * HEADROOM)
    surface = clear_surface(font.size(text)[0], size + 2 * margin, color)
    if text.strip():
        surface.blit(font.render(text, True, color), (0, margin + size - font.get_ascent()))
    return surface


def _drawable(text: str) -> str:
    """Replace each character that SDL's font library cannot draw with a question mark."""
    return "".join(letter if letter.isprintable() and ord(letter) < 0x10000 else "?" for letter in text)
