"""A scene is one screen's worth of behavior. It ends by setting `ended_us`, and its flow picks the next."""

from collections.abc import Generator, Mapping, Sequence
from typing import ClassVar, TypeVar

from cabinet.clock import MS
from cabinet.panel import Button, Change, Key, Signal
from cabinet.round.events import Raced
from cabinet.scenes.machine import Machine

Labels = Mapping[Key, str]  # the labels over one panel's buttons
_QUIET_US = 500 * MS


class Scene:
    attracting: ClassVar[bool] = False  # nobody is at the cabinet
    highlighted_key: ClassVar[Key | None] = None  # the button that a newcomer should press

    def __init__(self, machine: Machine, lasts_us: int | None = None, *, guard_us: int = 0) -> None:
        """Presses are ignored for `guard_us`, and then until the mashing stops."""
        self.machine = machine
        self.started_us = machine.now_us
        self.deadline_us = None if lasts_us is None else self.started_us + lasts_us
        self.ended_us: int | None = None
        self.guarded_until_us = self.started_us + guard_us

    @property
    def interruptible(self) -> bool:
        """Whether the chord may open the service menu. A resting palm must never cost anyone a match."""
        return self.attracting

    @property
    def race(self) -> Raced | None:
        """The latest race, if people are playing."""
        return None

    def keys_in_use(self, seat: int) -> Sequence[Key]:
        """The keys that this seat cannot get on without, if a person is playing it."""
        return ()

    def advance(self, t_us: int) -> None:
        """Let time pass. A scene that ends on the way says exactly when."""
        if self.deadline_us is not None and self.deadline_us <= t_us and self.ended_us is None:
            self.time_out(self.deadline_us)

    def feed(self, signal: Signal) -> None:
        if signal.change is not Change.PRESS or signal.button is None:
            return
        if signal.t_us < self.guarded_until_us:
            self.guarded_until_us = max(self.guarded_until_us, signal.t_us + _QUIET_US)
        else:
            self.press(signal.button, signal.t_us)

    def press(self, button: Button, t_us: int) -> None:
        """A panel's button, or start."""

    def coin(self, t_us: int) -> None:
        """A coin has dropped, and is already counted."""

    def time_out(self, t_us: int) -> None:
        self.ended_us = t_us

    def legend(self, seat: int) -> Labels:
        return {}


T = TypeVar("T")
Flow = Generator[Scene, None, T]  # yields each scene in turn, and goes on when that one has ended
