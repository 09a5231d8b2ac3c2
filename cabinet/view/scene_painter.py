"""Turns each frame into a display list, with the painter that belongs to its scene."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from cabinet.i18n import translated_into
from cabinet.panel import Color
from cabinet.rules.cards import Place
from cabinet.scenes.attract.demos import ClosestFinish
from cabinet.scenes.attract.how_to_play import HowToPlay
from cabinet.scenes.attract.pages import (
    AttractScene,
    MeetTheRivals,
    Notices,
    Ratings,
    Records,
    Rivalries,
    Title,
    WaysToPlay,
)
from cabinet.scenes.frame import Frame
from cabinet.scenes.name_entry import NameEntry
from cabinet.scenes.party.pages import Champion, Entrants, UpNext
from cabinet.scenes.photo_finish import PhotoFinish
from cabinet.scenes.picker import Picker
from cabinet.scenes.play.cpu_offer import CpuOffer
from cabinet.scenes.play.pause import Paused
from cabinet.scenes.players.player_page import PlayerPage
from cabinet.scenes.results.initials import Initials
from cabinet.scenes.results.page import Results
from cabinet.scenes.results.scoreboard import Scoreboard
from cabinet.scenes.scene import Scene
from cabinet.scenes.setup.briefing import Briefing
from cabinet.scenes.setup.house_rules import HouseRules
from cabinet.scenes.setup.options import Options
from cabinet.scenes.setup.page import Setup
from cabinet.scenes.table.table_scene import TableScene
from cabinet.view import service_menu
from cabinet.view.art import backdrop
from cabinet.view.card_pictures import CardPictures
from cabinet.view.common_art import preload_common_art
from cabinet.view.pages import (
    attract,
    how_to_play,
    initials,
    name_entry,
    options,
    party,
    pause,
    picker,
    player,
    results,
    scoreboard,
    setup,
    showcase,
    title,
)
from cabinet.view.pages.page import PagePainter
from cabinet.view.pages.photo_finish import paint_photo_finish
from cabinet.view.palette import BLACK, screen_pile_caps
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.box import Box
from cabinet.view.render.clickable import Clickable
from cabinet.view.render.pen import Pen
from cabinet.view.render.sprites import Sprite
from cabinet.view.stage import Stage
from cabinet.view.table.painter import TablePainter

# The painter of each scene that is not a table.
PAGES: dict[type[Scene], Callable[[PagePainter, Any], None]] = {
    Title: title.paint_title,
    HowToPlay: how_to_play.paint_how_to_play,
    WaysToPlay: showcase.paint_ways_to_play,
    MeetTheRivals: showcase.paint_rivals,
    Notices: attract.paint_notices,
    Records: attract.paint_records,
    Ratings: attract.paint_ratings,
    Rivalries: attract.paint_rivalries,
    Setup: setup.paint_setup,
    HouseRules: setup.paint_house_rules,
    Briefing: setup.paint_briefing,
    NameEntry: name_entry.paint_name_entry,
    Options: options.paint_options,
    Picker: picker.paint_picker,
    PlayerPage: player.paint_player_page,
    Entrants: party.paint_entrants,
    UpNext: party.paint_up_next,
    Champion: party.paint_champion,
    Paused: pause.paint_paused,
    CpuOffer: pause.paint_cpu_offer,
    PhotoFinish: paint_photo_finish,
    ClosestFinish: paint_photo_finish,
    Scoreboard: scoreboard.paint_scoreboard,
    Results: results.paint_results,
    Initials: initials.paint_initials,
    **service_menu.PAINTERS,
}
# Attract mode's pages have no felt but each its own color, so that they differ from across a room.
_WALLS: dict[type[Scene], Color] = {
    Title: (8, 12, 40),
    HowToPlay: (14, 48, 118),
    ClosestFinish: (16, 16, 20),
    Records: (74, 20, 96),
    MeetTheRivals: (150, 56, 14),
    Ratings: (0, 84, 112),
    Rivalries: (120, 16, 44),
    WaysToPlay: (112, 22, 92),
}
_SCREENS_OF_ART_KEPT = 0.5  # from one scene to the next, besides the felt and the cards
_DIMMING = 0.6


class ScenePainter:
    def __init__(self, art_cache: ArtCache) -> None:
        self.art_cache = art_cache
        self.pile_caps = screen_pile_caps("green_red")  # until the first frame gives the setting
        self._stage_inputs: object = None
        self._scene: Scene | None = None
        self._page: object = None
        self._page_begun_us: int | None = None  # None once all of the page has been painted
        self._table_painter: TablePainter | None = None
        self._preloading: Iterator[None] | None = None
        self._sprites: list[Sprite] = []  # those of the last frame
        self._earlier_rays: list[Sprite] = []  # those that the scene before this one ended with
        self._invitation: list[Sprite] | None = None
        self._clickables: list[Clickable] = []
        self._asking_to_quit = False
        self.drags: Mapping[Place, tuple[int, int]] = {}  # the cards that pointers hold, and where

    def clickables(self) -> list[Clickable]:
        """What can be clicked in the frame that was painted last."""
        table = None if self._asking_to_quit else self._table_painter
        return self._clickables + (table.clickables() if table else [])

    def paint(self, frame: Frame, area: Box, *, cards_fly: bool = True) -> list[Sprite]:
        """`area` is in pixels. With `cards_fly` off, every card is drawn where it will land."""
        self.art_cache.next_frame()
        with translated_into(frame.language):
            self._sprites = self._paint(frame, area, cards_fly)
        return self._sprites

    def _paint(self, frame: Frame, area: Box, cards_fly: bool) -> list[Sprite]:
        if (
            stage_inputs := (area, frame.settings.screen, frame.facing, frame.language)
        ) != self._stage_inputs:
            self._stage_inputs = stage_inputs
            self.pile_caps = screen_pile_caps(frame.settings.screen.pile_colors)
            self._set_stage(Stage.within(area, frame.settings.screen, facing=frame.facing))
        if frame.scene is not self._scene:
            self._begin_scene(frame.scene, area)
        if (page := _page_of(frame.scene)) != self._page:
            self._page, self._page_begun_us = page, frame.now_us if self._sprites else None

        pen = Pen(self.art_cache, self.pile_caps, area, [])
        if frame.asleep:
            pen.block(0, 0, area.w, area.h, BLACK)
            self._clickables = []
            return pen.sprites
        if wall := _WALLS.get(type(frame.scene)):
            pen.block(0, 0, area.w, area.h, wall)
        else:
            pen.put(self._felt, 0, 0)
        self._clickables, self._asking_to_quit = pen.clickables, frame.asking_to_quit
        if _wants_any_click(frame) and (button := frame.scene.any_button()):
            pen.clickable(button)
        self._paint_scene(pen.on(self._stage.box), frame, cards_fly)
        if frame.input_error:
            pen.block(0, 0, area.w, area.h, BLACK, _DIMMING)
            for reading_area in self._stage.reading_areas:
                attract.paint_input_error(pen, reading_area, frame.input_error, frame.now_us)
        if frame.asking_to_quit:
            pen.block(0, 0, area.w, area.h, BLACK, _DIMMING)
            for reading_area in self._stage.reading_areas:
                pause.paint_quit_question(pen, reading_area, frame.scene.quit_warning())
        if frame.dimmed:
            pen.block(0, 0, area.w, area.h, BLACK, _DIMMING)
        return pen.sprites

    def _begin_scene(self, scene: Scene, area: Box) -> None:
        rays = self.art_cache.pictures_by(backdrop.lit_by_rays)
        self._earlier_rays = [sprite for sprite in self._sprites if sprite.picture in rays]
        # A table that is only interrupted keeps all of its art.
        if not any(isinstance(one, Paused | CpuOffer) for one in (scene, self._scene)):
            self.art_cache.next_scene(round(area.w * area.h * _SCREENS_OF_ART_KEPT))
        self._scene, self._table_painter, self._invitation = scene, None, None

    def _paint_scene(self, pen: Pen, frame: Frame, cards_fly: bool) -> None:
        scene, stage = frame.scene, self._stage
        if isinstance(scene, AttractScene) and not isinstance(scene, Title):
            if self._invitation is None:  # a coin ends the scene, so its words never change
                title.paint_invitation(
                    ribbon := Pen(self.art_cache, self.pile_caps, pen.box, []), stage, scene
                )
                self._invitation = ribbon.sprites
            pen.sprites += self._invitation
            stage = self._attract_stage
        if isinstance(scene, TableScene):
            if self._table_painter is None:
                self._table_painter = TablePainter(pen, stage, self._card_pictures, scene, frame.marks)
            pen.sprites += self._table_painter.paint(frame, cards_fly, self.drags)
        else:
            page = PagePainter(pen.on(stage.box), stage, self._card_pictures, frame, self._earlier_rays)
            self._paint_page(page)
            if self._preloading is None:
                self._preloading = preload_common_art(pen, self._stage, self._card_pictures, frame)
            if self.art_cache.is_budget_untouched:
                next(self._preloading, None)  # one step a frame, while nobody is playing

    def _paint_page(self, page: PagePainter) -> None:
        """A new page is painted only as far as this frame has time for its art, so that no frame stalls."""
        scene = page.frame.scene
        paint = PAGES[type(scene)]
        if self._page_begun_us is None:
            paint(page, scene)
            return
        with self.art_cache.time_limit(page.now_us - self._page_begun_us):
            paint(page, scene)
            self._page_begun_us = None

    def _set_stage(self, stage: Stage) -> None:
        self.art_cache.clear()
        self._stage, self._table_painter, self._invitation = stage, None, None
        self._attract_stage = title.stage_above_invitation(stage)
        self._card_pictures = CardPictures(self.art_cache, stage)
        self._felt = self.art_cache.unshared(backdrop.felt, round(stage.felt.w), round(stage.felt.h))
        self._preloading, self._earlier_rays = None, []


def _page_of(scene: Scene) -> object:
    """Changes whenever a new page is shown. The results have two."""
    return scene, isinstance(scene, Results) and scene.shows_stats


def _wants_any_click(frame: Frame) -> bool:
    """Whether a click on the bare felt counts as "any button"."""
    scene = frame.scene
    if isinstance(scene, TableScene) and scene.players:
        return scene.presenter.alert is not None
    return not frame.scene.labels()
