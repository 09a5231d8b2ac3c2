"""A line through a row of values."""

from collections.abc import Sequence
from itertools import pairwise

import pygame

from cabinet.view.art.canvas import clear_surface
from cabinet.view.palette import WHITE

_OVERSAMPLING = 3


def line_chart(heights: Sequence[float], w: int, h: int, margin: int) -> pygame.Surface:
    """Two or more heights, from 0 at the bottom margin to 1 at the top one. The last has a larger dot."""
    surface, edge = clear_surface(w * _OVERSAMPLING, h * _OVERSAMPLING), margin * _OVERSAMPLING
    room = surface.get_rect().inflate(-2 * edge, -2 * edge)
    points = [
        pygame.Vector2(room.left + room.w * number / (len(heights) - 1), room.bottom - room.h * height)
        for number, height in enumerate(heights)
    ]
    for start, end in pairwise(points):
        side = (end - start).rotate(90).normalize() * edge * 0.22
        pygame.draw.polygon(surface, WHITE, [start + side, end + side, end - side, start - side])
        pygame.draw.circle(surface, WHITE, start, edge * (0.5 if len(points) <= 25 else 0.22))
    pygame.draw.circle(surface, WHITE, points[-1], edge * 0.9)
    return pygame.transform.smoothscale(surface, (w, h))
