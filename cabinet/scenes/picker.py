"""A page with up to six options, each on its own button, so that choosing is one press."""

from collections.abc import Collection, Mapping
from typing import Generic, NamedTuple, TypeVar

from cabinet.clock import MS, SECOND
from cabinet.i18n import _
from cabinet.panel import HAND_KEYS, Button, Key
from cabinet.scenes.choice import ChoiceScene
from cabinet.scenes.cues import Cue
from cabinet.scenes.machine import Machine
from cabinet.scenes.scene import Flow, Labels

T = TypeVar("T")

OPTION_KEYS = (*HAND_KEYS, Key.RIGHT)  # the left pile button goes back
_TIMEOUT_US = 45 * SECOND
_PALM_US = 200 * MS  # a press this soon is the rest of the hand that opened the page


class WalkedAway(Exception):
    """Unwinds a visit's menus, when one of them has been left alone."""


class Option(NamedTuple, Generic[T]):
    """Its tile shows `picture` if there is one, else `symbol`, and else `emblem`."""

    value: T
    label: str
    detail: str = ""
    emblem: str | None = None
    symbol: str = ""  # a few large characters, on one line or two
    picture: str = ""  # "bracket" or "queue"


class Picker(ChoiceScene, Generic[T]):
    screen_name = "picker"

    def __init__(
        self,
        machine: Machine,
        seats: Collection[int],
        heading: str,
        options: Mapping[Key, Option[T]],
        *,
        note: str = "",
        back: str = "",
    ) -> None:
        """Any of `seats` may choose. `back` is the left pile button's label, if it is not "Back"."""
        super().__init__(machine, _TIMEOUT_US, guard_us=_PALM_US)
        self.seats, self.heading, self.note, self.options = seats, heading, note, options
        self._back = back or _("Back")
        self._action: Key | None = None

    def ask(self) -> Flow[T | None]:
        """Show the page, and give the chosen value, or None for "Back". Raises WalkedAway."""
        yield self
        if self._action is None:
            raise WalkedAway
        return None if self._action is Key.LEFT else self.options[self._action].value

    def actions(self, seat: int) -> Labels:
        if seat not in self.seats:
            return {}
        return {key: option.label for key, option in self.options.items()} | {Key.LEFT: self._back}

    def press(self, button: Button, t_us: int) -> None:
        """Some choices cannot be undone, so a button counts only if no other on its panel is down."""
        alone = not any(other.seat == button.seat for other in self._machine.down - {button})
        if button.seat is not None and alone and (action := self.action_of(button)):
            self._action, self.ended_us = action, t_us
            self._machine.sounds.append(Cue.TICK if action is Key.LEFT else Cue.CONFIRM)


def in_order(*options: Option[T]) -> dict[Key, Option[T]]:
    """Give each option the next button, from the left."""
    return dict(zip(OPTION_KEYS, options, strict=False))
