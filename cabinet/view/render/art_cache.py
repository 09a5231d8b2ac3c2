"""The cache of drawn art."""

from collections.abc import Callable, Hashable
from typing import ParamSpec

import pygame

from cabinet.view.render.sprites import Picture

P = ParamSpec("P")


class ArtCache:
    """Draws each piece of art once, and keeps it as a `Picture`. `load` turns a surface into one."""

    def __init__(self, load: Callable[[pygame.Surface], Picture]) -> None:
        self._load = load
        self._pictures: dict[Hashable, Picture] = {}
        self.made = 0  # how many pieces have ever been drawn

    def picture(self, draw: Callable[P, pygame.Surface], *args: P.args, **kwargs: P.kwargs) -> Picture:
        """The picture that `draw` makes from these arguments, which must be positional and hashable."""
        picture = self._pictures.get((draw, args))
        if picture is None:
            picture = self._pictures[draw, args] = self._load(draw(*args, **kwargs))
            self.made += 1
        return picture

    def clear(self) -> None:
        """Empty the cache. A picture that is still referenced elsewhere stays usable."""
        self._pictures.clear()
