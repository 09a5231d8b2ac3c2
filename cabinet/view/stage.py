"""The stage: the part of the screen that the game has, after rotation and margins."""

from dataclasses import dataclass

from cabinet.settings.cabinet import ScreenSettings
from cabinet.view.render.box import Box


@dataclass(frozen=True, slots=True)
class Stage:
    felt: Box  # the whole area, including the margins, in unrotated pixels
    box: Box  # as player 1 sees it: at least 100 units on its short side and 130 on its long
    facing: bool  # the players sit across the screen from each other
    reduced_motion: bool

    @classmethod
    def within(cls, area: Box, screen: ScreenSettings, *, facing: bool) -> "Stage":
        share = screen.margin_percent / 100
        box = area.inset(area.w * share, area.h * share).turned(screen.rotation // 90)
        box = box.fitted(130, 100) if box.w >= box.h else box.fitted(100, 130)
        return cls(area, box, facing, screen.reduced_motion)

    @property
    def reading_areas(self) -> list[Box]:
        """Where to put text for everyone: one half for each player when they face each other, or
        else the whole.
        """
        if not self.facing:
            return [self.box]
        far, near = self.box.rows(1, 1)
        return [near, far.turned(2)]
