"""Turns whichever scene is on into a display list."""

from collections.abc import Callable, Iterator

from cabinet.clock import SECOND
from cabinet.scenes.attract.pages import Title
from cabinet.scenes.scene import Scene
from cabinet.scenes.table.presenter import TableScene
from cabinet.view import painters
from cabinet.view.art import backdrop
from cabinet.view.card_pictures import CardPictures
from cabinet.view.pages.attract import paint_title, paint_trouble
from cabinet.view.pages.page import PagePainter
from cabinet.view.palette import BLACK
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.render.sprites import Sprite
from cabinet.view.stage import Stage

_DIMMING = 0.6


class ScenePainter:
    def __init__(self, art_cache: ArtCache) -> None:
        self.art_cache = art_cache
        self._setting: object = None
        self._scene: Scene | None = None
        self._paint_table: Callable[[int], list[Sprite]] | None = None
        self._ahead: Iterator[None] = iter(())

    def paint(self, scene: Scene, area: Box, now_us: int) -> list[Sprite]:
        """`area` is in pixels."""
        machine = scene.machine
        screen = machine.settings.screen
        if (setting := (area, screen, machine.facing)) != self._setting:
            self._setting = setting
            self._set_stage(Stage.within(area, screen, facing=machine.facing))
        if scene is not self._scene:
            if type(scene) is not type(self._scene):
                self.art_cache.clear()  # only the felt and the deck are worth their memory in every scene
            self._scene, self._paint_table = scene, None
        pen = Pen(self.art_cache, area, [])
        pen.put(self._felt, 0, 0)
        self._paint_scene(pen.on(self._stage.box), scene, now_us)
        if trouble := machine.switches.trouble:
            pen.block(0, 0, area.w, area.h, BLACK, _DIMMING)
            for reader in self._stage.readers:
                paint_trouble(pen, reader, trouble, now_us)
        if scene.attracting and 0 < screen.dim_minutes * 60 * SECOND < now_us - machine.last_press_us:
            pen.block(0, 0, area.w, area.h, BLACK, _DIMMING)
        return pen.sprites

    def _paint_scene(self, pen: Pen, scene: Scene, now_us: int) -> None:
        if isinstance(scene, Title):
            paint_title(PagePainter(pen, self._stage, self._card_pictures, now_us), scene)
            next(self._ahead, None)
            return
        if isinstance(scene, TableScene):
            if self._paint_table is None:
                self._paint_table = painters.TablePainter(
                    self.art_cache, self._stage, self._card_pictures, scene.presenter
                ).paint
            pen.sprites += self._paint_table(scene.table_us(now_us))
        else:
            painters.PAGES[type(scene)](PagePainter(pen, self._stage, self._card_pictures, now_us), scene)
            next(self._ahead, None)

    def _set_stage(self, stage: Stage) -> None:
        self.art_cache.clear()
        self._stage, self._card_pictures, self._paint_table = stage, CardPictures(self.art_cache, stage), None
        self._felt = self.art_cache.picture(backdrop.felt, round(stage.felt.w), round(stage.felt.h))
        self._ahead = self._card_pictures.drawing()  # a card a frame, while there is no play
