"""Keeps art as pictures, so that each piece is drawn once."""

from collections.abc import Callable, Hashable
from typing import ParamSpec

import pygame

from cabinet.view.render.sprites import Picture

P = ParamSpec("P")


class ArtCache:
    def __init__(self, load: Callable[[pygame.Surface], Picture]) -> None:
        self._load = load
        self._pictures: dict[Hashable, Picture] = {}
        self.made = 0  # how many pieces have ever been drawn

    def picture(self, draw: Callable[P, pygame.Surface], *args: P.args, **kwargs: P.kwargs) -> Picture:
        """What `draw` draws from these arguments, which must be positional and hashable."""
        picture = self._pictures.get((draw, args))
        if picture is None:
            picture = self._pictures[draw, args] = self._load(draw(*args, **kwargs))
            self.made += 1
        return picture

    def clear(self) -> None:
        """Let go of everything. A picture lasts for as long as someone else holds it."""
        self._pictures.clear()
