"""The faces of the ladder's rivals."""

import math
from collections.abc import Callable

from cabinet.panel import Color
from cabinet.view.art.canvas import ArtSteps, Canvas, Point, arc
from cabinet.view.palette import BLACK, CREAM, GOLD, INK, WHITE, mix

_PINK: Color = (255, 150, 170)


def _eye(canvas: Canvas, center: Point, radius: float, glance: Point = (0, 0)) -> None:
    x, y = center
    canvas.oval(WHITE, center, radius, radius * 1.12)
    canvas.disc(INK, (x + glance[0], y + glance[1]), radius * 0.64)
    canvas.disc(WHITE, (x + glance[0] + radius * 0.22, y + glance[1] - radius * 0.26), radius * 0.22)


def _rabbit(canvas: Canvas) -> None:
    fur: Color = (236, 226, 240)
    shade = mix(fur, (120, 100, 150), 0.3)
    canvas.oval(fur, (-0.3, -0.5), 0.19, 0.48, -10)
    canvas.oval(_PINK, (-0.3, -0.5), 0.09, 0.35, -10)
    canvas.oval(fur, (0.3, -0.4), 0.18, 0.36, 14)
    canvas.oval(_PINK, (0.29, -0.36), 0.08, 0.25, 14)
    canvas.oval(shade, (0.57, -0.56), 0.15, 0.32, -58)  # one ear has flopped over
    canvas.oval(fur, (0.56, -0.6), 0.14, 0.31, -58)
    canvas.oval(shade, (0, 0.4), 0.7, 0.57)
    canvas.oval(fur, (0, 0.35), 0.68, 0.56)
    canvas.rounded((240, 84, 76), (0, -0.03), 0.56, 0.075)  # a runner's headband
    canvas.oval((240, 84, 76), (-0.7, 0.0), 0.18, 0.07, -25)
    canvas.oval((240, 84, 76), (-0.68, -0.13), 0.17, 0.06, 25)
    for side in (-1, 1):
        canvas.disc(shade, (side * 0.27, 0.27), 0.19)
        _eye(canvas, (side * 0.27, 0.27), 0.16, (-side * 0.025, 0))
        canvas.oval(mix(fur, _PINK, 0.7), (side * 0.48, 0.55), 0.12, 0.08)
    canvas.polygon(INK, arc((0, 0.6), 0.22, 0, 180))
    for side in (-1, 1):
        canvas.rounded(WHITE, (side * 0.052, 0.68), 0.046, 0.09, 0.025)
        canvas.oval(fur, (side * 0.12, 0.56), 0.14, 0.075)
    canvas.oval((240, 110, 140), (0, 0.49), 0.08, 0.055)


def _bear(canvas: Canvas) -> None:
    fur: Color = (170, 112, 68)
    shade, muzzle = mix(fur, BLACK, 0.28), mix(fur, CREAM, 0.68)
    for side in (-1, 1):
        canvas.disc(shade, (side * 0.6, -0.6), 0.29)
        canvas.disc(mix(fur, _PINK, 0.5), (side * 0.6, -0.6), 0.16)
    canvas.oval(shade, (0, 0.06), 0.84, 0.78)
    canvas.oval(fur, (0, 0.01), 0.81, 0.75)
    for side in (-1, 1):
        _eye(canvas, (side * 0.32, -0.14), 0.15, (0, 0.03))
        canvas.polygon(shade, arc((side * 0.32, -0.16), 0.17, 180, 360))  # heavy lids: he is in no hurry
        canvas.stroke(INK, (side * 0.16, -0.16), (side * 0.49, -0.16), 0.04)
    canvas.stroke(INK, (-0.46, -0.42), (-0.2, -0.4), 0.07)
    canvas.line(INK, arc((0.34, -0.28), 0.22, 235, 310), 0.07)
    canvas.oval(muzzle, (0, 0.29), 0.37, 0.3)
    canvas.oval(INK, (0, 0.14), 0.15, 0.1)
    canvas.oval(WHITE, (0.04, 0.11), 0.04, 0.022)
    canvas.line(INK, arc((0.03, 0.17), 0.26, 30, 125), 0.05)
    canvas.disc(shade, (-0.6, 0.64), 0.35)  # a paw, held up to say "stop"
    canvas.disc(fur, (-0.6, 0.63), 0.31)
    canvas.oval(muzzle, (-0.6, 0.73), 0.15, 0.12)
    for x, y in ((-0.79, 0.57), (-0.67, 0.47), (-0.53, 0.47), (-0.41, 0.57)):
        canvas.disc(muzzle, (x, y), 0.06)


def _octopus(canvas: Canvas) -> None:
    skin: Color = (196, 124, 232)
    shade = mix(skin, BLACK, 0.25)
    arms = ((0.62, 0.42, 0.26, shade), (0.26, 0.66, 0.2, shade), (0.5, 0.62, 0.24, skin))
    for side in (-1, 1):
        for x, y, radius, color in arms:
            curl = [(side * at, down) for at, down in arc((x + 0.04, y), radius, 180, -30)]
            canvas.stroke(color, (side * (x - radius) * 0.8, 0.2), curl[0], 0.22)
            for step, point in enumerate(curl):
                canvas.disc(color, point, 0.11 - 0.0022 * step)
            for point in curl[9:22:4]:
                canvas.disc(mix(color, WHITE, 0.65), point, 0.028)
    canvas.oval(skin, (0, -0.22), 0.68, 0.66)
    for x, y, radius in ((-0.36, -0.6, 0.08), (-0.17, -0.72, 0.055), (-0.5, -0.43, 0.045)):
        canvas.disc(mix(skin, WHITE, 0.45), (x, y), radius)
    for side in (-1, 1):
        for degrees in (20, 50):
            reach = (math.cos(math.radians(degrees)) * 0.25, math.sin(math.radians(degrees)) * 0.27)
            canvas.stroke(INK, (side * 0.27, -0.16), (side * (0.27 + reach[0]), -0.16 - reach[1]), 0.035)
        _eye(canvas, (side * 0.27, -0.16), 0.17, (0.02, 0.02))
        canvas.oval(_PINK, (side * 0.45, 0.1), 0.1, 0.065)
    canvas.line(INK, arc((0, 0.04), 0.17, 25, 155), 0.055)
    for side in (-1, 1):
        canvas.oval(GOLD, (0.42 + side * 0.15, -0.76 + side * 0.08), 0.17, 0.12, 28)
    canvas.disc(mix(GOLD, BLACK, 0.22), (0.42, -0.76), 0.075)


def _robot(canvas: Canvas) -> None:
    steel: Color = (184, 202, 218)
    shade, light = mix(steel, BLACK, 0.35), (110, 240, 255)
    bolt = [(0.2, -1), (-0.2, -0.66), (-0.02, -0.66), (-0.1, -0.4), (0.24, -0.78), (0.06, -0.78)]
    canvas.polygon(GOLD, bolt)
    canvas.rounded(shade, (0, -0.46), 0.22, 0.09)
    canvas.rounded(shade, (0, 0.86), 0.32, 0.12, 0.06)
    for side in (-1, 1):
        canvas.rounded((240, 84, 76), (side * 0.82, 0.18), 0.14, 0.24, 0.1)
    canvas.rounded(shade, (0, 0.21), 0.78, 0.63, 0.3)
    canvas.rounded(steel, (0, 0.16), 0.76, 0.61, 0.3)
    canvas.rounded(INK, (0, 0.13), 0.61, 0.43, 0.22)
    canvas.rounded(light, (-0.27, 0.01), 0.1, 0.16)
    canvas.disc(WHITE, (-0.24, -0.07), 0.04)
    canvas.line(light, arc((0.27, 0.09), 0.13, 195, 345), 0.08)  # a wink
    canvas.line(light, arc((0, 0.14), 0.26, 40, 140), 0.07)
    for x, color in ((-0.16, (240, 84, 76)), (0, GOLD), (0.16, (80, 200, 130))):
        canvas.disc(color, (x, 0.665), 0.048)


_FACES: dict[str, Callable[[Canvas], None]] = {
    "pip": _rabbit,
    "bruno": _bear,
    "octavia": _octopus,
    "volt": _robot,
}


def rival_face(rival_id: str, size: int) -> ArtSteps:
    canvas = Canvas(size, INK)
    _FACES[rival_id](canvas)
    yield
    return canvas.finish()
