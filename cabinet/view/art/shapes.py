"""Rounded rectangles, glows, small symbols and arcade buttons."""

import functools
import math
from itertools import product

import pygame

from cabinet.panel import Color
from cabinet.view.art.canvas import CLEAR, Canvas, Point, clear_surface, stamp
from cabinet.view.art.lettering import Typeface, lettering
from cabinet.view.palette import BLACK, NIGHT, WHITE, ink_on, is_dark, mix


def plate(w: int, h: int, radius: int, line: int = 0, color: Color = WHITE) -> pygame.Surface:
    """A rounded rectangle, or its outline if `line` is a thickness."""
    radius = min(max(radius, line, 1), w // 2, h // 2)
    corner = Canvas(2 * radius, color)
    corner.disc(color, (0, 0), 1)
    surface = clear_surface(w, h, color)
    if 0 < line <= radius:
        corner.disc((*color, 0), (0, 0), 1 - line / radius)
        for side in ((0, 0, w, line), (0, h - line, w, line), (0, 0, line, h), (w - line, 0, line, h)):
            surface.fill(color, side)
    else:
        surface.fill(color)
    disc = corner.finish()
    for right in (0, 1):
        for low in (0, 1):
            spot = (right * (w - radius), low * (h - radius))
            part = (right * radius, low * radius, radius, radius)
            surface.blit(disc, spot, part, pygame.BLEND_RGBA_MAX)
            surface.blit(disc, spot, part, pygame.BLEND_RGBA_MIN)  # with the line above, an exact copy
    return surface


def panel_end(h: int, radius: int, line: int, fill: Color, alpha: int, edge: Color) -> pygame.Surface:
    """The left end of a see-through plate with a solid edge."""
    surface = plate(2 * radius, h, radius, 0, fill)
    surface.fill((*WHITE, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(plate(2 * radius, h, radius, line, edge), (0, 0))
    return surface.subsurface((0, 0, radius, h)).copy()


def glow(w: int, h: int, spread: int, color: Color = WHITE) -> pygame.Surface:
    """The soft light, or shadow, around a rounded rectangle. It reaches `spread` beyond it."""
    radius = min(round(w * 0.09), w // 2, h // 2) + max(spread, 1)
    disc = clear_surface(2 * radius, 2 * radius, color)
    for step in range(spread + 1):  # rings, each nearer and brighter than the last
        alpha = round(255 * (step / max(spread, 1)) ** 2)
        pygame.draw.circle(disc, (*color, alpha), (radius, radius), radius - step)
    # The disc's quarters are the corners, and its middle row and column are stretched between them.
    surface = clear_surface(w + 2 * spread, h + 2 * spread, color)
    across, down = (_slices(radius, length) for length in surface.get_size())
    for (from_x, from_w, x, to_w), (from_y, from_h, y, to_h) in product(across, down):
        piece = pygame.transform.scale(disc.subsurface(from_x, from_y, from_w, from_h), (to_w, to_h))
        surface.blit(piece, (x, y), special_flags=pygame.BLEND_RGBA_MAX)
    return surface


def _slices(radius: int, length: int) -> list[tuple[int, int, int, int]]:
    """A corner, the middle and the other corner: where each starts and its size, in a disc and stretched."""
    middle = max(length - 2 * radius, 0)
    return [(0, radius, 0, radius), (radius, 1, radius, middle), (radius, radius, length - radius, radius)]


def halo(size: int) -> pygame.Surface:
    """A round light that fades to nothing."""
    return pygame.transform.smoothscale(_small_halo(), (size, size))


def trimmed_halo(size: int) -> pygame.Surface:
    return _trimmed(halo(size), round(size * 0.055))


def trimmed_glow(w: int, h: int, spread: int) -> pygame.Surface:
    return _trimmed(glow(w, h, spread), round(spread * 0.18))


def _trimmed(light: pygame.Surface, margin: int) -> pygame.Surface:
    """A light with its outer margin cut off, where it is too faint to see on the felt.

    A light that fades or beats is redrawn in every frame, with all that it overlaps, so its size matters.
    """
    return light.subsurface(light.get_rect().inflate(-2 * margin, -2 * margin)).copy()


@functools.cache
def _small_halo() -> pygame.Surface:
    small = clear_surface(32, 32)
    for x in range(32):
        for y in range(32):
            fade = max(0.0, 1 - math.hypot(x - 15.5, y - 15.5) / 15.5)
            small.set_at((x, y), (*WHITE, round(255 * fade * fade * (3 - 2 * fade))))
    return small


def star_points(points: int, inner: float) -> list[Point]:
    """The outline of a star of radius 1, whose inner corners are at radius `inner`."""
    reaches = [1.0, inner] * points
    return [
        (reach * math.sin(math.pi * step / points), -reach * math.cos(math.pi * step / points))
        for step, reach in enumerate(reaches)
    ]


_POLYGONS: dict[str, list[Point]] = {
    "triangle": [(0, -0.98), (0.98, 0.7), (-0.98, 0.7)],
    "square": [(-0.74, -0.74), (0.74, -0.74), (0.74, 0.74), (-0.74, 0.74)],
    "star": star_points(5, 0.46),
}
_STROKES: dict[str, list[tuple[Point, Point]]] = {
    "cross": [((-0.7, -0.7), (0.7, 0.7)), ((0.7, -0.7), (-0.7, 0.7))],
    "equals": [((-0.6, -0.34), (0.6, -0.34)), ((-0.6, 0.34), (0.6, 0.34))],
    "tick": [((-0.75, 0.05), (-0.25, 0.6)), ((-0.25, 0.6), (0.75, -0.6))],
    "arrow": [((-0.8, 0), (0.8, 0)), ((0.2, -0.6), (0.8, 0)), ((0.2, 0.6), (0.8, 0))],
}


def mark(shape: str, size: int, color: Color = WHITE) -> pygame.Surface:
    """A circle, ring, triangle, square, star, cross, tick, arrow or equals sign."""
    canvas = Canvas(size, color)
    if shape in _POLYGONS:
        canvas.polygon(color, _POLYGONS[shape])
    elif shape in _STROKES:
        for start, end in _STROKES[shape]:
            canvas.stroke(color, start, end, 0.36)
    else:
        canvas.disc(color, (0, 0), 0.98)
        if shape == "ring":
            canvas.disc(CLEAR, (0, 0), 0.8)
    return canvas.finish()


def outlined(shape: str, size: int, color: Color) -> pygame.Surface:
    """A triangle or a square with a dark edge. A dark one has a white line inside that edge."""
    canvas = Canvas(size, NIGHT)
    corners = _POLYGONS[shape]
    middle = sum(y for _, y in corners) / len(corners)
    layers = ((NIGHT, 1.0), (WHITE, 0.84), (color, 0.72)) if is_dark(color) else ((NIGHT, 1.0), (color, 0.76))
    for shade, share in layers:
        canvas.polygon(shade, [(x * share, middle + (y - middle) * share) for x, y in corners])
    return canvas.finish()


def button(color: Color, sign: str, size: int, lit: bool) -> pygame.Surface:
    """An arcade button from above. Its sign is a pile's shape, or up to a few letters."""
    surface = _blank_button(color, size, lit).copy()
    ink = ink_on(color, lit=lit)
    if sign in _POLYGONS:
        stamp(surface, mark(sign, round(size * 0.5), ink), size / 2, size * 0.49)
    elif sign:
        height = round(size * min(0.38, 0.6 / len(sign)))
        stamp(surface, lettering(sign, Typeface.BOLD, height, ink), size / 2, size / 2)
    return surface


@functools.lru_cache(maxsize=8)
def _blank_button(color: Color, size: int, lit: bool) -> pygame.Surface:
    face = mix(color, WHITE, 0.72) if lit else color
    canvas = Canvas(size, NIGHT)
    canvas.disc(NIGHT, (0, 0), 0.99)
    canvas.disc(color if lit else mix(color, BLACK, 0.52), (0, 0), 0.93)
    canvas.disc(mix(color, BLACK, 0.25 if lit else 0.72), (0, 0), 0.79)
    canvas.disc(mix(face, WHITE, 0.45), (0, -0.01), 0.73)
    canvas.disc(mix(face, BLACK, 0.14), (0, 0.03), 0.7)
    canvas.disc(face, (0, -0.02), 0.65)
    return canvas.finish()
