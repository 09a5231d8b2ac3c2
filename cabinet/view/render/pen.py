"""The drawing commands that painters use."""

import math
import re
from collections.abc import Iterable
from typing import Literal

from cabinet.clock import SECOND
from cabinet.panel import Button, Cap, Color, Key, PileCaps, cap_for
from cabinet.view.art import backdrop, shapes
from cabinet.view.art.lettering import Typeface, lettering, width_of
from cabinet.view.palette import CREAM, NIGHT, WHITE
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.box import Box
from cabinet.view.render.clickable import Clickable
from cabinet.view.render.sprites import SOLID, Picture, Sprite

Align = Literal["left", "center", "right"]
_SHIFTS = {"left": 0.0, "center": 0.5, "right": 1.0}
# Each digit is a separate picture, so that a number that changes during play never needs new art.
_RUNS = re.compile(r"\d|\D+")


class Pen:
    """Adds sprites to a display list. Positions and sizes are in its box's units, and x, y is a center."""

    __slots__ = ("art_cache", "box", "clickables", "pile_caps", "sprites")

    def __init__(
        self,
        art_cache: ArtCache,
        pile_caps: PileCaps,
        box: Box,
        sprites: list[Sprite],
        clickables: list[Clickable] | None = None,
    ) -> None:
        self.art_cache = art_cache
        self.pile_caps = pile_caps
        self.box = box
        self.sprites = sprites
        self.clickables = [] if clickables is None else clickables

    def on(self, box: Box) -> "Pen":
        """A pen for another box, on the same display list."""
        return Pen(self.art_cache, self.pile_caps, box, self.sprites, self.clickables)

    def aside(self, box: Box, sprites: list[Sprite]) -> "Pen":
        """A pen for a display list of its own, which can be kept for later frames."""
        return Pen(self.art_cache, self.pile_caps, box, sprites)

    def cap(self, seat: int, key: Key, *, facing: bool) -> Cap:
        return cap_for(seat, key, self.pile_caps, facing=facing)

    def clickable(self, *presses: Button, key: str = "", together: bool = False) -> None:
        """Make a click in this box tap these buttons in turn, or press one of the window's own keys.

        With `together`, it holds them all at once.
        """
        seat = presses[0].seat if presses else None
        self.clickables.append(Clickable(self.box, presses, key, together, seat=seat))

    def pixels(self, units: float) -> int:
        """A length in whole pixels, and at least one."""
        return max(round(units * self.box.px), 1)

    def put(
        self,
        picture: Picture,
        x: float,
        y: float,
        *,
        scale: float = 1,
        angle: float = 0,
        alpha: float = 1,
        tint: Color = WHITE,
        fleeting: bool = False,
    ) -> None:
        """Draw a picture."""
        x, y = self.box.point(x, y)
        w, h = round(picture.width * scale), round(picture.height * scale)
        rect = (round(x - w / 2), round(y - h / 2), w, h)
        angle += 90 * self.box.turns
        self.sprites.append(Sprite(picture, rect, angle, round(255 * alpha), tint, fleeting))

    def block(self, x: float, y: float, w: float, h: float, color: Color, alpha: float = 1) -> None:
        """A plain rectangle. It needs no art, so its size may change in every frame."""
        self.sprites.append(Sprite(SOLID, self.box.pixel_rect(x, y, w, h), 0, round(255 * alpha), color))

    def stretch(self, picture: Picture) -> None:
        """Fill this box with a picture, which is not turned with it."""
        self.sprites.append(Sprite(picture, self.box.pixel_rect(0, 0, self.box.w, self.box.h), 0, 255, WHITE))

    def plate(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        color: Color = NIGHT,
        alpha: float = 0.55,
        *,
        radius: float = 2,
        line: float = 0,
    ) -> None:
        """A rounded rectangle, or its outline if `line` is a thickness."""
        upright = self.box.part(x, y, w, h).turned(-self.box.turns)  # it looks the same from every side
        sizes = (
            self.pixels(upright.w),
            self.pixels(upright.h),
            self.pixels(radius),
            self.pixels(line) if line else 0,
        )
        self.on(upright).put(self.art_cache.picture(shapes.plate, *sizes), 0, 0, alpha=alpha, tint=color)

    def panel(
        self, edge: Color, fill: Color = NIGHT, alpha: float = 0.6, *, radius: float = 2, line: float = 0.22
    ) -> None:
        """A rounded rectangle with a border, filling this box.

        It may be very large, so only its two rounded ends are pictures, and the rest is plain rectangles.
        """
        left, top, right, bottom = (round(side) for side in self.box.bounds())
        h, thick, opacity = bottom - top, self.pixels(line), round(255 * alpha)
        cap = self.art_cache.picture(shapes.panel_end, h, self.pixels(radius), thick, fill, opacity, edge)
        x, w = left + cap.width, right - left - 2 * cap.width
        self.sprites += (
            Sprite(cap, (left, top, cap.width, h), 0, 255, WHITE),
            Sprite(cap, (x + w, top, cap.width, h), 180, 255, WHITE),
            Sprite(SOLID, (x, top, w, h), 0, opacity, fill),
            Sprite(SOLID, (x, top, w, thick), 0, 255, edge),
            Sprite(SOLID, (x, bottom - thick, w, thick), 0, 255, edge),
        )

    def halo(self, x: float, y: float, size: float, color: Color, alpha: float = 1) -> None:
        """A round glow."""
        picture = self.art_cache.picture(shapes.trimmed_halo, self.pixels(size))
        self.put(picture, x, y, angle=-90 * self.box.turns, alpha=alpha, tint=color)  # it needs no turning

    def mark(
        self, shape: str, x: float, y: float, size: float, color: Color, alpha: float = 1, *, scale: float = 1
    ) -> None:
        """A small symbol: see `shapes.mark` for the shapes."""
        picture = self.art_cache.picture(shapes.mark, shape, self.pixels(size))
        self.put(picture, x, y, scale=scale, alpha=alpha, tint=color)

    def scatter(
        self,
        shape: str,
        points_px: Iterable[tuple[float, float]],
        size: float,
        color: Color,
        alpha: float = 1,
    ) -> None:
        """Like `mark`, but quicker for many. The points are on the screen, as `Box.point` gives them."""
        side, angle, opacity = self.pixels(size), 90 * self.box.turns, round(255 * alpha)
        picture = self.art_cache.picture(shapes.mark, shape, side)
        self.sprites += [
            Sprite(picture, (round(x - side / 2), round(y - side / 2), side, side), angle, opacity, color)
            for x, y in points_px
        ]

    def button(
        self,
        cap: Cap,
        x: float,
        y: float,
        size: float,
        sign: str = "",
        *,
        lit: bool = False,
        alpha: float = 1,
    ) -> None:
        """An arcade button, showing `sign` or else a pile's shape."""
        if lit:
            self.halo(x, y, size * 2.1, cap.color)
        sign = sign or ("" if cap.shape == "circle" else cap.shape)
        self.put(
            self.art_cache.picture(shapes.button, cap.color, sign, self.pixels(size), lit), x, y, alpha=alpha
        )

    def pile_mark(self, pile: int, x: float, y: float, size: float) -> None:
        """A pile's shape in its color, outlined so that it shows on a card as well as on the felt."""
        cap = self.pile_caps[pile]
        self.put(self.art_cache.picture(shapes.outlined, cap.shape, self.pixels(size), cap.color), x, y)

    def pointer(self, now_us: int, *, reduced_motion: bool) -> None:
        """A pulsing ring around this box, to point out the button to press."""
        pulse = 0.5 if reduced_motion else 0.5 + 0.5 * math.sin(now_us / SECOND * math.tau * 1.5)
        self.mark("ring", 0, 0, self.box.w * 1.45, WHITE, 1 - 0.45 * pulse, scale=0.88 + 0.2 * pulse)

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        color: Color = CREAM,
        *,
        typeface: Typeface = Typeface.BOLD,
        align: Align = "center",
        fit: float | None = None,
        alpha: float = 1,
    ) -> float:
        """One line whose capitals are `size` high, shrunk if it is wider than `fit`. Returns its width."""
        return self.phrase(
            ((words, color),), x, y, size, typeface=typeface, align=align, fit=fit, alpha=alpha
        )

    def phrase(
        self,
        parts: Iterable[tuple[str, Color]],
        x: float,
        y: float,
        size: float,
        *,
        typeface: Typeface = Typeface.BOLD,
        align: Align = "center",
        fit: float | None = None,
        alpha: float = 1,
    ) -> float:
        """Like `text`, in several colors."""
        height = self.pixels(size)
        runs = [
            (self.art_cache.picture(lettering, run, typeface, height), run, color)
            for words, color in parts
            for run in _RUNS.findall(words)
        ]
        width = sum(picture.width for picture, _, _ in runs) / self.box.px
        scale = fit / width if fit is not None and width > fit else 1
        x -= width * scale * _SHIFTS[align]
        for picture, run, color in runs:
            picture.words = run
            step = picture.width * scale / self.box.px
            self.put(picture, x + step / 2, y, scale=scale, alpha=alpha, tint=color)
            x += step
        return width * scale

    def paragraph(
        self,
        words: str,
        size: float,
        color: Color = CREAM,
        *,
        typeface: Typeface = Typeface.PLAIN,
        align: Align = "center",
    ) -> None:
        """Text wrapped to fill this box, and made smaller than `size` if it must be."""
        while len(lines := _wrap(words, typeface, self.box.w / size)) * size * 1.75 > self.box.h:
            size *= 0.92
        x = (_SHIFTS[align] - 0.5) * self.box.w
        for number, line in enumerate(lines):
            y = (number - (len(lines) - 1) / 2) * size * 1.75
            self.text(line, x, y, size, color, typeface=typeface, align=align, fit=self.box.w)

    def narrow_neon(self, words: str, size: float, color: Color, *, scale: float = 1) -> None:
        """Like `neon`, in the middle of the box. Words that are too wide are squeezed, not shrunk."""
        picture = self.art_cache.picture(
            backdrop.narrow_neon, words, max(self.pixels(size), 4), color, self.pixels(self.box.w)
        )
        picture.words = words
        self.put(picture, 0, 0, scale=scale, fleeting=scale != 1)

    def neon(
        self, words: str, x: float, y: float, size: float, color: Color, *, scale: float = 1, alpha: float = 1
    ) -> None:
        """Big glowing capitals, no wider than this box. `scale` is for the moment in which they spring up."""
        size = min(size, self.box.w / (width_of(words, Typeface.BOLD) + 0.9))
        picture = self.art_cache.picture(backdrop.neon, words, max(self.pixels(size), 4), color)
        picture.words = words
        self.put(picture, x, y, scale=scale, alpha=alpha, fleeting=scale != 1)


def _wrap(words: str, typeface: Typeface, room: float) -> list[str]:
    """Break text into lines no wider than `room`, which is measured in capital heights."""
    lines: list[str] = []
    for given in words.split("\n"):
        lines.append("")
        for word in filter(None, given.split(" ")):  # and not at a no-break space
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and width_of(longer, typeface) > room:
                lines.append(word)
            else:
                lines[-1] = longer
    return lines
