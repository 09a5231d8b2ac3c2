"""Both panels on the screen. Each button shows its key and its pin, and can be clicked."""

from collections.abc import Mapping

from cabinet.i18n import N_, _
from cabinet.panel import COIN, HAND_KEYS, PANEL_KEYS, SERVICE, START, Button, Cap, cap_for
from cabinet.scenes.frame import Frame
from cabinet.scenes.names import player_name
from cabinet.view.art.lettering import Face
from cabinet.view.palette import BAD, CREAM, MIST, WHITE, seat_color
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen

PANELS_W, PANELS_H = 166, 20
_SEATLESS_NAMES = {START: N_("START"), COIN: N_("COIN"), SERVICE: N_("SERVICE")}
_EXTRA_CAP = Cap("white", (200, 208, 214), "circle")


def button_boxes(area: Box) -> dict[Button, Box]:
    """A box 8 units or more across and 16 down for each button."""
    first, extras, second = area.fitted(PANELS_W, PANELS_H).columns(70, 26, 70)
    boxes: dict[Button, Box] = {}
    for seat, panel in enumerate((first, second)):
        slots = panel.part(0, 1, panel.w - 5, 16).columns(1, 1, 1, 1, 1, 1.25, 1.25)
        boxes |= {Button(seat, key): slot for key, slot in zip(PANEL_KEYS, slots, strict=True)}
    return boxes | dict(
        zip((START, COIN, SERVICE), extras.part(0, 1, extras.w, 16).columns(1, 1, 1), strict=True)
    )


def paint_panels(
    pen: Pen, area: Box, frame: Frame, pins: Mapping[Button, int], caps: Mapping[Button, str], hint: str
) -> None:
    first, _extras, second = area.fitted(PANELS_W, PANELS_H).columns(70, 26, 70)
    for side, panel in enumerate((first, second)):
        pen.on(panel).plate(0, 0, panel.w - 2, 18.4, WHITE, 0.05)
        pen.on(panel).plate(0, 0, panel.w - 2, 18.4, seat_color(side), 0.7, line=0.2)
        pen.on(panel).text(
            player_name(side).upper(), 4 - panel.w / 2, -6.7, 1.5, seat_color(side), align="left"
        )
    pen.on(first).text(_("F5 sets up keys and gamepads"), 0, -6.7, 1.25, MIST, face=Face.PLAIN)
    pen.on(second).text(hint, 0, -6.7, 1.25, MIST, face=Face.PLAIN)
    for button, box in button_boxes(area).items():
        pen, seat = pen.on(box), button.seat
        cap = _EXTRA_CAP if seat is None else cap_for(seat, button.key, facing=frame.facing)
        hand = button.key in HAND_KEYS
        size = 5.2 if seat is None else 7 if hand else 8.6
        pen.button(
            cap,
            0,
            -2.2,
            size,
            str(HAND_KEYS.index(button.key) + 1) if hand else "",
            lit=button in frame.down,
        )
        if seat is None:
            pen.text(_(_SEATLESS_NAMES[button]), 0, -6.6, 1.1, MIST, fit=box.w - 0.6)
        if button in frame.dead:
            pen.mark("cross", 0, -2.2, size * 0.7, BAD)
        pen.plate(0, 4, min(box.w - 1, 7.4), 3.2, WHITE, 0.16, radius=0.7)
        pen.text(caps.get(button, ""), 0, 4, 1.7, CREAM, fit=6.4)
        pen.text(
            f"GPIO{pins[button]}" if button in pins else "no pin",
            0,
            6.9,
            1.15,
            MIST,
            face=Face.PLAIN,
            fit=box.w - 0.6,
        )
