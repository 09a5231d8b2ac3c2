"""The felt, and the sign-writing on it."""

import math
import random

import pygame

from cabinet.panel import Color
from cabinet.view.art.canvas import blurred, clear_surface, stamp
from cabinet.view.art.lettering import Face, lettering
from cabinet.view.palette import FELT, NIGHT, WHITE, mix

_WEAVE = 128
_LIGHT = 48


def felt(w: int, h: int) -> pygame.Surface:
    """A pool of lamplight on cloth. The weave also hides the steps in the gradient."""
    light = pygame.Surface((_LIGHT, _LIGHT), 0, 32)
    middle = (_LIGHT - 1) / 2
    for x in range(_LIGHT):
        for y in range(_LIGHT):
            out = math.hypot(x - middle, y - middle) / (middle * 1.42)
            light.set_at((x, y), mix(FELT, NIGHT, min(1.0, 0.92 * out**1.5)))
    surface = pygame.transform.smoothscale(light, (w, h))
    grain = random.Random(0).randbytes(_WEAVE * _WEAVE).translate(bytes(level % 7 for level in range(256)))
    weave = pygame.Surface((_WEAVE, _WEAVE), 0, 32)
    gray = bytearray(3 * len(grain))
    gray[0::3] = gray[1::3] = gray[2::3] = grain
    weave.blit(pygame.image.frombuffer(gray, (_WEAVE, _WEAVE), "RGB"), (0, 0))
    for x in range(0, w, _WEAVE):
        for y in range(0, h, _WEAVE):
            surface.blit(weave, (x, y), special_flags=pygame.BLEND_RGB_ADD)
    return surface


def neon(words: str, size: int, color: Color) -> pygame.Surface:
    """Slanted capitals with a glow and a hard shadow, for the title and the big moments."""
    letters = lettering(words, Face.BOLD, size)
    w, h = letters.get_size()
    for y in range(h):
        shade = mix(WHITE, color, min(1.0, max(0.0, 1.9 * y / h - 0.55)))
        letters.fill(shade, (0, y, w, 1), pygame.BLEND_RGB_MULT)
    letters = _slanted(letters, color)
    surface = clear_surface(letters.get_width() + size // 2, h, color)
    x, middle = surface.get_width() / 2, h / 2
    light, shadow = letters.copy(), letters.copy()
    light.fill((*color, 190), special_flags=pygame.BLEND_RGBA_MULT)
    shadow.fill(mix(color, NIGHT, 0.82), special_flags=pygame.BLEND_RGB_MULT)
    stamp(surface, light, x, middle)
    surface = blurred(surface, size / 7)
    for step in (0.03, 0.06):
        stamp(surface, shadow, x + size * step * 0.6, middle + size * step)
    stamp(surface, letters, x, middle)
    return surface


def _slanted(upright: pygame.Surface, edge: Color) -> pygame.Surface:
    w, h = upright.get_size()
    wide = pygame.transform.scale(upright, (w * 3, h))
    slanted = clear_surface(w * 3 + h // 2, h, edge)
    for y in range(h):
        slanted.blit(wide, ((h - y) // 2, y), (0, y, w * 3, 1))
    return pygame.transform.smoothscale(slanted, (slanted.get_width() // 3, h))
