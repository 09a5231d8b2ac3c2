"""The title, and the invitation to play that every other scene of attract mode carries."""

import math
from dataclasses import replace

from cabinet.clock import SECOND
from cabinet.i18n import _
from cabinet.rules.cards import card_named
from cabinet.scenes.attract.pages import AttractScene, Title
from cabinet.view.art.lettering import Typeface
from cabinet.view.pages.page import PagePainter
from cabinet.view.palette import CREAM, GOLD, MIST, NIGHT, seat_color
from cabinet.view.render.pen import Pen
from cabinet.view.stage import Stage

_CARDS = [card_named(name) for name in ("8D", "9C", "TH", "JS", "QD", "KC", "AH")]
_SETTLED_SECONDS = 2.9  # the moment that reduced motion shows
_STREAKS = 14
_RIBBON = 7  # its height, in the stage's units


def paint_title(page: PagePainter, scene: Title) -> None:
    """Cards race in from the two players' sides, the name slides in, and then a wave runs through them."""
    stage = page.stage
    seconds = _SETTLED_SECONDS if stage.reduced_motion else (page.now_us - scene.started_us) / SECOND
    drift, box = _drift(scene), stage.box.fitted(134, 100)
    _streaks(page.pen.on(box), seconds)
    for place, card in enumerate(_CARDS, start=-3):
        away = (1 - _progress(seconds * 2.2 + 0.25 - (3 - abs(place)) * 0.22)) ** 3
        wave = math.sin(math.pi * _progress((seconds - 3) % 2 * 2.4 - (place + 3) * 0.3)) * (seconds > 3)
        x = place * 16.5 + drift + away * (box.w / 2 + 12) * (1 if place > 0 else -1)
        if abs(x) > box.w / 2 + 10:
            continue
        if stage.facing:
            page.card(page.pen.on(box), card, x, 0, 15 * (1 + 0.12 * wave))
        else:
            page.card(page.pen.on(box), card, x, -23 + place**2 * 0.95 - 5 * wave, 17, angle=place * 6)
    landed = _progress(seconds * 3)
    for seat in range(len(stage.reading_areas)):
        pen = page.pen.on(box.turned(2 * seat))
        logo_y, logo, tag_y, call_y = (24, 13, 37.6, 44) if stage.facing else (13, 19, 32.5, 41)
        pen.neon(_("SPEED"), drift - 30 * (1 - landed) ** 3, logo_y, logo, seat_color(seat), alpha=landed)
        tag = _("No turns. The first finger wins.")
        pen.text(tag, drift, tag_y, 2.4 if stage.facing else 3, MIST, typeface=Typeface.PLAIN, fit=126)
        pulse = 0.8 + 0.2 * math.sin(seconds * 4)
        pen.text(scene.invitation, drift, call_y, 3.4 if stage.facing else 4, CREAM, alpha=pulse, fit=126)


def _streaks(pen: Pen, seconds: float) -> None:
    """Lines of speed in the two players' colors, which run in opposite directions."""
    width = pen.box.w
    for number in range(_STREAKS):
        seat, length = number % 2, 18 + number * 7 % 22
        head = (seconds * (46 + number * 13 % 40) + number * 53) % (width + length) - width / 2
        start, end = max(head - length, -width / 2), min(head, width / 2)
        y = ((number * 5 % _STREAKS + 0.5) / _STREAKS - 0.5) * pen.box.h * 0.72 - 6
        if end > start:
            pen.block((start + end) / 2 * (1 - 2 * seat), y, end - start, 0.6, seat_color(seat), 0.3)


def _progress(share: float) -> float:
    return min(max(share, 0), 1)


def _drift(scene: AttractScene) -> float:
    """A different place each time, so that nothing burns in."""
    return 2 * math.sin(scene.started_us)


def stage_above_invitation(stage: Stage) -> Stage:
    """The stage, less a ribbon along each reader's edge."""
    box, ribbons = stage.box, len(stage.reading_areas)
    rest = box.part(0, 0 if stage.facing else -_RIBBON / 2, box.w, box.h - ribbons * _RIBBON)
    return replace(stage, box=rest.fitted(130, 100) if rest.w >= rest.h else rest.fitted(100, 130))


def paint_invitation(pen: Pen, stage: Stage, scene: AttractScene) -> None:
    for area in stage.reading_areas:
        pen = pen.on(area.part(1.5 * _drift(scene), (area.h - _RIBBON) / 2, min(area.w - 18, 84), _RIBBON))
        pen.plate(0, 0, pen.box.w, 5.6, GOLD, 1, radius=2.8)
        pen.text(scene.invitation, 0, 0, 2.8, NIGHT, fit=pen.box.w - 6)
