"""Draws ahead of time the art that every visit needs: the cards, the pages' buttons, and a table of Speed."""

from collections.abc import Iterator

from cabinet.panel import PANEL_KEYS, Button
from cabinet.rules.presets import PRESETS
from cabinet.scenes.frame import Frame
from cabinet.view.card_pictures import CardPictures
from cabinet.view.pages.page import PagePainter
from cabinet.view.render.pen import Pen
from cabinet.view.stage import Stage
from cabinet.view.table import piles, seat
from cabinet.view.table.layouts import lay_out

_SEATS = 2


def preload_common_art(pen: Pen, stage: Stage, card_pictures: CardPictures, frame: Frame) -> Iterator[None]:
    """Each step takes a small part of a frame. The art is kept from then on."""
    pen = pen.aside(stage.box, [])
    for _ in _paint_buttons_and_table(pen, stage, card_pictures, frame):
        while pen.sprites:
            pen.sprites.pop().picture.is_kept = True
        yield
    yield from card_pictures.preload_backs()
    yield from card_pictures.preload_faces()


def _paint_buttons_and_table(
    pen: Pen, stage: Stage, card_pictures: CardPictures, frame: Frame
) -> Iterator[None]:
    for number in range(_SEATS):
        labels = {Button(number, key): "" for key in PANEL_KEYS}
        PagePainter(pen, stage, card_pictures, frame._replace(labels=labels, challengers={})).begin("")
        yield
    layout = lay_out(stage, PRESETS[0].rules, _SEATS)
    piles.paint_targets(pen, layout, layout.spots)
    yield
    for number, area in enumerate(layout.areas.by_seat):
        seat.paint_mat(pen, area, number, lead=0, nearly_out=False)
        seat.paint_keys(pen, area, number, frame.marks, stage.facing, lit=(), dead=())
        yield
