"""Paints, unseen, all that a table could call for, so that no art is made in the middle of play."""

import math
from itertools import chain

from cabinet.clock import MS
from cabinet.panel import PANEL_KEYS
from cabinet.rules.cards import Zone
from cabinet.scenes.table.presenter import TablePresenter
from cabinet.view.card_pictures import CardPictures
from cabinet.view.palette import WHITE
from cabinet.view.render.pen import Pen
from cabinet.view.stage import Stage
from cabinet.view.table import overlays, piles, seat
from cabinet.view.table.layouts import Layout

_FACE_UP = (Zone.HAND, Zone.STOCK, Zone.CENTER, Zone.ROW)
_EVERY_DIGIT = (10, 23, 45, 67, 89)


def preload(
    pen: Pen, stage: Stage, layout: Layout, card_pictures: CardPictures, presenter: TablePresenter
) -> None:
    strips = layout.areas.strips
    narrowest_px = min(spot.w * spot.px for place, spot in layout.spots.items() if place.zone in _FACE_UP)
    for _ in chain(card_pictures.drawing(), card_pictures.drawing(narrowest_px)):
        pass
    for owner in (None, *range(len(strips))):
        card_pictures.picture(None, 0, owner)
        card_pictures.picture(None, math.inf, owner)

    for number, strip in enumerate(strips):
        for lit in ((), PANEL_KEYS):
            seat.paint_keys(pen, strip, number, stage.facing, lit, PANEL_KEYS)
        for box in strip.keys.values():
            pen.on(box).pointer(0, still=True)
        for digits in _EVERY_DIGIT:
            seat.paint_count(pen, strip, number, digits, digits)
            seat.paint_timer(pen, strip, number, digits, 0)
            seat.paint_timer(pen, strip, number, 0, digits * 60)

    piles.paint_places(pen, layout, layout.spots)
    piles.paint_marks(pen, layout, 0, [place for place in layout.spots if place.zone is not Zone.SIDE], ())
    piles.paint_counts(
        pen, layout, [(p, n) for p in layout.spots if p.zone is Zone.SIDE for n in _EVERY_DIGIT]
    )
    for place in layout.targets:
        piles.paint_glow(pen, layout.spots[place], WHITE, 1)

    for words in ("1", "2", "3", overlays.GO):
        overlays.paint_signs(pen, layout.signs, words, 1)
    for margin_us in (1200, *(digits * MS for digits in _EVERY_DIGIT)):
        overlays.paint_margin(pen, layout.signs, 0, margin_us)
    overlays.paint_pile_sizes(pen, layout.signs, (0, 0))
    shared = None if presenter.speaks_to_seats else layout.areas.headline
    for box in [shared] if shared else [strip.line for strip in strips]:
        for line in presenter.vocabulary():
            seat.paint_line(pen, box, line)
