"""Attract mode's pages about what there is to play: the games, and the ladder's rivals."""

import math

from cabinet.clock import MS, SECOND
from cabinet.cpu.rivals import RIVALS
from cabinet.i18n import _
from cabinet.scenes.attract.pages import MeetTheRivals, WaysToPlay
from cabinet.scenes.names import game_name
from cabinet.view.pages.page import PagePainter, tile
from cabinet.view.palette import CREAM, GOLD, MIST
from cabinet.view.picture_rows import paint_picture_row
from cabinet.view.render.pen import Pen
from cabinet.view.small_pictures import paint_party_picture, paint_rival_face

_TURN_US = 1700 * MS


def _ways_to_play(scene: WaysToPlay) -> list[tuple[str, str, str]]:
    """Each tile's picture, title and detail. The party's picture is not made of cards."""
    ways = []
    if len(scene.games) == 3:
        ways.append(("6H 7C 8D", _("Three games"), _("Speed, California and Spit")))
    elif len(scene.games) == 2:
        first, second = map(game_name, scene.games)
        ways.append(
            ("6H 7C 8D", _("Two games"), _("{first} and {second}").format(first=first, second=second))
        )
    if scene.has_first_game:
        ways.append(("1 2 3", _("A first game"), _("For small children, with no reading")))
    return [
        *ways,
        ("#0 > #1", _("An even game"), _("The quicker player gets more cards")),
        ("", _("Party nights"), _("A knock-out, or winner stays on")),
    ]


def paint_ways_to_play(page: PagePainter, scene: WaysToPlay) -> None:
    ways = _ways_to_play(scene)
    for body in page.begin(_("Ways to play"), buttons=False):
        for pen, (picture, title, detail) in zip(
            _tiles(page, body, scene.started_us, len(ways)), ways, strict=True
        ):
            if picture:
                paint_picture_row(pen, page.card_pictures, picture, -8, 8.6)
            else:
                paint_party_picture(pen.on(pen.box.part(0, -8, 28, 18).fitted(19, 12)), "bracket", 0)
            _words(pen, title, detail)


def paint_rivals(page: PagePainter, scene: MeetTheRivals) -> None:
    for body in page.begin(_("Can you beat all four?"), buttons=False):
        for pen, rival in zip(_tiles(page, body, scene.started_us, len(RIVALS)), RIVALS, strict=True):
            paint_rival_face(pen, rival.id, 0, -8, 18)
            _words(pen, rival.name, rival.description)


def _tiles(page: PagePainter, body: Pen, started_us: int, count: int) -> list[Pen]:
    """Each tile in turn is outlined, and hops."""
    turn, age_us = divmod(page.now_us - started_us, _TURN_US)
    hop = 0 if page.stage.reduced_motion else 1.6 * math.sin(math.pi * min(age_us / (0.4 * SECOND), 1))
    return [
        tile(body, box.part(0, -hop, box.w, box.h), GOLD) if number == turn else tile(body, box)
        for number, box in enumerate(body.box.inset(0, 1.5).tiles(count, 34, 38, most_zoom=1.5))
    ]


def _words(pen: Pen, title: str, detail: str) -> None:
    pen.text(title, 0, 5, 3.2, CREAM, fit=30)
    pen.on(pen.box.part(0, 12.6, 30, 8.4)).paragraph(detail, 2.1, MIST)
