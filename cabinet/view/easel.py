"""Turns whichever scene is on into a display list."""

from collections.abc import Callable, Iterator
from typing import Any

from cabinet.clock import SECOND
from cabinet.scenes.attract import Notices, Records, Title
from cabinet.scenes.briefing import Briefing
from cabinet.scenes.house_rules import HouseRules
from cabinet.scenes.initials import Initials
from cabinet.scenes.results import Results, Scoreboard
from cabinet.scenes.scene import Scene
from cabinet.scenes.setup import Setup
from cabinet.scenes.show import TableScene
from cabinet.view import service
from cabinet.view.art import backdrop
from cabinet.view.box import Box
from cabinet.view.deck import Deck
from cabinet.view.pages import attract, results, setup
from cabinet.view.pages.page import Page
from cabinet.view.palette import BLACK
from cabinet.view.pen import Pen
from cabinet.view.sprites import Sprite
from cabinet.view.stage import Stage
from cabinet.view.studio import Studio
from cabinet.view.table.painter import TablePainter

DIMMING = 0.6
_PAINTERS: dict[type, Callable[[Page, Any], None]] = {
    Title: attract.paint_title,
    Notices: attract.paint_notices,
    Records: attract.paint_records,
    Setup: setup.paint_setup,
    HouseRules: setup.paint_house_rules,
    Briefing: setup.paint_briefing,
    Scoreboard: results.paint_scoreboard,
    Results: results.paint_results,
    Initials: results.paint_initials,
    **service.PAINTERS,
}


class Easel:
    def __init__(self, studio: Studio) -> None:
        self.studio = studio
        self._setting: object = None
        self._scene: Scene | None = None
        self._table: TablePainter | None = None
        self._ahead: Iterator[None] = iter(())

    def paint(self, scene: Scene, area: Box, now_us: int) -> list[Sprite]:
        """`area` is in pixels."""
        machine = scene.machine
        screen = machine.settings.screen
        if (setting := (area, screen, machine.facing)) != self._setting:
            self._setting = setting
            self._set_stage(Stage.within(area, screen, facing=machine.facing))
        stage = self._stage
        if scene is not self._scene:
            self._scene, self._table = scene, None
            self.studio.tidy()
        pen = Pen(self.studio, area, [])
        pen.put(self.studio.picture(backdrop.felt, round(area.w), round(area.h)), 0, 0)
        if isinstance(scene, TableScene):
            self._table = self._table or TablePainter(self.studio, stage, self._deck, scene.show)
            pen.sprites += self._table.paint(scene.table_us(now_us))
        else:
            _PAINTERS[type(scene)](Page(pen.on(stage.box), stage, self._deck, now_us), scene)
            next(self._ahead, None)
        if trouble := machine.switches.trouble:
            pen.block(0, 0, area.w, area.h, BLACK, DIMMING)
            for reader in stage.readers:
                attract.paint_trouble(pen, reader, trouble, now_us)
        if scene.attracting and 0 < screen.dim_minutes * 60 * SECOND < now_us - machine.last_press_us:
            pen.block(0, 0, area.w, area.h, BLACK, DIMMING)
        return pen.sprites

    def _set_stage(self, stage: Stage) -> None:
        self.studio.clear()
        self._stage, self._deck, self._table = stage, Deck(self.studio, stage), None
        self._ahead = self._deck.drawing()
