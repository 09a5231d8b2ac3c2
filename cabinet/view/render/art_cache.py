"""The cache of drawn art, and the time that one frame has spent on drawing more."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate
from typing import ParamSpec

import pygame

from cabinet.clock import MS, Clock
from cabinet.view.render.sprites import Picture

P = ParamSpec("P")
_BUDGET_US = 2 * MS  # a frame that has spent this long on art draws no more of it ahead of time


class _OutOfTime(Exception):
    """A picture is not in the cache, and this frame has no time left to draw it."""


class ArtCache:
    """Draws each piece of art once, and keeps it as a `Picture`. `load` turns a surface into one.

    `clock` times the drawing, for `is_over_budget`.
    """

    def __init__(self, load: Callable[[pygame.Surface], Picture], clock: Clock = lambda: 0) -> None:
        self._load, self._clock = load, clock
        self._pictures: dict[tuple[object, Hashable], Picture] = {}
        self._scene_number = 0
        self._room_px = math.inf  # for this scene's new art, before that of earlier scenes is dropped
        self._spent_us = 0
        self._limit_us = math.inf
        self.made = 0  # how many pieces have ever been drawn

    def next_frame(self) -> None:
        self._spent_us = 0

    @property
    def is_over_budget(self) -> bool:
        return self._spent_us >= _BUDGET_US

    @contextmanager
    def time_limit(self, extra_us: int) -> Iterator[None]:
        """End the block at the first new picture that it wants, once the budget and `extra_us` are spent."""
        self._limit_us = _BUDGET_US + extra_us
        try:
            with suppress(_OutOfTime):
                yield
        finally:
            self._limit_us = math.inf

    def picture(self, draw: Callable[P, pygame.Surface], *args: P.args, **kwargs: P.kwargs) -> Picture:
        """The picture that `draw` makes from these arguments, which must be positional and hashable."""
        picture = self._pictures.get((draw, args))
        if picture is None:
            if self._spent_us >= self._limit_us:
                raise _OutOfTime
            picture = self._pictures[draw, args] = self.unshared(draw, *args, **kwargs)
            self._room_px -= _pixels(picture)
        picture.last_used = self._scene_number
        if self._room_px < 0:
            self._drop_earlier_scenes()
        return picture

    def unshared(self, draw: Callable[P, pygame.Surface], *args: P.args, **kwargs: P.kwargs) -> Picture:
        """A picture for the caller to keep, which takes no room in the cache."""
        began_us = self._clock()
        picture = self._load(draw(*args, **kwargs))
        self._spent_us += self._clock() - began_us
        self.made += 1
        return picture

    def pictures_by(self, draw: Callable[..., pygame.Surface]) -> set[Picture]:
        return {picture for (drawn_by, _args), picture in self._pictures.items() if drawn_by is draw}

    def next_scene(self, most_pixels: int) -> None:
        """Keep the art that was used most recently, up to this much of it, for the scenes to come."""
        self._scene_number += 1
        self._spent_us += _BUDGET_US // 2  # since this frame also makes the scene, and draws all of it
        self._room_px = most_pixels
        by_age = sorted(self._pictures.items(), key=lambda item: (-item[1].last_used, _pixels(item[1])))
        totals = accumulate(0 if picture.is_kept else _pixels(picture) for _key, picture in by_age)
        self._pictures = {
            key: picture
            for (key, picture), total in zip(by_age, totals, strict=True)
            if picture.is_kept or total <= most_pixels
        }

    def _drop_earlier_scenes(self) -> None:
        """This scene has so much art that `next_scene` would keep none of theirs."""
        self._pictures = {
            key: one
            for key, one in self._pictures.items()
            if one.is_kept or one.last_used == self._scene_number
        }
        self._room_px = math.inf

    def clear(self) -> None:
        """Empty the cache. A picture that is still referenced elsewhere stays usable."""
        self._pictures.clear()


def _pixels(picture: Picture) -> int:
    return picture.width * picture.height
