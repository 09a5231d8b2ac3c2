"""What is drawn over the table for a moment: the countdown, a race's margin, and the end of a round."""

import math
from collections.abc import Iterable

from cabinet.clock import MS
from cabinet.i18n import _, ngettext
from cabinet.panel import Color
from cabinet.rules.match import Match
from cabinet.scenes.table.callouts import Banner, margin_text
from cabinet.view.art.lettering import Typeface
from cabinet.view.celebration import Triumph, celebrate, paint_burst, paint_rays
from cabinet.view.palette import CREAM, GOLD, GOOD, MIST, NIGHT, seat_color
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.small_pictures import paint_icon
from cabinet.view.stage import Stage

_POP_US = 160 * MS
_FRAME = 0.7


def pop_scale(age_us: int, *, reduced_motion: bool) -> float:
    """A scale that springs up from small, and settles at 1."""
    if reduced_motion or age_us >= _POP_US:
        return 1
    share = max(age_us, 0) / _POP_US
    return 0.6 + 0.4 * share + 0.22 * math.sin(math.pi * share)


def paint_countdown(pen: Pen, signs: Iterable[Box], number: int, scale: float) -> None:
    """Show a number of the countdown, or for 0, "Go!"."""
    text, size, color = (str(number), 14, GOLD) if number else (_("GO!"), 17, GOOD)
    for sign in signs:
        pen = _blank_sign(pen, sign)
        pen.on(pen.box.part(0, 0, 16, 22)).narrow_neon(text, size, color, scale=scale)


def paint_margin(pen: Pen, signs: Iterable[Box], winner: int, margin_us: int) -> None:
    # Translators: a small sign of exactly three lines, for the margin of a race.
    text = _("BY\n{number}\nms").format(number=margin_text(margin_us))
    for sign in signs:
        _paint_sign(pen, sign, text, seat_color(winner))


def paint_pile_sizes(pen: Pen, signs: Iterable[Box], sizes: Iterable[int]) -> None:
    """Beside each center pile, how many cards slapping it would cost."""
    for sign, size, cap in zip(signs, sizes, pen.pile_caps, strict=True):
        # Translators: a small sign of exactly three lines, beside a pile that may be slapped.
        text = ngettext("TAKE\n{count}\ncard", "TAKE\n{count}\ncards", size)
        _paint_sign(pen, sign, text.format(count=size), cap.color)


def _paint_sign(pen: Pen, sign: Box, text: str, color: Color) -> None:
    """`text` has three lines, and the middle one is drawn large."""
    above, number, below = text.split("\n")
    pen = _blank_sign(pen, sign)
    pen.plate(0, 0, 16, 22, color, 1, line=0.35)
    pen.text(above, 0, -7.4, 2.2, color, fit=14)
    pen.text(number, 0, 0, 8, CREAM, typeface=Typeface.TIMER, fit=13.5)
    pen.text(below, 0, 7, 2.8, color, fit=14)


def _blank_sign(pen: Pen, sign: Box) -> Pen:
    pen = pen.on(sign.fitted(16, 22))
    pen.plate(0, 0, 16, 22, NIGHT, 1)
    return pen


def paint_match_point(pen: Pen, match: Match | None) -> None:
    """A gold frame round the table, for a round that can end the match."""
    if match and match.at_match_point:
        w, h = pen.box.w, pen.box.h
        for side in (-1, 1):
            pen.block(0, side * (h - _FRAME) / 2, w, _FRAME, GOLD)
            pen.block(side * (w - _FRAME) / 2, 0, _FRAME, h, GOLD)


def banner_bands(pen: Pen, stage: Stage, banner: Banner, age_us: int) -> tuple[list[Pen], Color]:
    """Draw the band behind a banner in each reading area. Gives a pen for each, and the banner's color."""
    color = seat_color(banner.seat) if banner.celebrated and banner.seat is not None else MIST
    if banner.celebrated and banner.wins_match:
        paint_rays(pen, stage, Triumph.MATCH, color)
        del pen.sprites[:-1]  # the rays hide the table, so it need not be drawn
        celebrate(pen, stage, Triumph.MATCH, color, age_us, ())
        return [pen.on(area.fitted(130, 48)) for area in stage.reading_areas], color
    pens = [pen.on(area.fitted(110, 48)) for area in stage.reading_areas]
    for pen in pens:
        pen.block(0, 1, pen.box.w, 37, NIGHT, 1)
        for y in (-17.5, 19.5):
            pen.block(0, y, pen.box.w, 0.45, color)
        if banner.celebrated and not stage.reduced_motion:
            paint_burst(pen.on(pen.box.part(0, -4, pen.box.w, 27)), color, age_us)
    return pens, color


def paint_banner(pen: Pen, stage: Stage, banner: Banner, age_us: int) -> None:
    pens, color = banner_bands(pen, stage, banner, age_us)
    scale = pop_scale(age_us, reduced_motion=stage.reduced_motion or not banner.celebrated)
    for pen in pens:
        if banner.celebrated and banner.wins_match:
            for side in (-1, 1):
                paint_icon(pen, "cup", side * 53, -3.5, 20, GOLD, scale)
            pen.on(pen.box.part(0, 13.5, 110, 10)).panel(color, NIGHT, 1, radius=3, line=0.4)
            pen = pen.on(pen.box.part(0, 0, 94, 48))
        pen.neon(banner.title, 0, -3.5, 16 if banner.celebrated else 12, color, scale=scale)
        pen.text(banner.detail, 0, 13.5, 4.2, CREAM, fit=104)
