"""Attract mode's pages. Like its tables, each lasts until its time is up or somebody presses a button."""

from collections.abc import Sequence

from cabinet.clock import SECOND
from cabinet.panel import Button
from cabinet.scenes.machine import Machine
from cabinet.scenes.scene import Scene
from cabinet.storage.records.totals import Leaderboard, Score


class AttractScene(Scene):
    attracting = True
    woken_by: Button | None = None
    outdated = False  # it may be asking for a coin that has now been paid

    def press(self, button: Button, t_us: int) -> None:
        self.woken_by, self.ended_us = button, t_us

    def coin(self, t_us: int) -> None:
        self.outdated, self.ended_us = True, t_us


class Title(AttractScene):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, 4 * SECOND)


class Notices(AttractScene):
    def __init__(self, machine: Machine, notices: Sequence[str]) -> None:
        super().__init__(machine, 7 * SECOND)
        self.notices = notices


class Records(AttractScene):
    def __init__(self, machine: Machine, board: Leaderboard, scores: Sequence[Score]) -> None:
        super().__init__(machine, 6 * SECOND)
        self.board, self.scores = board, scores
