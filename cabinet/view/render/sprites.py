"""The display list: each frame is a list of sprites, back to front."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from cabinet.panel import Color

Rect = tuple[int, int, int, int]
Size = tuple[int, int]


@dataclass(slots=True, weakref_slot=True, eq=False)
class Picture:
    """A piece of art, drawn once and kept as a texture."""

    width: int
    height: int
    texture: Any  # an SDL texture or a surface, depending on the renderer; None for SOLID
    is_opaque: bool = False  # for the software renderer: it has no alpha channel
    last_used: int = 0  # for the art cache: the number of the scene that last asked for it
    is_kept: bool = False  # the art cache keeps it however long ago that was
    words: str = ""  # what it says, if it is text


SOLID = Picture(1, 1, None, is_opaque=True)  # stands for a plain rectangle in the sprite's tint


class Sprite(NamedTuple):
    """One picture, at one place on the screen."""

    picture: Picture
    rect: Rect  # in screen pixels, before it is turned about its center
    angle: float  # degrees clockwise
    alpha: int
    tint: Color
    fleeting: bool = False  # it moves so fast that it may be scaled and turned without smoothing

    def bounds(self) -> Rect:
        """The upright rectangle that holds the sprite once it is turned."""
        x, y, w, h = self.rect
        if self.angle % 180 == 0:
            return self.rect
        cos, sin = abs(math.cos(math.radians(self.angle))), abs(math.sin(math.radians(self.angle)))
        across, down = round(w * cos + h * sin), round(w * sin + h * cos)
        return x + (w - across) // 2, y + (h - down) // 2, across, down
