"""A party's pages: its entrants, the bracket or the queue, and the champion."""

from collections.abc import Sequence
from itertools import zip_longest

from cabinet.i18n import _, ngettext
from cabinet.panel import Color, Key
from cabinet.rules.knockout import FEWEST_ENTRANTS, MOST_ENTRANTS, Knockout, Pairing
from cabinet.rules.winner_stays import WinnerStays
from cabinet.scenes.names import game_and_length, head_to_head_text, length_name
from cabinet.scenes.party.pages import Champion, Entrants, UpNext
from cabinet.scenes.party.party import Entrant
from cabinet.view.celebration import Triumph, paint_trophies
from cabinet.view.pages.page import PagePainter, tile
from cabinet.view.palette import CREAM, GOLD, MIST, NIGHT, WHITE, seat_color
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.small_pictures import paint_emblem

_MOST_IN_THE_QUEUE_SHOWN = 8


def paint_entrants(page: PagePainter, scene: Entrants) -> None:
    """The empty places add a name when they are clicked."""
    entrants = scene.entrants
    places = min(max(len(entrants) + 1, FEWEST_ENTRANTS), MOST_ENTRANTS)
    note = f"{scene.note}  ·  {game_and_length(scene.lineup.preset, scene.lineup.length)}"
    for side, body in enumerate(page.begin(scene.heading, note)):
        for entrant, box in zip_longest(entrants, body.box.tiles(places, 28, 8, most_zoom=1.5)):
            pen = tile(body, box)
            _name_tag(pen, entrant)
            if entrant is None and (button := scene.button_for(side, Key.HAND1)):
                pen.clickable(button)


def _name_tag(pen: Pen, entrant: Entrant | None) -> None:
    if entrant:
        paint_emblem(pen, entrant.emblem, -9.8, 0, 5.2)
        pen.text(entrant.name, -6, 0, 2.4, CREAM, align="left", fit=18.4)
    else:
        pen.text("+", -9.8, 0, 3.4, GOLD)
        pen.text(_("Add name"), -6, 0, 2, MIST, align="left", fit=18.4)


def paint_up_next(page: PagePainter, scene: UpNext) -> None:
    order, entrants = scene.party.order, scene.party.entrants
    score = scene.head_to_head
    notes = [length_name(scene.party.length), head_to_head_text(*score) if score else "", scene.note]
    for body in page.begin(scene.heading, "  ·  ".join(filter(None, notes))):
        if isinstance(order, Knockout):
            _bracket(body, order, entrants, facing=page.stage.facing)
        else:
            _queue(body, order, entrants)


def _queue(body: Pen, order: WinnerStays, entrants: Sequence[Entrant]) -> None:
    playing, waiting = body.box.tiles(2, 62, 24, most_zoom=1.5)
    for seat, box in enumerate(playing.columns(1, 1)):
        entrant, pen = entrants[order.line[seat]], tile(body, box, seat_color(seat))
        paint_emblem(pen, entrant.emblem, 0, -4, 10.5)
        pen.text(entrant.name, 0, 4.4, 2.8, seat_color(seat), fit=27)
        if order.line[seat] == order.holder:
            text = ngettext("{count} win in a row", "{count} wins in a row", order.streak)
            pen.text(text.format(count=order.streak), 0, 8.6, 1.8, GOLD, fit=27)
    pen, shown = tile(body, waiting), order.queue[:_MOST_IN_THE_QUEUE_SHOWN]
    pen.text(_("The queue") if shown else _("Nobody is waiting"), -28, -8.6, 1.7, MIST, align="left", fit=22)
    if order.champion is not None:
        text = _("Best streak: {name}, {count}").format(
            name=entrants[order.champion].name, count=order.best_streak
        )
        pen.text(text, 28, -8.6, 1.7, GOLD, align="right", fit=32)
    for place, waiter in enumerate(shown):
        x, y = -26 + place // 4 * 29, -4.4 + place % 4 * 4.3
        pen.text(str(place + 1), x, y, 1.7, MIST)
        paint_emblem(pen, entrants[waiter].emblem, x + 3.8, y, 3.8)
        more = len(order.queue) - len(shown) if waiter == shown[-1] else 0
        pen.text(
            entrants[waiter].name + f"  +{more}" * bool(more), x + 6.8, y, 2, CREAM, align="left", fit=19
        )


def _bracket(body: Pen, knockout: Knockout, entrants: Sequence[Entrant], *, facing: bool) -> None:
    """Its halves run in from the left and the right, to the final in the middle."""
    stages = knockout.stages
    columns, rows = 2 * len(stages) - 1, max(len(stages[0]) // 2, 1)
    area = body.box.part(0, 0, min(body.box.w, columns * 40), min(body.box.h, rows * 18))
    pen, column_w = body.on(area), area.w / columns
    heights = [area.h] * len(stages)
    if facing and rows > 2 and area.w > 140:
        heights[0] += 22  # half of a wide screen is low, but has room beside the heading and the buttons

    def center(stage: int, row: int) -> tuple[float, float]:
        per_half = max(len(stages[stage]) // 2, 1)
        side, down = divmod(row, per_half)
        return (side * 2 - 1) * (len(stages) - 1 - stage) * column_w, (
            (down + 0.5) / per_half - 0.5
        ) * heights[stage]

    for pairing in (pairing for stage in stages[:-1] for pairing in stage):
        (x, y), (next_x, next_y) = (
            center(pairing.stage, pairing.row),
            center(pairing.stage + 1, pairing.row // 2),
        )
        middle, color = (x + next_x) / 2, GOLD if pairing.decided else MIST
        pen.block((x + middle) / 2, y, abs(middle - x), 0.25, color)
        pen.block(middle, (y + next_y) / 2, 0.25, abs(next_y - y) + 0.25, color)
        pen.block((next_x + middle) / 2, next_y, abs(middle - next_x), 0.25, color)
    for pairing in (pairing for stage in stages for pairing in stage):
        h = min(heights[pairing.stage] / max(len(stages[pairing.stage]) // 2, 1) * 0.94, 11)
        box = area.part(*center(pairing.stage, pairing.row), min(column_w * 0.88, 34), h)
        _pairing(pen, box, pairing, knockout, entrants)
        if pairing.stage == len(stages) - 1:
            pen.on(box).text(_("The final").upper(), 0, -h / 2 - 2.2, 1.9, GOLD, fit=column_w)


def _pairing(pen: Pen, box: Box, pairing: Pairing, knockout: Knockout, entrants: Sequence[Entrant]) -> None:
    is_up, pen = pairing.sides == knockout.up, pen.on(box)
    pen.plate(0, 0, box.w, box.h, NIGHT, 1, radius=1)
    pen.plate(0, 0, box.w, box.h, WHITE if is_up else MIST, 1 if is_up else 0.3, radius=1, line=0.25)
    size = min(box.h * 0.29, 2.8)
    for seat, entrant in enumerate(pairing.sides):
        y = (seat - 0.5) * box.h * 0.44
        if entrant is None:
            pen.text(_("bye") if pairing.decided else "?", 0, y, size, MIST, fit=box.w - 1.6, alpha=0.45)
            continue
        lost = pairing.decided and entrant != pairing.winner
        color: Color = seat_color(seat) if is_up else GOLD if entrant == pairing.winner else CREAM
        pen.text(entrants[entrant].name, 0, y, size, color, fit=box.w - 1.6, alpha=0.4 if lost else 1)


def paint_champion(page: PagePainter, scene: Champion) -> None:
    champion = scene.champion
    page.celebrate(Triumph.CHAMPIONSHIP, GOLD)
    for body in page.begin(_("Champion!"), scene.note):
        [box] = body.box.tiles(1, 84, 24, most_zoom=1.4)
        paint_trophies(body, [box], Triumph.CHAMPIONSHIP)
        pen = body.on(box)
        pen.on(box.part(0, 0, 80, 21)).panel(GOLD, NIGHT, 1, line=0.4)
        pen.halo(-28, 0, 28, GOLD, 0.5)
        paint_emblem(pen, champion.emblem, -28, 0, 16)
        pen.on(box.part(10, 2, 54, 14)).neon(champion.name.upper(), 0, 0, 7, GOLD)
        for star in range(-2, 3):
            pen.mark("star", 10 + star * 5, -6.4, 4 - abs(star) * 0.6, GOLD)
