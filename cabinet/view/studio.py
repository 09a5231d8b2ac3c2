"""Keeps art as textures, so that each piece is drawn once."""

from collections.abc import Callable, Hashable
from typing import ParamSpec

import pygame

from cabinet.view.art import cards
from cabinet.view.sprites import Picture

P = ParamSpec("P")


class Studio:
    def __init__(self, load: Callable[[pygame.Surface], Picture]) -> None:
        self._load = load
        self._pictures: dict[Hashable, Picture] = {}
        self._deck: dict[Hashable, Picture] = {}
        self._scene_number = 0
        self.made = 0  # how many pieces have ever been drawn

    def picture(self, draw: Callable[P, pygame.Surface], *args: P.args, **kwargs: P.kwargs) -> Picture:
        """What `draw` draws from these arguments, which must be positional and hashable."""
        shelf = self._deck if draw is cards.face else self._pictures
        picture = shelf.get((draw, args))
        if picture is None:
            picture = shelf[draw, args] = self._load(draw(*args, **kwargs))
            self.made += 1
        picture.used_in = self._scene_number
        return picture

    def tidy(self) -> None:
        """Between scenes, let go of what the last one did not use. Every scene needs the deck."""
        self._pictures = {
            key: kept for key, kept in self._pictures.items() if kept.used_in == self._scene_number
        }
        self._scene_number += 1

    def clear(self) -> None:
        self._pictures.clear()
        self._deck.clear()
