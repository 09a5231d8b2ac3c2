"""Scenes in which players choose with labeled buttons, some of which may be broken."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, TypeVar

from cabinet.panel import Button, Key
from cabinet.scenes.lights import Lights
from cabinet.scenes.scene import Labels, Scene

T = TypeVar("T")


def cycle(options: Sequence[T], current: T, step: int = 1) -> T:
    """The option `step` places after `current`, wrapping around; the first if `current` is not one
    of them.
    """
    return options[(options.index(current) + step) % len(options)] if current in options else options[0]


class ChoiceScene(Scene, ABC):
    """Each action is identified by the key that usually performs it.

    When that key is dead, the action and its label move to a key that works.
    """

    highlighted_key: ClassVar[Key | None] = None  # the action that a newcomer should choose

    @property
    def allows_service_hold(self) -> bool:
        """Outside a match. The hold's own presses open the setup screen, and may open a page behind it."""
        return self.challenge is None

    @abstractmethod
    def actions(self, seat: int) -> Labels:
        """Each action's label, most important first. With too few working keys, the last are dropped."""

    def panel_labels(self, seat: int) -> Labels:
        labels = self.actions(seat)
        return {key: labels[action] for key, action in self._actions_by_key(seat).items()}

    def lights(self, now_us: int) -> Lights:
        lights = super().lights(now_us)
        if self.highlighted_key is None:
            return lights
        seats = {button.seat for button in lights.usable if button.seat is not None}
        wanted = (self.button_for(seat, self.highlighted_key) for seat in seats)
        return lights._replace(wanted=lights.usable.intersection(wanted))

    def action_of(self, button: Button) -> Key | None:
        """The action that this button performs now."""
        return button.key if button.seat is None else self._actions_by_key(button.seat).get(button.key)

    def button_for(self, seat: int, action: Key) -> Button | None:
        """The button with which this seat performs an action now, if it can."""
        keys = (key for key, performed in self._actions_by_key(seat).items() if performed is action)
        return next((Button(seat, key) for key in keys), None)

    def _actions_by_key(self, seat: int) -> dict[Key, Key]:
        working = self._machine.working_keys(seat)
        actions = list(self.actions(seat))[: len(working)]
        by_key = {action: action for action in actions if action in working}
        if Key.RIGHT in actions and Key.RIGHT not in working and Key.LEFT in working:
            by_key[Key.LEFT] = Key.RIGHT  # as in play, one pile button stands in for the other
        spare_keys = [key for key in working if key not in by_key]
        displaced = [action for action in actions if action not in by_key.values()]
        return by_key | dict(zip(spare_keys, displaced, strict=False))
