"""Screens on which players choose with labeled buttons, some of which may be broken."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TypeVar

from cabinet.panel import PANEL_KEYS, Button, Key
from cabinet.scenes.scene import Labels, Scene

T = TypeVar("T")


def following(options: Sequence[T], current: T, step: int = 1) -> T:
    return options[(options.index(current) + step) % len(options)] if current in options else options[0]


class ChoiceScene(Scene, ABC):
    """A job is named by the key that usually does it. A dead key's job moves, label and all."""

    @abstractmethod
    def jobs(self, seat: int) -> Labels:
        """The most needed first: when there are too few working keys, the last are dropped."""

    def legend(self, seat: int) -> Labels:
        labels = self.jobs(seat)
        return {key: labels[job] for key, job in self._jobs_by_key(seat).items()}

    def job_of(self, button: Button) -> Key | None:
        return button.key if button.seat is None else self._jobs_by_key(button.seat).get(button.key)

    def _jobs_by_key(self, seat: int) -> dict[Key, Key]:
        working = [key for key in PANEL_KEYS if Button(seat, key) not in self.machine.dead]
        jobs = list(self.jobs(seat))[: len(working)]
        by_key = {job: job for job in jobs if job in working}
        if Key.RIGHT in jobs and Key.RIGHT not in working and Key.LEFT in working:
            by_key[Key.LEFT] = Key.RIGHT  # as at the table, one pile button stands in for the other
        spare = [key for key in working if key not in by_key]
        return by_key | dict(zip(spare, [job for job in jobs if job not in by_key.values()], strict=False))
