"""What a first game draws on the table in place of words."""

import math
from collections.abc import Iterable
from dataclasses import replace

from cabinet.rules.cards import Place
from cabinet.rules.center import CENTERS
from cabinet.scenes.table.callouts import Banner
from cabinet.view.card_pictures import CardPictures
from cabinet.view.palette import GOLD, GOOD, MIST, NIGHT, seat_color
from cabinet.view.picture_rows import paint_picture_row
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.small_pictures import paint_icon
from cabinet.view.stage import Stage
from cabinet.view.table.layouts import Layout
from cabinet.view.table.overlays import banner_bands, pop_scale
from cabinet.view.table.seat_areas import SeatArea

_Point = tuple[float, float]  # in screen pixels


def paint_callout(pen: Pen, card_pictures: CardPictures, box: Box, picture: str, seat: int) -> None:
    """A box that is one line of text high is too low for a picture, which stands on its lower edge."""
    tall = box.h > box.w / 4
    box = box.fitted(40, 16) if tall else box.fitted(46, 5)
    h = 16 if tall else 9.5
    pen = pen.on(box.part(0, 0 if tall else (box.h - h) / 2, h * (0.7 * len(picture.split()) + 0.35), h))
    pen.panel(MIST, NIGHT, 0.85, radius=2.4, line=0.25)
    paint_picture_row(pen, card_pictures, picture, 0, h * 0.62, seat)


def paint_player(pen: Pen, area: SeatArea, seat: int) -> None:
    """A face in the seat's color, where the clock would be. The winner's comes back on the banner."""
    paint_icon(pen.on(area.timer.fitted(10, 10)), "smile", 0, 0, 9, seat_color(seat))


def paint_go(pen: Pen, signs: Iterable[Box], scale: float) -> None:
    for sign in signs:
        pen = pen.on(sign.fitted(16, 22))
        pen.plate(0, 0, 16, 22, NIGHT, 1)
        paint_icon(pen, "cheer", 0, 0, 14.5, GOOD, scale)


def paint_trail_on_mat(pen: Pen, layout: Layout, card: Place, pile: int) -> None:
    """The first dots of a trail, from its card to the mat's edge. They lie under names and buttons."""
    pen, color = pen.on(Box(0, 0, 0, 0)), pen.pile_caps[pile].color
    size = _dot_size(layout, pile)
    for dot in _dots(_edge_of_mat(layout, card), layout.spots[card].point(0, 0), size)[1:]:
        pen.mark("circle", *dot, size, color, 0.6)


def paint_trail(pen: Pen, layout: Layout, card: Place, pile: int) -> None:
    """Dots in a pile's color, which end at that pile in its shape. They keep off the mats."""
    start, end = layout.spots[card], layout.spots[CENTERS[pile]]
    size, end = _dot_size(layout, pile), end.turned(start.turns - end.turns)
    first = _edge_of_mat(layout, card)
    ends = (end.point(0, side * end.h * 0.53) for side in (-1, 1))
    last = min(ends, key=lambda point: math.dist(first, point))
    pen, color = pen.on(Box(0, 0, 0, 0)), pen.pile_caps[pile].color
    for tint, grown in ((NIGHT, 1.4), (color, 1)):
        for dot in _dots(first, last, size):
            pen.mark("circle", *dot, size * grown, tint)
    pen.on(replace(end, center_x_px=last[0], center_y_px=last[1])).pile_mark(pile, 0, 0, end.w * 0.27)


def _dot_size(layout: Layout, pile: int) -> float:
    spot = layout.spots[CENTERS[pile]]
    return spot.w * spot.px * 0.1


def _edge_of_mat(layout: Layout, card: Place) -> _Point:
    """Just off the mat, straight out from a card toward the center piles."""
    spot, mat = layout.spots[card], layout.areas.by_seat[card.seat or 0].mat
    (x, y), (below_x, below_y) = spot.point(0, 0), spot.point(0, 1)

    def below(box: Box) -> float:
        return ((box.center_x_px - x) * (below_x - x) + (box.center_y_px - y) * (below_y - y)) / spot.px**2

    reach = mat.h * mat.px / spot.px / 2 + spot.w * 0.05
    return spot.point(0, below(mat) + math.copysign(reach, below(layout.areas.middle)))


def _dots(start: _Point, end: _Point, size: float) -> list[_Point]:
    """Evenly spaced, from `start` up to but not including `end`."""
    count = max(round(math.dist(start, end) / size / 1.6), 1)
    across, down = (end[0] - start[0]) / count, (end[1] - start[1]) / count
    return [(start[0] + across * dot, start[1] + down * dot) for dot in range(count)]


def paint_banner(pen: Pen, stage: Stage, banner: Banner, age_us: int) -> None:
    """The winner's face between two cups, or for a draw, two smiles."""
    pens, _color = banner_bands(pen, stage, banner, age_us)
    scale = pop_scale(age_us, reduced_motion=stage.reduced_motion)
    for pen in pens:
        for x in (-30, 30):
            paint_icon(pen, "smile" if banner.seat is None else "cup", x, 1, 21, GOLD, scale)
        if banner.seat is None:
            pen.mark("equals", 0, 1, 16, GOOD)
        else:
            paint_icon(pen, "cheer", 0, 1, 30, seat_color(banner.seat), scale)
