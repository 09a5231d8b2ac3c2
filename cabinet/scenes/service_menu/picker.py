"""A list of any length, shown a page at a time, from which the operator picks one item."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cabinet.panel import Button, Change, Key, Signal
from cabinet.scenes.cues import Cue
from cabinet.scenes.scene import Labels
from cabinet.scenes.service_menu.menu import REPEAT_AFTER_US, REPEAT_EVERY_US
from cabinet.scenes.service_menu.page import Operator, ServicePage

PAGE_LENGTH = 10
_MOVES = {Key.HAND1: -1, Key.HAND2: 1}
_PAGE_TURNS = {Key.HAND3: -1, Key.HAND4: 1}


class Item(NamedTuple):
    label: str
    value: str
    detail: str  # in smaller letters, between the label and the value
    emblem: str | None = None


class Picker(ServicePage):
    """It ends with `picked` true and the `cursor` on an item, unless the operator goes back."""

    def __init__(
        self, operator: Operator, title: str, items: Sequence[Item], verb: str, cursor: int = 0
    ) -> None:
        """`verb` labels the button that picks. There must be an item."""
        super().__init__(operator, title)
        self.items = items
        self.cursor = min(cursor, len(items) - 1)
        self.picked = False
        self.page_count = math.ceil(len(items) / PAGE_LENGTH)
        self._verb = verb
        self._repeat: tuple[Button, int] | None = None  # the held button, and when it next moves the cursor

    @property
    def page(self) -> int:
        return self.cursor // PAGE_LENGTH

    @property
    def shown(self) -> range:
        """The numbers of the items on this page."""
        return range(len(self.items))[self.page * PAGE_LENGTH :][:PAGE_LENGTH]

    def panel_labels(self, seat: int) -> Labels:
        pages = {Key.HAND3: "Page −", Key.HAND4: "Page +"} if self.page_count > 1 else {}
        return {Key.HAND1: "Up", Key.HAND2: "Down", Key.LEFT: "Back", Key.RIGHT: self._verb} | pages

    def feed(self, signal: Signal) -> None:
        if self._repeat and (signal.change is Change.PRESS or signal.button == self._repeat[0]):
            self._repeat = None
        super().feed(signal)

    def advance(self, t_us: int) -> None:
        while self._repeat and self._repeat[1] <= min(t_us, self.deadline_us or t_us):
            button, due_us = self._repeat
            self._move(button.key)
            self._repeat = (button, due_us + REPEAT_EVERY_US)
        super().advance(t_us)

    def press(self, button: Button, t_us: int) -> None:
        if button.key in (Key.LEFT, Key.RIGHT):
            self.picked, self.ended_us = button.key is Key.RIGHT, t_us
            self.sound(Cue.CONFIRM if self.picked else Cue.TICK)
        elif button.key in self.panel_labels(0):
            self._move(button.key)
            self._repeat = (button, t_us + REPEAT_AFTER_US)

    def _move(self, key: Key) -> None:
        if key in _MOVES:
            self.cursor = (self.cursor + _MOVES[key]) % len(self.items)
        else:
            self.cursor = (self.page + _PAGE_TURNS[key]) % self.page_count * PAGE_LENGTH
        self.sound(Cue.TICK)
