"""One race again, large and slow: two fingers run for the line, and the gap between them is measured."""

from collections.abc import Sequence

from cabinet.clock import MS, SECOND
from cabinet.i18n import _
from cabinet.panel import Button
from cabinet.round.seat import pile_keys
from cabinet.scenes.cues import Music
from cabinet.scenes.lights import Lights, Show
from cabinet.scenes.machine import Machine
from cabinet.scenes.scene import Scene
from cabinet.scenes.voice import Shout
from cabinet.storage.replays.races import Race

CLOSE_US = 20 * MS  # the widest margin that earns a replay after its round
LASTS_US = 3 * SECOND
_LINE_AT, _MEASURED_AT = 0.3, 0.6  # as shares of the scene's length


class PhotoFinish(Scene):
    """Any fresh press skips it."""

    screen_name = "photo_finish"

    def __init__(self, machine: Machine, race: Race, names: Sequence[str], lasts_us: int = LASTS_US) -> None:
        """`names` is by seat. A longer scene is a slower one."""
        super().__init__(machine, lasts_us)
        self.close_race, self.names, self.skipped = race, tuple(names), False
        self.heading, at_a_pc = _("PHOTO FINISH"), machine.marks.enter_or_click
        self.footer = _("Press Enter or click to skip") if at_a_pc else _("Press any button to skip")
        self._lasts_us = lasts_us
        # By then the round's fanfare, which the announcer never interrupts, is over.
        self._announce_us: int | None = self.started_us + round(lasts_us * _MEASURED_AT)

    def advance(self, t_us: int) -> None:
        if self._announce_us is not None and t_us >= self._announce_us:
            self._announce_us = None
            self._machine.sounds.append(Shout.PHOTO_FINISH)
        super().advance(t_us)

    def run(self, now_us: int) -> float:
        """How far the fingers have come, from 0 to 1, which is when the first touches the line."""
        return self._share(now_us, 0, _LINE_AT)

    def measured(self, now_us: int) -> float:
        """How much of the margin has been counted, from 0 to 1."""
        return self._share(now_us, _LINE_AT, _MEASURED_AT)

    def music(self) -> Music | None:
        return super().music() if self.in_attract_mode else None

    def lights(self, now_us: int) -> Lights:
        """The button that won lights as its finger reaches the line."""
        lights, race = super().lights(now_us), self.close_race
        key = pile_keys(race.winner, facing=self._machine.facing)[race.pile]
        return lights.with_shows(Show((Button(race.winner, key),))) if self.run(now_us) == 1 else lights

    def press(self, button: Button, t_us: int) -> None:
        self.skipped = True
        self.skip(t_us)

    def _share(self, now_us: int, start: float, end: float) -> float:
        if self._machine.settings.screen.reduced_motion:
            return 1
        return min(max(((now_us - self.started_us) / self._lasts_us - start) / (end - start), 0), 1)
