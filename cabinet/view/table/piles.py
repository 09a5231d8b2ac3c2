"""What is drawn around and on the piles: their places on the felt, picks, hints and counts."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from cabinet.panel import Button, Color
from cabinet.rules.cards import Place
from cabinet.rules.center import CENTERS
from cabinet.scenes.marks import Marks
from cabinet.view.art import shapes
from cabinet.view.art.cards import TALL, center_place
from cabinet.view.art.lettering import Typeface
from cabinet.view.palette import CREAM, NIGHT, WHITE, is_dark, seat_color
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.table.layouts import Layout

_LIFT = 0.13  # in card widths
_HINT_SIZE = 0.46
_HINT_BELOW_SIZE = 0.37  # so that it fits beside the hand button


def lift(layout: Layout, place: Place) -> float:
    """How far a picked card rises. A pile that is played on never rises, since both players may pick it."""
    return 0 if place in layout.targets else _LIFT / 3 if layout.behind else _LIFT


def paint_targets(pen: Pen, layout: Layout, in_use: Collection[Place]) -> None:
    """The marks on the felt under the piles that are played on."""
    for place, pile in layout.targets.items():
        if place in in_use:
            pen = pen.on(spot := layout.spots[place])
            size = pen.pixels(spot.w), pen.pixels(spot.h)
            pen.put(pen.art_cache.picture(center_place, *size, pen.pile_caps[pile].color), 0, 0)
    for pile, box in layout.badges:
        if any(layout.targets.get(place) == pile for place in in_use):
            pen.on(box).pile_mark(pile, 0, 0, box.w * 1.15)


def paint_outline(pen: Pen, spot: Box) -> None:
    """Where a pile belongs, when its card is gone or has moved aside."""
    pen.on(spot).plate(0, 0, spot.w * 0.96, spot.h * 0.97, WHITE, 0.13, radius=spot.w * 0.09, line=0.25)


def paint_column_labels(pen: Pen, layout: Layout, marks: Marks, panels: Sequence[int]) -> None:
    """What the players of these panels press for each column: once if it is the same, or in their colors."""
    for key, box in layout.column_labels:
        signs = [(f" {marks.of(Button(panel, key))} ", seat_color(panel)) for panel in panels]
        same = len({sign for sign, _ in signs}) == 1
        pen.on(box).phrase([(signs[0][0], CREAM)] if same else signs, 0, 0, box.h * 0.7, fit=box.w)


def paint_picks_and_hints(
    pen: Pen, layout: Layout, seat: int, hints: Mapping[Place, Sequence[int]], picked: Collection[Place]
) -> None:
    """Outline each pick and each hint. `hints` gives the center piles that a card fits.

    A hint shows each such pile's shape, on the side where that pile lies. Any other hint gets a tick.
    """
    for place in sorted({*hints, *picked}, key=str):
        spot = layout.spots[place]
        pen, w, h = pen.on(spot), spot.w, spot.h
        y = -lift(layout, place) * w if place in picked else 0
        fits = hints.get(place, ())
        if place not in layout.behind:  # its outline would cross the card in front
            hint_color = pen.pile_caps[fits[0]].color if len(fits) == 1 else WHITE
            color = seat_color(seat) if place in picked else hint_color
            pen.plate(0, y, w * 1.07, h + w * 0.07, color, 1, radius=w * 0.125, line=w * 0.05)
            if is_dark(color):
                pen.plate(0, y, w * 1.09, h + w * 0.09, WHITE, 1, radius=w * 0.135, line=w * 0.02)
            # A light color would merge with the card without this dark line inside it.
            pen.plate(0, y, w * 0.98, h - w * 0.02, NIGHT, 1, radius=w * 0.08, line=w * 0.025)
        for pile in fits:
            side = (pile * 2 - 1) * (-1 if spot.turns == layout.spots[CENTERS[0]].turned(2).turns else 1)
            across, down = _hint_corner(layout, place, side)
            pen.pile_mark(
                pile, across * w, y + down * w, w * (_HINT_BELOW_SIZE if layout.hints_below else _HINT_SIZE)
            )
        if place in hints and not fits:
            # On a card that both may play on, each seat's tick has its own corner and color.
            shared = place in layout.targets
            x, y = w * (-0.42 if shared and seat == 0 else 0.42), y + w * 0.06 - h / 2
            pen.mark("circle", x, y, w * 0.27, seat_color(seat) if shared else WHITE)
            pen.mark("tick", x, y, w * 0.16, NIGHT)


def _hint_corner(layout: Layout, place: Place, side: int) -> tuple[float, float]:
    """Where a hint covers no rank and no dots, in card widths from the card's middle. `side` is 1 or -1."""
    if layout.hints_below:
        return side * 0.35, TALL / 2 + 0.03
    if place in layout.behind:
        return side * 0.3, -TALL / 2 - 0.06
    if layout.two_headed:  # over the suits, at the top right and the bottom left
        return side * 0.35, -side * 0.38
    return side * 0.3, 0.46


def paint_glow(pen: Pen, spot: Box, color: Color, alpha: float) -> None:
    pen = pen.on(spot)
    sizes = pen.pixels(spot.w * 1.11), pen.pixels(spot.h * 1.08), pen.pixels(spot.w * 0.2)
    pen.put(pen.art_cache.picture(shapes.trimmed_glow, *sizes), 0, 0, alpha=alpha, tint=color)


def paint_counts(pen: Pen, layout: Layout, counts: Iterable[tuple[Place, int]]) -> None:
    """How many cards are in the side stacks.

    When the players face each other, one count is turned to each.
    """
    for place, count in counts:
        spot = layout.spots[place]
        pen = pen.on(spot.turned(layout.signs[place.slot].turns - spot.turns))
        pen.mark("circle", 0, 0, spot.w * 0.56, NIGHT)
        pen.text(str(count), 0, 0, spot.w * 0.3, CREAM, typeface=Typeface.TIMER)
