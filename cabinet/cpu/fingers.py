"""What every computer player has: presses and releases planned ahead."""

from abc import ABC, abstractmethod
from bisect import insort
from random import Random

from cabinet.clock import MS
from cabinet.cpu.sight import Sight
from cabinet.panel import Change, Key
from cabinet.round.referee import NEVER

TAP_US = 60 * MS


class Fingers(ABC):
    """The table calls `act` at `due_us`, and `notice` after anything that the player may care about."""

    def __init__(self, sight: Sight, rng: Random) -> None:
        self.seat = sight.seat
        self.due_us = NEVER
        self._sight = sight
        self._rng = rng
        self._planned: list[tuple[int, Change, Key]] = []
        self._wake_us = NEVER

    @abstractmethod
    def notice(self, now_us: int) -> None: ...

    @abstractmethod
    def _wake(self, now_us: int) -> None:
        """Make the decision that `_sleep_until` put off."""

    def act(self) -> tuple[Change, Key] | None:
        """Do the next thing, which is a press, a release, or only a thought."""
        now_us, done = self.due_us, None
        if self._planned and self._planned[0][0] == now_us:
            done = self._planned.pop(0)[1:]
        else:
            self._wake_us = NEVER
            self._wake(now_us)
        self._sleep_until(self._wake_us)
        return done

    def _sleep_until(self, wake_us: int) -> None:
        self._wake_us = wake_us
        self.due_us = min(self._planned[0][0], wake_us) if self._planned else wake_us

    def _plan(self, t_us: int, change: Change, key: Key) -> None:
        insort(self._planned, (t_us, change, key))
        self.due_us = min(self.due_us, t_us)

    def _tap(self, t_us: int, key: Key, for_us: int = TAP_US) -> None:
        self._plan(t_us, Change.PRESS, key)
        self._plan(t_us + for_us, Change.RELEASE, key)

    def _pull_back(self) -> None:
        """Drop every press still to come, and its release."""
        dropped: set[Key] = set()
        kept = []
        for step in self._planned:
            if step[1] is Change.PRESS:
                dropped.add(step[2])
            elif step[2] not in dropped:
                kept.append(step)
        self._planned = kept
        self._sleep_until(NEVER)

    @property
    def _pressing(self) -> bool:
        """Whether a press is still to come."""
        return any(change is Change.PRESS for _, change, _ in self._planned)
