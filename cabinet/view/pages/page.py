"""What pages share: a heading, a body for each reader, and labels over each panel's buttons."""

from dataclasses import dataclass

from cabinet.panel import HAND_KEYS, PANEL_KEYS, Button, Color, cap_for
from cabinet.rules.cards import Card
from cabinet.scenes.choice import ChoiceScene
from cabinet.scenes.scene import Scene
from cabinet.view.card_pictures import CardPictures
from cabinet.view.palette import BAD, CREAM, GOLD, MIST, NIGHT, mix, seat_color
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.stage import Stage

_KEY_SHARES = (1, 1, 1, 1, 1, 1.3, 1.3)


@dataclass(frozen=True, slots=True)
class PagePainter:
    pen: Pen
    stage: Stage
    card_pictures: CardPictures
    now_us: int

    def frame(
        self,
        scene: Scene,
        heading: str,
        note: str = "",
        *,
        color: Color = GOLD,
        vacant: str = "",
        footer: bool = True,
    ) -> list[Pen]:
        """Draw the heading and the legends, and give a pen for each reader's body.

        `note` is a line under the heading. `vacant` is shown to a panel that has no legend.
        """
        stage, bodies = self.stage, []
        for seat, reader in enumerate(stage.readers):
            top, bottom = (12, 13.5) if stage.facing else (24, 20)
            bottom *= footer
            reader = reader.inset(2, 1)
            head, body, foot = reader.rows(top, reader.h - top - bottom, bottom)
            pen = self.pen.on(head.fitted(60, 12))
            pen.neon(heading.upper(), 0, -1.4 if note else 0, 4.6 if note else 6, color)
            pen.text(note, 0, 4.3, 1.8, MIST, fit=pen.box.w)
            for owner, box in [(seat, foot)] if stage.facing else enumerate(foot.columns(1, 1)):
                self._legend(scene, owner, box.inset(0.6, 0), vacant)
            bodies.append(self.pen.on(body.inset(0, 0.8)))
        return bodies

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
        """A card's face, or for None a back."""
        picture, scale = self.card_pictures.picture(card, w * pen.box.px, owner)
        pen.put(picture, x, y, scale=scale, angle=angle)

    def _legend(self, scene: Scene, seat: int, box: Box, vacant: str) -> None:
        legend, machine = scene.legend(seat), scene.machine
        if not (legend or vacant):
            return
        box = box.fitted(72, 13)
        pen = self.pen.on(box.part(0, (box.h - 13) / 2, min(box.w, 98), 13))
        pen.panel(mix(NIGHT, seat_color(seat), 0.7))
        if not legend:
            pen.text(vacant, 0, 0, 2.8, seat_color(seat), fit=pen.box.w - 4)
            return
        waiting = self.now_us < scene.guarded_until_us
        for key, slot in zip(PANEL_KEYS, pen.box.inset(1, 0).columns(*_KEY_SHARES), strict=True):
            pen, hand, button = pen.on(slot), key in HAND_KEYS, Button(seat, key)
            cap = cap_for(seat, key, facing=self.stage.facing)
            sign = str(HAND_KEYS.index(key) + 1) if hand else ""
            alpha = 1 if key in legend and not waiting else 0.25
            pen.button(cap, 0, 2.2, 6.2 if hand else 7.4, sign, lit=button in machine.down, alpha=alpha)
            pen.text(legend.get(key, ""), 0, -3.8, 1.9 if hand else 2.3, CREAM, fit=slot.w - 0.6, alpha=alpha)
            if (
                isinstance(scene, ChoiceScene)
                and scene.highlighted_key
                and scene.job_of(button) is scene.highlighted_key
            ):
                pen.on(slot.part(0, 2.2, 6.1, 6.1)).pointer(self.now_us, still=self.stage.still)
            if button in machine.dead:
                pen.mark("cross", 0, 2.2, 5, BAD)


def tile(pen: Pen, box: Box, outline: Color | None = None) -> Pen:
    """A plate that nearly fills a box, and a pen for it."""
    pen.on(box.inset(0.6, 0.6)).panel(outline or mix(NIGHT, MIST, 0.25), line=0.4 if outline else 0.2)
    return pen.on(box)
