"""Small colored pictures that say what words would, for players who cannot read yet."""

import math

import pygame

from cabinet.panel import Color
from cabinet.view.art.canvas import CLEAR, Canvas, arc
from cabinet.view.palette import BLACK, CREAM, INK, MIST, WHITE, mix


def _head(canvas: Canvas, color: Color) -> None:
    canvas.disc(mix(color, BLACK, 0.2), (0, 0), 0.98)
    canvas.disc(color, (0, -0.03), 0.9)
    for x in (-0.58, 0.58):
        canvas.disc(mix(color, (255, 90, 110), 0.45), (x, 0.18), 0.16)


def _smile(canvas: Canvas, color: Color) -> None:
    _head(canvas, color)
    for x in (-0.32, 0.32):
        canvas.oval(INK, (x, -0.22), 0.11, 0.17)
    canvas.line(INK, arc((0, 0.1), 0.42, 25, 155), 0.12)


def _cheer(canvas: Canvas, color: Color) -> None:
    _head(canvas, color)
    for x in (-0.34, 0.34):
        canvas.line(INK, arc((x, -0.14), 0.17, 190, 350), 0.11)
    canvas.polygon(INK, arc((0, 0.16), 0.44, 0, 180))
    canvas.oval((255, 120, 130), (0, 0.48), 0.21, 0.11)


def _oops(canvas: Canvas, color: Color) -> None:
    _head(canvas, color)
    for x in (-0.32, 0.32):
        canvas.disc(WHITE, (x, -0.2), 0.22)
        canvas.disc(INK, (x, -0.18), 0.11)
    canvas.oval(INK, (0, 0.42), 0.14, 0.18)


def _eyes(canvas: Canvas, _color: Color) -> None:
    for x in (-0.48, 0.48):
        canvas.oval(CREAM, (x, 0), 0.44, 0.66)
        canvas.disc(INK, (x, -0.24), 0.26)
        canvas.disc(WHITE, (x + 0.09, -0.33), 0.08)


def _hourglass(canvas: Canvas, color: Color) -> None:
    for end in (-1, 1):
        canvas.polygon(
            MIST,
            [(-0.56, end * 0.8), (0.56, end * 0.8), (0.5, end * 0.45), (0, -end * 0.1), (-0.5, end * 0.45)],
        )
    canvas.polygon(color, [(-0.36, -0.42), (0.36, -0.42), (0, 0)])
    canvas.polygon(color, [(-0.48, 0.76), (0.48, 0.76), (0, 0.34)])
    for end in (-1, 1):
        canvas.stroke(CREAM, (-0.62, end * 0.85), (0.62, end * 0.85), 0.2)


def _cup(canvas: Canvas, color: Color) -> None:
    shade = mix(color, BLACK, 0.22)
    for x in (-0.6, 0.6):
        canvas.disc(shade, (x, -0.4), 0.36)
        canvas.disc(CLEAR, (x, -0.4), 0.22)
    canvas.stroke(shade, (0, 0.1), (0, 0.7), 0.22)
    canvas.polygon(color, [(0.6, -0.85), *arc((0, -0.34), 0.6, 0, 180), (-0.6, -0.85)])
    canvas.stroke(color, (-0.4, 0.8), (0.4, 0.8), 0.28)
    canvas.stroke(mix(color, WHITE, 0.6), (-0.36, -0.64), (-0.34, -0.24), 0.12)


def _turn(canvas: Canvas, color: Color) -> None:
    canvas.line(color, arc((0, 0.04), 0.66, 40, 300), 0.24)
    tip = math.radians(322)
    canvas.polygon(color, [(0.1, -0.2), (0.55, -0.98), (0.95 * math.cos(tip) + 0.1, -0.24)])


def _finger(canvas: Canvas, color: Color) -> None:
    """A hand that points to the right. Its fingertip touches the picture's edge."""
    shade = mix(color, BLACK, 0.45)
    canvas.oval(color, (-0.42, 0.1), 0.42, 0.44)
    canvas.stroke(color, (-0.4, -0.15), (0.87, -0.15), 0.25)
    for row, y in enumerate((0.09, 0.29, 0.48)):
        canvas.stroke(shade, (-0.16, y), (0.16 - 0.08 * row, y), 0.27)
        canvas.stroke(color, (-0.4, y), (0.16 - 0.08 * row, y), 0.2)
    canvas.stroke(color, (-0.55, -0.15), (-0.2, -0.52), 0.25)
    canvas.stroke(mix(color, WHITE, 0.6), (0.76, -0.19), (0.87, -0.19), 0.1)
    canvas.polygon(CREAM, [(-0.98, -0.3), (-0.72, -0.3), (-0.72, 0.52), (-0.98, 0.52)])


ICONS = {
    "finger": _finger,
    "smile": _smile,
    "cheer": _cheer,
    "oops": _oops,
    "eyes": _eyes,
    "wait": _hourglass,
    "cup": _cup,
    "turn": _turn,
}


def icon(name: str, size: int, color: Color) -> pygame.Surface:
    canvas = Canvas(size, color)
    ICONS[name](canvas, color)
    return canvas.finish()
