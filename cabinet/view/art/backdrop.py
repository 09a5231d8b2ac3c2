"""The felt background, and the neon lettering of titles."""

import functools
import math
import random

import pygame

from cabinet.panel import Color
from cabinet.view.art.canvas import ArtSteps, blurred, clear_surface, stamp
from cabinet.view.art.lettering import Typeface, lettering
from cabinet.view.art.shapes import halo
from cabinet.view.palette import FELT, NIGHT, WHITE, mix

_WEAVE_PX = 128  # the size of the cloth texture's tile
_GRADIENT_PX = 32  # a gradient is computed at this size, and then scaled up
_FELT_SHOWS = 0.15  # through the dark behind rays of light
_BAND_PX = 128  # a sign's letters are shaded in bands this wide
_GLOW_PX = 28  # a sign's glow is computed on letters this high, and then scaled up


def felt(w: int, h: int) -> pygame.Surface:
    """Cloth that is brightest in the middle. Its texture also hides the banding of the gradient."""
    surface = pygame.transform.smoothscale(_gradient(), (w, h))
    grain = (
        random.Random(0).randbytes(_WEAVE_PX * _WEAVE_PX).translate(bytes(level % 7 for level in range(256)))
    )
    weave = pygame.Surface((_WEAVE_PX, _WEAVE_PX), 0, 32)
    gray = bytearray(3 * len(grain))
    gray[0::3] = gray[1::3] = gray[2::3] = grain
    weave.blit(pygame.image.frombuffer(gray, (_WEAVE_PX, _WEAVE_PX), "RGB"), (0, 0))
    for x in range(0, w, _WEAVE_PX):
        for y in range(0, h, _WEAVE_PX):
            surface.blit(weave, (x, y), special_flags=pygame.BLEND_RGB_ADD)
    return surface


@functools.cache
def _gradient() -> pygame.Surface:
    light = pygame.Surface((_GRADIENT_PX, _GRADIENT_PX), 0, 32)
    middle = (_GRADIENT_PX - 1) / 2
    for x in range(_GRADIENT_PX):
        for y in range(_GRADIENT_PX):
            out = math.hypot(x - middle, y - middle) / (middle * 1.42)
            light.set_at((x, y), mix(FELT, NIGHT, min(1.0, 0.92 * out**1.5)))
    return light


def neon(text: str, size: int, color: Color, typeface: Typeface = Typeface.BOLD) -> ArtSteps:
    """Slanted capitals with a glow and a hard shadow, for the title and the big moments.

    The largest signs take megabytes, so each layer is a step, and one picture of the letters is colored again
    for each.
    """
    letters = lettering(text, typeface, size, italic=True)
    w, h = letters.get_size()
    yield
    surface = yield from _glow(letters, color, size)
    yield
    x, middle = surface.get_width() / 2, h / 2
    letters.fill(mix(color, NIGHT, 0.85), special_flags=pygame.BLEND_RGB_MULT)
    for step in (0.03, 0.06):
        stamp(surface, letters, x + size * step * 0.6, middle + size * step)
    yield
    letters.fill(WHITE, special_flags=pygame.BLEND_RGB_MAX)
    shades = pygame.transform.scale(pygame.transform.smoothscale(_white_to(color), (1, h)), (_BAND_PX, h))
    for left in range(0, w, _BAND_PX):
        letters.blit(shades, (left, 0), special_flags=pygame.BLEND_RGB_MULT)
    stamp(surface, letters, x, middle)
    return surface


@functools.lru_cache(maxsize=16)
def _white_to(color: Color) -> pygame.Surface:
    """The shades of a neon letter, from top to bottom."""
    shades = pygame.Surface((1, _GRADIENT_PX), 0, 32)
    for y in range(_GRADIENT_PX):
        shades.set_at((0, y), mix(WHITE, color, min(1.0, max(0.0, 1.9 * y / (_GRADIENT_PX - 1) - 0.55))))
    return shades


def narrow_neon(text: str, size: int, color: Color, widest: int) -> ArtSteps:
    """Neon in the narrow font, squeezed if its letters are wider than `widest`."""
    surface = yield from neon(text.upper(), size, color, Typeface.TIMER)
    w, h = surface.get_size()
    squeeze = widest / (w - size // 2)
    return pygame.transform.smoothscale(surface, (round(w * squeeze), h)) if squeeze < 1 else surface


def lit_by_rays(w: int, h: int, count: int, color: Color, alpha: float) -> pygame.Surface:
    """Beams of light on a darkened table. It is opaque, so that nothing beneath it need be drawn."""
    surface = pygame.transform.smoothscale(_gradient(), (w, h))
    dark, beams = clear_surface(w, h), _rays(w, h, count)
    dark.fill((*NIGHT, round(255 * (1 - _FELT_SHOWS))))
    beams.fill((*color, round(255 * alpha)), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blits([(dark, (0, 0)), (beams, (0, 0))])
    return surface


def _rays(w: int, h: int, count: int) -> pygame.Surface:
    """Beams of white light from the middle, which fade toward the edges."""
    surface, reach = clear_surface(2 * w, 2 * h), 2 * (w + h)
    for ray in range(count):
        angles = ((ray + side) / count * math.tau for side in (-0.25, 0.25))
        ends = [(w + reach * math.sin(angle), h + reach * math.cos(angle)) for angle in angles]
        pygame.draw.polygon(surface, WHITE, [(w, h), *ends])
    surface = pygame.transform.smoothscale(surface, (w, h))
    fade = pygame.transform.smoothscale(halo(32), (round(w * 1.5), round(h * 1.7)))
    surface.blit(fade, fade.get_rect(center=(w // 2, h // 2)), special_flags=pygame.BLEND_RGBA_MULT)
    hub = halo(min(w, h))  # and toward the middle, where they would dazzle behind words
    hub.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(hub, hub.get_rect(center=(w // 2, h // 2)), special_flags=pygame.BLEND_RGBA_SUB)
    return surface


def _glow(letters: pygame.Surface, color: Color, size: int) -> ArtSteps:
    """The glow behind neon letters. It has no detail, so it is blurred at a small size, which is quick."""
    full = (letters.get_width() + size // 2, letters.get_height())
    padded = clear_surface(*full)
    stamp(padded, letters, full[0] / 2, full[1] / 2)
    small = pygame.transform.smoothscale(padded, [max(side * _GLOW_PX // size, 2) for side in full])
    del padded  # so that the glow can have its memory
    yield
    small.fill(WHITE, special_flags=pygame.BLEND_RGB_MAX)
    small.fill((*color, 190), special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.smoothscale(blurred(small, _GLOW_PX / 7), full)
