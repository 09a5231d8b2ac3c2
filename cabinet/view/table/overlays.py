"""What is drawn over the table for a moment: the countdown, a race's margin, and the end of a round."""

import math
import random
from collections.abc import Iterable

from cabinet.clock import MS, SECOND
from cabinet.i18n import _, ngettext
from cabinet.panel import PILE_CAPS, Color
from cabinet.scenes.table.callouts import Banner, margin_text
from cabinet.view.art.lettering import Face
from cabinet.view.palette import CREAM, GOLD, GOOD, NIGHT, WHITE, seat_color
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.stage import Stage

_POP_US = 160 * MS
_CONFETTI_US = 2600 * MS
_CONFETTI_PIECES = [
    (r.uniform(-1, 1), r.uniform(-0.6, 1.1), r.uniform(0, math.tau)) for r in [random.Random(7)] * 56
]


def pop_scale(age_us: int, *, reduced_motion: bool) -> float:
    """A scale that springs up from small, and settles at 1."""
    if reduced_motion or age_us >= _POP_US:
        return 1
    share = max(age_us, 0) / _POP_US
    return 0.6 + 0.4 * share + 0.22 * math.sin(math.pi * share)


def paint_countdown(pen: Pen, signs: Iterable[Box], number: int, scale: float) -> None:
    """Show a number of the countdown, or for 0, "Go!"."""
    text, color = (str(number), GOLD) if number else (_("GO!"), GOOD)
    for sign in signs:
        _blank_sign(pen, sign).neon(text, 0, 0, 12, color, scale=scale * 1.15)


def paint_margin(pen: Pen, signs: Iterable[Box], winner: int, margin_us: int) -> None:
    for sign in signs:
        _paint_sign(
            pen, sign, _("BY\n{number}\nms").format(number=margin_text(margin_us)), seat_color(winner)
        )


def paint_pile_sizes(pen: Pen, signs: Iterable[Box], sizes: Iterable[int]) -> None:
    """Beside each center pile, how many cards slapping it would cost."""
    for sign, size, cap in zip(signs, sizes, PILE_CAPS, strict=True):
        text = ngettext("TAKE\n{count}\ncard", "TAKE\n{count}\ncards", size)
        _paint_sign(pen, sign, text.format(count=size), cap.color)


def _paint_sign(pen: Pen, sign: Box, text: str, color: Color) -> None:
    """`text` has three lines, and the middle one is drawn large."""
    above, number, below = text.split("\n")
    pen = _blank_sign(pen, sign)
    pen.plate(0, 0, 16, 22, color, 1, line=0.35)
    pen.text(above, 0, -7.4, 2.2, color)
    pen.text(number, 0, 0, 8, CREAM, face=Face.TIMER, fit=13.5)
    pen.text(below, 0, 7, 2.8, color)


def _blank_sign(pen: Pen, sign: Box) -> Pen:
    pen = pen.on(sign.fitted(16, 22))
    pen.plate(0, 0, 16, 22, NIGHT, 1)
    return pen


def paint_banner(pen: Pen, stage: Stage, banner: Banner, now_us: int) -> None:
    age_us = now_us - banner.from_us
    if age_us < 0:
        return
    color = GOLD if banner.seat is None else seat_color(banner.seat)
    for area in stage.reading_areas:
        pen = pen.on(area.fitted(110, 48))
        pen.block(0, 1, pen.box.w, 37, NIGHT, 0.95)
        for y in (-17.5, 19.5):
            pen.block(0, y, pen.box.w, 0.45, color)
        if banner.seat is not None and not stage.reduced_motion:
            paint_confetti(pen, banner.seat, age_us)
        pen.neon(
            banner.title, 0, -3.5, 16, color, scale=pop_scale(age_us, reduced_motion=stage.reduced_motion)
        )
        pen.text(banner.detail, 0, 13, 4.2, CREAM, fit=104)


def paint_confetti(pen: Pen, seat: int, age_us: int) -> None:
    if age_us >= _CONFETTI_US:
        return
    t, box = age_us / SECOND, pen.box
    for number, (aim, force, spin) in enumerate(_CONFETTI_PIECES):
        x = aim * box.w * 0.46 * (1 - math.exp(-3 * t)) + math.sin(spin + 4 * t)
        y = -box.h * 0.42 * force * (1 - math.exp(-5 * t)) + box.h * 0.13 * t * t
        if abs(y) < box.h / 2 - 2:
            color = (seat_color(seat), GOLD, WHITE)[number % 3]
            pen.block(x, y, 1.3, 0.3 + 1.2 * abs(math.sin(spin + 7 * t)), color)
