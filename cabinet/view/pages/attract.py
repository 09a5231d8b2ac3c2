"""The title, the boards, the ratings and rivalries, and notices for the owner."""

import math

from cabinet.clock import SECOND
from cabinet.i18n import _
from cabinet.rules.cards import card_named
from cabinet.scenes.attract.pages import Notices, Ratings, Records, Rivalries, Title
from cabinet.scenes.names import cpu_name, place_name
from cabinet.storage.records.leaderboards import PLACES
from cabinet.storage.records.players import Player
from cabinet.storage.records.ratings import CPU_RATINGS
from cabinet.view.art.lettering import Face
from cabinet.view.art.player_emblems import paint_emblem
from cabinet.view.pages.page import PagePainter, tile
from cabinet.view.palette import BAD, CREAM, GOLD, MIST, NIGHT, seat_color
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen

_TITLE_CARDS = [card_named(name) for name in ("8D", "9C", "TH", "JS", "QD", "KC", "AH")]


def paint_title(page: PagePainter, scene: Title) -> None:
    stage = page.stage
    seconds = 2 if stage.reduced_motion else (page.now_us - scene.started_us) / SECOND
    drift = 2 * math.sin(scene.started_us)  # a different place each time, so that it does not burn in
    box = stage.box.fitted(120, 100)
    for place, card in enumerate(_TITLE_CARDS, start=-3):
        opened = 1 - (1 - min(max(seconds * 2 - abs(place) * 0.15, 0), 1)) ** 3
        if place and not opened:
            continue  # still under the middle card
        bob = 0 if stage.reduced_motion else 0.7 * math.sin(seconds * 2.4 - place * 0.7)
        if stage.facing:
            page.card(page.pen.on(box), card, place * 16.4 * opened + drift, bob, 15)
        else:
            y = -23 + (place * opened) ** 2 * 0.95 + bob
            page.card(page.pen.on(box), card, place * 16.6 * opened + drift, y, 17, angle=place * 6 * opened)
    for seat, area in enumerate(stage.reading_areas):
        pen = page.pen.on(box.turned(2 * seat) if stage.facing else box)
        logo_y, logo, tag_y, call_y = (24, 13, 37.6, 44) if stage.facing else (13, 19, 32.5, 41)
        pen.neon(_("SPEED"), drift, logo_y, logo, seat_color(seat))
        pen.text(
            _("No turns. The first finger wins."),
            drift,
            tag_y,
            2.4 if stage.facing else 3,
            MIST,
            face=Face.PLAIN,
        )
        pulse = 1 if stage.reduced_motion else 0.8 + 0.2 * math.sin(seconds * 4)
        pen.text(
            _invitation(scene), drift, call_y, 3.4 if stage.facing else 4, CREAM, alpha=pulse, fit=area.w
        )


def _invitation(scene: Title) -> str:
    if not scene.credits:
        return scene.invitation
    return "  ·  ".join((scene.invitation, _("Credits {count}").format(count=scene.credits)))


def paint_records(page: PagePainter, scene: Records) -> None:
    board = scene.board
    for body in page.begin(board.heading, board.detail, vacant=scene.invitation):
        for place, box in enumerate(body.box.tiles(PLACES, 25, 22, most_zoom=1.4)):
            score = scene.scores[place] if place < len(scene.scores) else None
            pen = _place_tile(
                body, box, place, scene.players[place] if score else None, score.initials if score else ""
            )
            if score:
                pen.text(board.format(score.value), 0, 6.4, 3.6, GOLD, face=Face.TIMER, fit=21)


def paint_ratings(page: PagePainter, scene: Ratings) -> None:
    marks = "  ·  ".join(f"{cpu_name(level)} {rating.points}" for level, rating in CPU_RATINGS.items())
    for body in page.begin(_("Ratings"), marks, vacant=scene.invitation):
        for place, box in enumerate(body.box.tiles(PLACES, 25, 22, most_zoom=1.4)):
            player = scene.players[place] if place < len(scene.players) else None
            pen = _place_tile(body, box, place, player)
            if player:
                points, uncertainty = str(player.rating.points), f"±{player.rating.uncertainty}"
                pen.text(points, 1, 6.4, 3.6, GOLD, face=Face.TIMER, align="right", fit=11)
                pen.text(uncertainty, 2, 7.2, 1.9, MIST, align="left", fit=8.5)


def _place_tile(body: Pen, box: Box, place: int, player: Player | None, initials: str = "") -> Pen:
    """Draw a place on a board, counted from 0, and who holds it. The foot of the tile is left free."""
    pen = tile(body, box, GOLD if place == 0 else None)
    pen.text(place_name(place + 1), 3 if player else 0, -7, 2.2, GOLD if place == 0 else MIST)
    if player:
        paint_emblem(pen, player.emblem, -3.8, -6.9, 5)
        pen.text(player.name, 0, -0.2, 4, CREAM, fit=21)
    else:
        pen.text(initials or "···", 0, -0.6, 5, CREAM if initials else MIST, fit=21)
    return pen


def paint_rivalries(page: PagePainter, scene: Rivalries) -> None:
    for body in page.begin(_("Rivalries"), _("Matches won against each other"), vacant=scene.invitation):
        boxes = body.box.tiles(len(scene.rivalries), 46, 22, most_zoom=1.4)
        for box, (leader, trailer, score) in zip(boxes, scene.rivalries, strict=True):
            pen = tile(body, box)
            for side, player in ((-1, leader), (1, trailer)):
                paint_emblem(pen, player.emblem, side * 15, -3, 10)
                pen.text(
                    player.name, side * 20.5, 6.2, 2.8, CREAM, align="left" if side < 0 else "right", fit=19
                )
            pen.text(f"{score.wins} – {score.losses}", 0, -3, 5.4, GOLD, face=Face.TIMER, fit=17)


def paint_notices(page: PagePainter, scene: Notices) -> None:
    shown = "\n".join(scene.notices[:4])
    for body in page.begin(_("Please note"), color=BAD, vacant=scene.invitation):
        pen = tile(body, body.box)
        pen.on(body.box.inset(3, 2)).paragraph(shown, 3.2)


def paint_input_error(pen: Pen, area: Box, error: str, now_us: int) -> None:
    """Say why the buttons do nothing, on top of whichever scene is showing."""
    drift = 1.5 * math.sin(now_us // (10 * SECOND))
    pen = pen.on(area.part(drift, drift, min(area.w - 8, 130), min(area.h - 6, 56)))
    w, h = pen.box.w, pen.box.h
    pen.panel(BAD, NIGHT, 1, radius=3, line=0.4)
    pen.text(_("The buttons cannot be read"), 0, 7 - h / 2, 4, BAD, fit=w - 8)
    pen.on(pen.box.part(0, 5, w - 10, h - 16)).paragraph(error, 3)
