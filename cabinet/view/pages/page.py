"""What pages share: a heading, a body for each reader, and a row of labeled buttons for each panel."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from cabinet.clock import MS
from cabinet.i18n import _
from cabinet.panel import HAND_KEYS, PANEL_KEYS, Button, Color, Key
from cabinet.rules.cards import Card
from cabinet.scenes.frame import Frame
from cabinet.view.art.lettering import Typeface, width_of
from cabinet.view.badges import paint_badge
from cabinet.view.card_pictures import CardPictures
from cabinet.view.celebration import Triumph, celebrate, paint_rays
from cabinet.view.palette import BAD, CREAM, GOLD, MIST, NIGHT, mix, seat_color
from cabinet.view.render.art_cache import WHOLE_BY_US
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.render.sprites import Sprite
from cabinet.view.stage import Stage

_BUTTON_WIDTHS = (1, 1, 1, 1, 1, 1.3, 1.3)
_LIGHTS_UP_US = WHOLE_BY_US + 50 * MS
_LINE_BREAK = re.compile(r" |(?<=\w[-–])|(?<=-)(?=[A-Z])")


@dataclass(frozen=True, slots=True)
class PagePainter:
    """What each page's painter draws with, for one frame."""

    pen: Pen
    stage: Stage
    card_pictures: CardPictures
    frame: Frame
    earlier_rays: Sequence[Sprite] = ()  # the light that the scene before this one ended with, if any

    @property
    def now_us(self) -> int:
        return self.frame.now_us

    def begin(
        self,
        heading: str,
        note: str = "",
        *,
        color: Color = GOLD,
        vacant: str | Callable[[int], str] = "",
        buttons: bool = True,
    ) -> list[Pen]:
        """Draw the heading and the rows of buttons, and give a pen for the body in each reading area.

        `note` is a line under the heading. `vacant` is shown in place of a row that has no labels. Give
        `join_prompt` for it where a press joins, and a click on that row joins too.
        """
        stage, bodies = self.stage, []
        for side, area in enumerate(stage.reading_areas):
            head, body, foot = self._rows(area, buttons=buttons)
            pen = self.pen.on(head.fitted(60, 12))
            pen.neon(heading.upper(), 0, -1.4 if note else 0, 4.6 if note else 6, color)
            pen.text(note, 0, 4.3, 1.8, MIST, fit=pen.box.w)
            for seat, box in [(side, foot)] if stage.facing else enumerate(foot.columns(1, 1)):
                if buttons:
                    self._button_row(seat, box.inset(0.6, 0), vacant)
            bodies.append(self.pen.on(body.inset(0, 0.8)))
        return bodies

    def celebrate(self, triumph: Triumph, color: Color) -> None:
        """Call it before `begin`, so that it lies behind the page.

        Its rays come up a moment after the page, since drawing both in one frame would stall it.
        """
        age_us = self.now_us - self.frame.scene.started_us
        if age_us >= _LIGHTS_UP_US:
            paint_rays(self.pen, self.stage, triumph, color)
        else:
            self.pen.sprites += self.earlier_rays
            if age_us >= _LIGHTS_UP_US // 2:  # their art is drawn ahead, and not shown
                paint_rays(self.pen.aside(self.pen.box, []), self.stage, triumph, color)
        rows = (self._rows(area, buttons=True) for area in self.stage.reading_areas)
        words = [
            row.part(0, 0, min(row.w, 7.5 * row.h) if self.stage.facing else row.w, row.h)
            for head, _body, foot in rows
            for row in (head, foot)
        ]
        celebrate(self.pen, self.stage, triumph, color, age_us, words)

    def badge(
        self,
        pen: Pen,
        button: Button,
        x: float,
        y: float,
        size: float,
        *,
        lit: bool = False,
        alpha: float = 1,
    ) -> None:
        """Draw a button with what its player presses on it. A click anywhere in the pen's box presses it."""
        paint_badge(pen, button, self.frame.marks, x, y, size, facing=self.stage.facing, lit=lit, alpha=alpha)
        pen.clickable(button)

    def join_prompt(self, seat: int) -> str:
        marks, button = self.frame.marks, Button(seat, Key.HAND1)
        if marks.enter_or_click and button in marks.by_button:
            return _("Press {key} or click here to join").format(key=marks.of(button))
        return _("Press any button to join")

    def card(
        self,
        pen: Pen,
        card: Card | None,
        x: float,
        y: float,
        w: float,
        *,
        angle: float = 0,
        owner: int | None = None,
    ) -> None:
        """Draw a card's face, or with None its back."""
        picture, scale = self.card_pictures.picture(card, w * pen.box.px, owner)
        pen.put(picture, x, y, scale=scale, angle=angle)

    def _rows(self, area: Box, *, buttons: bool) -> list[Box]:
        """The heading, the body and the buttons."""
        top, bottom = (12, 13.5 * buttons) if self.stage.facing else (24, 20 * buttons)
        area = area.inset(2, 1)
        return area.rows(top, area.h - top - bottom, bottom)

    def _button_row(self, seat: int, box: Box, vacant: str | Callable[[int], str]) -> None:
        labels, lights = self.frame.labels, self.frame.lights
        has_labels = any(button.seat == seat for button in labels)
        challenger = self.frame.challengers.get(seat)
        if not (has_labels or vacant or challenger):
            return
        box = box.fitted(72, 13)
        pen = self.pen.on(box.part(0, (box.h - 13) / 2, min(box.w, 98), 13))
        pen.panel(mix(NIGHT, seat_color(seat), 0.7))
        if challenger and not has_labels:
            pen.text(challenger.title, 0, -2.2, 3, seat_color(seat), fit=pen.box.w - 4)
            pen.text(challenger.detail, 0, 2.8, 2, CREAM, fit=pen.box.w - 4)
            return
        if not has_labels:
            if callable(vacant):
                vacant = vacant(seat)
                pen.clickable(Button(seat, Key.HAND1))
            pen.text(vacant, 0, 0, 2.8, seat_color(seat), fit=pen.box.w - 4)
            return
        slots = dict(zip(PANEL_KEYS, pen.box.inset(1, 0).columns(*_BUTTON_WIDTHS), strict=True))
        for left, right in pairwise(PANEL_KEYS):  # a line between two labels keeps them from reading as one
            if Button(seat, left) in labels and Button(seat, right) in labels:
                pen.on(slots[left]).block(
                    slots[left].w / 2, -3.7, 0.25, 4.2, mix(NIGHT, seat_color(seat), 0.6)
                )
        for key, slot in slots.items():
            pen, hand, button = pen.on(slot), key in HAND_KEYS, Button(seat, key)
            alpha = 1 if button in lights.usable else 0.25
            self.badge(pen, button, 0, 2.2, 6.2 if hand else 7.4, lit=button in lights.active, alpha=alpha)
            _label(pen, labels.get(button, ""), 1.9 if hand else 2.3, alpha)
            if button in lights.wanted:
                pen.on(slot.part(0, 2.2, 6.1, 6.1)).pointer(
                    self.now_us, reduced_motion=self.stage.reduced_motion
                )
            if button in self.frame.dead:
                pen.mark("cross", 0, 2.2, 5, BAD)


def _label(pen: Pen, words: str, size: float, alpha: float) -> None:
    """On two lines, if one would have to shrink much to fit over its button."""
    room = pen.box.w - 1
    lines = (
        _LINE_BREAK.split(words, maxsplit=1)
        if width_of(words, Typeface.BOLD) * size > room * 1.15
        else [words]
    )
    if len(lines) == 1:
        pen.text(words, 0, -3.8, size, CREAM, fit=room, alpha=alpha)
    for line, y in zip(lines, (-4.9, -2.5), strict=True) if len(lines) == 2 else ():
        pen.text(line, 0, y, 1.55, CREAM, fit=room, alpha=alpha)


def tile(pen: Pen, box: Box, outline: Color | None = None, *, opaque: bool = False) -> Pen:
    """Draw a dark, rounded tile that nearly fills a box, and give a pen for the box."""
    pen.on(box.inset(0.6, 0.6)).panel(
        outline or mix(NIGHT, MIST, 0.25), alpha=1 if opaque else 0.6, line=0.4 if outline else 0.2
    )
    return pen.on(box)


def presses_to_reach(item: int, cursor: int, count: int, back: Button, forward: Button) -> list[Button]:
    """The presses that move a cursor to an item, the short way round a list that wraps."""
    ahead = (item - cursor) % count
    return [forward] * ahead if ahead <= count / 2 else [back] * (count - ahead)
