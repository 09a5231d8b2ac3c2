"""The parts of the screen that answer a click or a touch."""

from typing import NamedTuple

from cabinet.panel import Button
from cabinet.rules.cards import Place
from cabinet.view.render.box import Box


class Clickable(NamedTuple):
    """A box, and the presses that a click on it stands for. A later one covers an earlier one.

    A pile that several people play on has one for each of them, all with the same box.
    """

    box: Box
    presses: tuple[Button, ...] = ()  # tapped in turn, and the last is held for as long as the click
    key: str = ""  # in place of presses: the name of one of the window's own keys, such as "F4"
    together: bool = False  # the presses are all held at once
    drags: Place | None = None  # the pile whose top card follows the pointer
    takes_drop: bool = False  # letting go of a dragged card here is a click here
    # For a shared pile: where this seat is, and whether it has a card picked.
    home: Box | None = None
    picked: bool = False
    seat: int | None = None
