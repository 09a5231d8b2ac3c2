"""Text. A size is the height of a capital letter, and the capitals are centered in the picture."""

import functools
import io
import re
from enum import Enum
from importlib.resources import files

import pygame

from cabinet.panel import Color
from cabinet.view.art.canvas import clear_surface
from cabinet.view.art.symbols import SYMBOL_WIDTH, SYMBOLS, symbol
from cabinet.view.palette import WHITE

HEADROOM = 0.36  # above and below the capitals, as a share of their height
_UNIT_HEIGHT = 0.66  # as a share of its number's

# Keys and gamepads are marked with these, which the fonts lack: symbols, and Greek and Cyrillic letters.
_NOT_IN_THE_FONTS = re.compile(f"([{SYMBOLS}]|[\u0370-\u04ff]+)")
_FALLBACK_CAPITALS = 0.5  # the height of a capital in pygame's own font, as a share of the size asked for
_CAN_RESIZE_FONTS = hasattr(pygame.font.Font, "point_size")  # pygame-ce can, and pygame cannot


class Typeface(Enum):
    """A font's file, and its capitals' height in ems."""

    BOLD = ("LeagueSpartan-Bold.otf", 0.66)
    PLAIN = ("LeagueSpartan-Medium.otf", 0.66)
    TIMER = ("BebasNeue-Bold.otf", 0.70)


@functools.cache
def _font_file(typeface: Typeface) -> bytes:
    return (files("cabinet.view") / "fonts" / typeface.value[0]).read_bytes()


@functools.lru_cache(maxsize=12)
def _open_font(typeface: Typeface, points: int, italic: bool) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(io.BytesIO(_font_file(typeface)), points)
    font.set_italic(italic)
    return font


def _points(typeface: Typeface, size: int) -> int:
    return max(round(size / typeface.value[1]), 2)


def _font(typeface: Typeface, size: int, italic: bool) -> pygame.font.Font:
    """It has that size only until the next call, since resizing a font is much quicker than opening one."""
    points = _points(typeface, size)
    if not _CAN_RESIZE_FONTS:
        return _open_font(typeface, points, italic)
    font = _open_font(typeface, 1, italic)
    if font.point_size != points:
        font.point_size = points
    return font


@functools.lru_cache(maxsize=4)
def _fallback_font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(None, max(round(size / _FALLBACK_CAPITALS), 4))


@functools.lru_cache(maxsize=512)
def width_of(text: str, typeface: Typeface) -> float:
    """The width of some text, in capital heights."""
    runs = _runs(text, _open_font(typeface, _points(typeface, 66), False), 66)
    return sum(font.size(run)[0] / 66 if font else SYMBOL_WIDTH for run, font in runs)


def lettering(
    text: str, typeface: Typeface, size: int, color: Color = WHITE, italic: bool = False
) -> pygame.Surface:
    """One line of text on a transparent surface."""
    if typeface is Typeface.TIMER and text != text.upper():
        return _unit(text, size, color)
    runs = _runs(text, _font(typeface, size, italic), size)
    widths = [font.size(run)[0] if font else round(size * SYMBOL_WIDTH) for run, font in runs]
    margin = round(size * HEADROOM)
    surface = clear_surface(sum(widths), size + 2 * margin, color)
    x = 0
    for (run, font), width in zip(runs, widths, strict=True):
        if font is None:
            surface.blit(symbol(run, size, color), (x, margin + (size - width) // 2))
        elif run.strip():
            surface.blit(font.render(run, True, color), (x, margin + size - _baseline(run, font)))
        x += width
    return surface


def _baseline(text: str, font: pygame.font.Font) -> int:
    """How far down its picture the text stands. The picture grows upward to hold a capital's accent."""
    return max(font.get_ascent(), *(glyph[3] for glyph in font.metrics(text) if glyph), 0)


def _unit(text: str, size: int, color: Color) -> pygame.Surface:
    """The word after a number. The timer's font has only capitals, in which the "s" of seconds reads as 5."""
    small = max(round(size * _UNIT_HEIGHT), 1)
    word, margin = lettering(text, Typeface.BOLD, small, color), round(size * HEADROOM)
    surface = clear_surface(word.get_width(), size + 2 * margin, color)
    surface.blit(word, (0, margin + size - small - round(small * HEADROOM)))
    return surface


def _runs(text: str, font: pygame.font.Font, size: int) -> list[tuple[str, pygame.font.Font | None]]:
    """The text in pieces, each with the font that has its characters, or with None if it is a symbol."""
    return [
        (run, font if at % 2 == 0 else None if run in SYMBOLS else _fallback_font(size))
        for at, run in enumerate(_NOT_IN_THE_FONTS.split(_drawable(text)))
        if run
    ]


def _drawable(text: str) -> str:
    """Replace each character that SDL's font library cannot draw with a question mark."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    return "".join(letter if letter.isprintable() and ord(letter) < 0x10000 else "?" for letter in text)
