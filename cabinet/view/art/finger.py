"""A hand that points up, for showing which button is pressed."""

import pygame

from cabinet.view.art.canvas import Canvas
from cabinet.view.palette import NIGHT, WHITE

# Lines with round ends, and their widths: the pointing finger, three curled ones, the thumb and the palm.
_PARTS = (
    ((-0.22, -0.76), (-0.22, 0.2), 0.28),
    ((0.06, -0.16), (0.06, 0.3), 0.27),
    ((0.32, -0.08), (0.32, 0.3), 0.26),
    ((0.56, 0.04), (0.52, 0.4), 0.23),
    ((-0.62, 0.14), (-0.26, 0.56), 0.26),
    ((0.0, 0.48), (0.26, 0.48), 0.76),
)


def finger(size: int) -> pygame.Surface:
    canvas = Canvas(size, NIGHT)
    for color, border in ((NIGHT, 0.12), (WHITE, 0)):
        for start, end, width in _PARTS:
            canvas.stroke(color, start, end, width + border)
    for x, y in ((-0.08, -0.16), (0.19, -0.1), (0.45, 0.0)):
        canvas.stroke(NIGHT, (x, y), (x, y + 0.24), 0.04)
    return canvas.finish()
