"""The cache of drawn art, and the time that one frame has spent on drawing more."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from itertools import accumulate
from typing import ParamSpec

import pygame

from cabinet.clock import MS, Clock
from cabinet.view.art.canvas import ArtSteps
from cabinet.view.render.sprites import Picture

P = ParamSpec("P")
_Key = tuple[object, Hashable]  # the function that draws a piece, and its arguments

_BUDGET_US = 1200  # a frame that has spent this long on art draws no more of it ahead of time
WHOLE_BY_US = 150 * MS  # the age by which a new page or banner shows all of its art
_BUDGET_GROWTH = 1 / 48  # until then, a frame may spend this share of that age on top of its budget


class _OutOfTime(Exception):
    """A picture is not in the cache, and this frame has no time left to draw it."""


class ArtCache:
    """Draws each piece of art once, and keeps it as a `Picture`. `load` turns a surface into one.

    `clock` times the drawing, for `is_over_budget`.
    """

    def __init__(self, load: Callable[[pygame.Surface], Picture], clock: Clock = lambda: 0) -> None:
        self._load, self._clock = load, clock
        self._pictures: dict[_Key, Picture] = {}
        self._unfinished: dict[_Key, ArtSteps] = {}
        self._scene_number = 0
        self._room_px = math.inf  # for this scene's new art, before that of earlier scenes is dropped
        self._spent_us = 0
        self._steps = 0  # how many steps of drawing have ever been taken. Most pieces take one
        self._must_stop: Callable[[], bool] = lambda: False
        self.made = 0  # how many pieces have ever been drawn

    def next_frame(self) -> None:
        self._spent_us = 0

    @property
    def is_over_budget(self) -> bool:
        return self._spent_us >= _BUDGET_US

    @property
    def is_budget_untouched(self) -> bool:
        return self._spent_us == 0

    def time_limit(self, age_us: int) -> AbstractContextManager[None]:
        """For painting something that appeared `age_us` ago: end the block where it needs new art that this
        frame has no time for. The time grows with the age, so that a slow machine is soon done too.
        """
        limit_us = _BUDGET_US + age_us * _BUDGET_GROWTH if age_us < WHOLE_BY_US else math.inf
        return self._stop_when(lambda: self._spent_us >= limit_us)

    def preload(self, paint: Callable[[], None]) -> Iterator[None]:
        """Draw the new art that `paint` needs, one step at a time. `paint` is run again for each step."""
        is_done = False
        while not is_done:
            with self._stop_after(self._steps + 1):
                paint()
                is_done = True
            yield

    def picture(
        self, draw: Callable[P, pygame.Surface | ArtSteps], *args: P.args, **kwargs: P.kwargs
    ) -> Picture:
        """The picture that `draw` makes from these arguments, which must be positional and hashable."""
        picture = self._pictures.get((draw, args))
        while picture is None:
            if self._must_stop():
                raise _OutOfTime
            if picture := self._take_step((draw, args), partial(draw, *args, **kwargs)):
                self._pictures[draw, args] = picture
                self._room_px -= _pixels(picture)
        picture.last_used = self._scene_number
        if self._room_px < 0:
            self._drop_earlier_scenes()
        return picture

    def unshared(self, draw: Callable[P, pygame.Surface], *args: P.args, **kwargs: P.kwargs) -> Picture:
        """A picture for the caller to keep, which takes no room in the cache."""
        with self._timed_step():
            return self._finish(draw(*args, **kwargs))

    def _take_step(self, key: _Key, begin: Callable[[], pygame.Surface | ArtSteps]) -> Picture | None:
        """Begin a piece, or go on with it. Gives its picture if that was its last step."""
        with self._timed_step():
            art = self._unfinished.pop(key, None) or begin()
            if isinstance(art, pygame.Surface):
                return self._finish(art)
            try:
                next(art)
            except StopIteration as last_step:
                return self._finish(last_step.value)
            self._unfinished[key] = art
            return None

    def _finish(self, surface: pygame.Surface) -> Picture:
        self.made += 1
        return self._load(surface)

    @contextmanager
    def _timed_step(self) -> Iterator[None]:
        began_us = self._clock()
        yield
        self._spent_us += self._clock() - began_us
        self._steps += 1

    def _stop_after(self, steps: int) -> AbstractContextManager[None]:
        return self._stop_when(lambda: self._steps >= steps)

    @contextmanager
    def _stop_when(self, must_stop: Callable[[], bool]) -> Iterator[None]:
        before, self._must_stop = self._must_stop, must_stop
        try:
            with suppress(_OutOfTime):
                yield
        finally:
            self._must_stop = before

    def pictures_by(self, draw: Callable[..., pygame.Surface]) -> set[Picture]:
        return {picture for (drawn_by, _args), picture in self._pictures.items() if drawn_by is draw}

    def next_scene(self, most_pixels: int) -> None:
        """Keep the art that was used most recently, up to this much of it, for the scenes to come."""
        self._scene_number += 1
        self._unfinished.clear()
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
        self._unfinished.clear()


def _pixels(picture: Picture) -> int:
    return picture.width * picture.height
