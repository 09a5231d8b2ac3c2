"""The cache of drawn art."""

from collections.abc import Callable, Hashable
from itertools import accumulate
from typing import ParamSpec

import pygame

from cabinet.view.render.sprites import Picture

P = ParamSpec("P")


class ArtCache:
    """Draws each piece of art once, and keeps it as a `Picture`. `load` turns a surface into one."""

    def __init__(self, load: Callable[[pygame.Surface], Picture]) -> None:
        self._load = load
        self._pictures: dict[Hashable, Picture] = {}
        self._scene_number = 0
        self.made = 0  # how many pieces have ever been drawn

    def picture(self, draw: Callable[P, pygame.Surface], *args: P.args, **kwargs: P.kwargs) -> Picture:
        """The picture that `draw` makes from these arguments, which must be positional and hashable."""
        picture = self._pictures.get((draw, args))
        if picture is None:
            picture = self._pictures[draw, args] = self._load(draw(*args, **kwargs))
            self.made += 1
        picture.last_used = self._scene_number
        return picture

    def unshared(self, surface: pygame.Surface) -> Picture:
        """A picture for the caller to keep, which takes no room in the cache."""
        self.made += 1
        return self._load(surface)

    def next_scene(self, most_pixels: int) -> None:
        """Keep the art that was used most recently, up to this much of it, for the scenes to come."""
        self._scene_number += 1
        by_age = sorted(self._pictures.items(), key=lambda item: (-item[1].last_used, _pixels(item[1])))
        totals = accumulate(_pixels(picture) for _key, picture in by_age)
        self._pictures = dict(
            item for item, total in zip(by_age, totals, strict=True) if total <= most_pixels
        )

    def clear(self) -> None:
        """Empty the cache. A picture that is still referenced elsewhere stays usable."""
        self._pictures.clear()


def _pixels(picture: Picture) -> int:
    return picture.width * picture.height
