"""What the workbench's painters share: colors, units, and things to click."""

from collections.abc import Callable
from typing import NamedTuple

from cabinet.clock import MS, SECOND
from cabinet.panel import Button, Color
from cabinet.view.palette import CREAM, GOLD, MIST, NIGHT, mix, seat_color
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen

GROUND: Color = (7, 22, 28)
SECTION: Color = (14, 38, 46)
BUTTON: Color = (31, 66, 76)
DIM = mix(MIST, SECTION, 0.3)
SMALL = 1.15  # the height of a label's capitals


class Hotspot(NamedTuple):
    """An area that can be clicked, and what a click does."""

    box: Box
    act: Callable[[], None]


def color_of(button: Button | None) -> Color:
    return CREAM if button is None or button.seat is None else seat_color(button.seat)


def duration(us: int) -> str:
    """A time as text, in µs, ms or s."""
    if abs(us) < MS:
        return f"{us} µs"
    return f"{us / MS:.3g} ms" if abs(us) < SECOND else f"{us / SECOND:.3g} s"


def paint_section_background(pen: Pen) -> None:
    pen.plate(0, 0, pen.box.w, pen.box.h, SECTION, 1, radius=1)


def paint_button(
    pen: Pen, label: str, act: Callable[[], None], *, on: bool = False, color: Color = GOLD
) -> Hotspot:
    """Draw a clickable button that fills the pen's box, less a gap on each side."""
    box = pen.box.inset(0.3, 0)
    pen.plate(0, 0, box.w, box.h, color if on else BUTTON, 1, radius=0.7)
    pen.text(label, 0, 0, SMALL, NIGHT if on else CREAM, fit=box.w - 0.6)
    return Hotspot(box, act)
