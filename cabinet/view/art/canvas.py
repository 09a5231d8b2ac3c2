"""Drawing with smooth edges: shapes are drawn large, and then scaled down once."""

import math
from collections.abc import Generator, Iterable
from itertools import pairwise

import pygame

from cabinet.panel import Color
from cabinet.view.palette import WHITE

Point = tuple[float, float]
# Art that is too slow for one frame is drawn by a generator, which yields between steps and returns the art.
ArtSteps = Generator[None, None, pygame.Surface]
CLEAR = (255, 255, 255, 0)


def clear_surface(w: int, h: int, color: Color = WHITE) -> pygame.Surface:
    """A transparent surface. Give the color of the art's edge, since scaling blends clear pixels in too."""
    surface = pygame.Surface((max(w, 1), max(h, 1)), pygame.SRCALPHA, 32)
    surface.fill((*color, 0))
    return surface


def arc(center: Point, radius: float, from_degrees: float, to_degrees: float) -> list[Point]:
    """Points along a circle, clockwise from its right."""
    angles = (math.radians(from_degrees + (to_degrees - from_degrees) * step / 24) for step in range(25))
    return [(center[0] + radius * math.cos(angle), center[1] + radius * math.sin(angle)) for angle in angles]


class Canvas:
    """A square to draw on, from -1 to 1 each way."""

    def __init__(self, size: int, edge: Color = WHITE) -> None:
        self._size = max(size, 1)
        self._half = self._size * (2 if size < 400 else 1)
        self._surface = clear_surface(self._half * 2, self._half * 2, edge)

    def polygon(self, color: tuple[int, ...], points: Iterable[Point]) -> None:
        pygame.draw.polygon(self._surface, color, [self._at(point) for point in points])

    def disc(self, color: tuple[int, ...], center: Point, radius: float) -> None:
        pygame.draw.circle(self._surface, color, self._at(center), radius * self._half)

    def stroke(self, color: tuple[int, ...], start: Point, end: Point, width: float) -> None:
        """A line with round ends."""
        (x0, y0), (x1, y1) = start, end
        scale = width / 2 / math.dist(start, end)
        x, y = (y0 - y1) * scale, (x1 - x0) * scale
        self.polygon(color, [(x0 + x, y0 + y), (x1 + x, y1 + y), (x1 - x, y1 - y), (x0 - x, y0 - y)])
        self.disc(color, start, width / 2)
        self.disc(color, end, width / 2)

    def line(self, color: tuple[int, ...], points: Iterable[Point], width: float) -> None:
        for start, end in pairwise(points):
            self.stroke(color, start, end, width)

    def oval(
        self, color: tuple[int, ...], center: Point, across: float, down: float, tilt: float = 0
    ) -> None:
        """`across` and `down` are its radii, before it is turned clockwise by `tilt` degrees."""
        cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
        upright = ((x * across, y * down) for x, y in arc((0, 0), 1, 0, 180) + arc((0, 0), 1, 180, 360))
        self.polygon(
            color, [(center[0] + x * cos - y * sin, center[1] + x * sin + y * cos) for x, y in upright]
        )

    def rounded(
        self, color: tuple[int, ...], center: Point, across: float, down: float, radius: float = math.inf
    ) -> None:
        """A rounded rectangle that reaches `across` and `down` from its center."""
        radius = min(radius, across, down)
        outline: list[Point] = []
        for quarter, (x, y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
            corner = (center[0] + x * (across - radius), center[1] + y * (down - radius))
            outline += arc(corner, radius, 90 * quarter, 90 * quarter + 90)
        self.polygon(color, outline)

    def finish(self) -> pygame.Surface:
        """The drawing, scaled down to its final size."""
        return pygame.transform.smoothscale(self._surface, (self._size, self._size))

    def _at(self, point: Point) -> Point:
        return (point[0] + 1) * self._half, (point[1] + 1) * self._half


def stamp(onto: pygame.Surface, art: pygame.Surface, x: float, y: float) -> None:
    """Blit art onto a surface, centered on x, y."""
    onto.blit(art, (round(x - art.get_width() / 2), round(y - art.get_height() / 2)))


def blurred(surface: pygame.Surface, radius: float) -> pygame.Surface:
    """A blurred copy, made by scaling down and up again, twice."""
    w, h = surface.get_size()
    for shrink in (max(radius, 1), max(radius * 0.6, 1)):
        small = pygame.transform.smoothscale(surface, (max(round(w / shrink), 2), max(round(h / shrink), 2)))
        # Each pass shifts the picture slightly. Flipping it after each makes the two shifts cancel out.
        surface = pygame.transform.flip(pygame.transform.smoothscale(small, (w, h)), True, True)
    return surface
