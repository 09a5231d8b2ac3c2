"""The base class of every computer player: a schedule of presses and releases."""

from abc import ABC, abstractmethod
from bisect import insort
from random import Random

from cabinet.clock import MS
from cabinet.cpu.visible_table import VisibleTable
from cabinet.panel import Change, Key
from cabinet.round.referee import NEVER

TAP_US = 60 * MS


class ButtonPresser(ABC):
    """A computer player, which plans its presses ahead and makes each when its time comes.

    The `Table` calls `act` when the time reaches `due_us`, and `observe` whenever the round has changed.
    """

    def __init__(self, visible: VisibleTable, rng: Random) -> None:
        self.seat = visible.seat
        self.due_us = NEVER
        self._visible = visible
        self._rng = rng
        self._planned: list[tuple[int, Change, Key]] = []
        self._wake_us = NEVER

    @abstractmethod
    def observe(self, now_us: int) -> None:
        """Look at the table again, and change the plan if need be."""

    @abstractmethod
    def _wake(self, now_us: int) -> None:
        """Decide what to press. Called at the time that was given to `_sleep_until`."""

    def act(self) -> tuple[Change, Key] | None:
        """Do what is due now. Returns the press or release, or None if the player only made a decision."""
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

    def _cancel_presses(self) -> None:
        """Cancel every planned press, with its release. Buttons that are already down are still released."""
        dropped: set[Key] = set()
        remaining = []
        for step in self._planned:
            if step[1] is Change.PRESS:
                dropped.add(step[2])
            elif step[2] not in dropped:
                remaining.append(step)
        self._planned = remaining
        self._sleep_until(NEVER)

    @property
    def _press_planned(self) -> bool:
        return any(change is Change.PRESS for _, change, _ in self._planned)
