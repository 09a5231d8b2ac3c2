"""A cabinet's screen at any size, as sprites and as pixels."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pygame

from cabinet.clock import MS
from cabinet.view.art.lettering import HEADROOM
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.box import Box
from cabinet.view.render.software import SurfaceOutput
from cabinet.view.scene_painter import ScenePainter
from cabinet.view.stage import Stage
from cabinet.view.table.layouts import lay_out


class Shot(NamedTuple):
    sprites: list
    output: SurfaceOutput

    @property
    def words(self):
        return "".join(sprite.picture.words for sprite in self.sprites)

    def pixels(self):
        """By x, then y."""
        self.output.submit(self.sprites, None)
        return pygame.surfarray.array3d(self.output.screenshot()).astype(int)


class RoomyArtCache(ArtCache):
    """Keeps the art of earlier scenes, which the game drops to save memory."""

    def next_scene(self, most_pixels):
        super().next_scene(max(most_pixels, 10_000_000))


class Camera:
    """`screen` changes those settings for these pictures only."""

    def __init__(self, cabinet, size=(800, 480), **screen):
        self._cabinet, self._screen, self._area = cabinet, screen, Box.of_pixels(0, 0, *size)
        self._output = SurfaceOutput(pygame.Surface(size, 0, 32))
        self._painter = ScenePainter(RoomyArtCache(self._output.load))

    def shoot(self, later_ms=0):
        frame = self._cabinet.director.describe()
        settings = replace(frame.settings, screen=replace(frame.settings.screen, **self._screen))
        frame = frame._replace(now_us=frame.now_us + later_ms * MS, settings=settings)
        return Shot(self._painter.paint(frame, self._area, cards_fly=False), self._output)

    @property
    def layout(self):
        machine, presenter = self._cabinet.machine, self._cabinet.scene.presenter
        stage = Stage.within(self._area, machine.settings.screen, facing=machine.facing)
        return lay_out(stage, presenter.rules, len(presenter.names))


def _ink_of(text):
    """Where a sprite of text has its capitals."""
    x, y, w, h = text.rect
    room = round(h * HEADROOM / (1 + 2 * HEADROOM))
    return pygame.Rect(text._replace(rect=(x + 1, y + room, w - 2, h - 2 * room)).bounds())


def inside(pixels, box):
    left, top, right, bottom = map(round, box.bounds())
    return pixels[max(left, 0) : right, max(top, 0) : bottom]


def has_color(pixels, color):
    return np.abs(pixels - color).max(axis=-1) <= 6


def texts_in(sprites):
    return [sprite for sprite in sprites if sprite.picture.words.strip()]


def out_of_place(texts, size, *, covered=False):
    """With `covered`, a banner or a question lies over the other words on purpose."""
    inks = [(text.picture.words, _ink_of(text)) for text in texts]
    yield from (f"{words!r} runs off" for words, ink in inks if not pygame.Rect((0, 0), size).contains(ink))
    for (first, one), (second, other) in () if covered else combinations(inks, 2):
        if one.colliderect(other):
            yield f"{first!r} overlaps {second!r}"
