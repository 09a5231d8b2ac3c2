"""Which parts of the screen differ from one display list to the next."""

from itertools import zip_longest

import pygame

from cabinet.view.render.sprites import Sprite

_PADDING_PX = 3  # a turned sprite's smoothed edge spills a little past its corners

Patch = tuple[pygame.Rect, list[Sprite]]  # a rectangle, and the sprites to draw in it


class DamageTracker:
    """Remembers the last list and where its sprites lie, since nearly all of them are in the next one too."""

    def __init__(self) -> None:
        self._sprites: list[Sprite] = []
        self._bounds: dict[Sprite, pygame.Rect] = {}

    def patches(self, sprites: list[Sprite], screen: pygame.Rect) -> list[Patch]:
        """Rectangles that cover every difference between this list and the last."""
        before, known = self._sprites, self._bounds
        bounds = [known.get(sprite) or _padded_bounds(sprite) for sprite in sprites]
        self._sprites, self._bounds = sprites, dict(zip(sprites, bounds, strict=True))
        changed = known.keys() ^ self._bounds.keys()
        stayed_before, stayed = (
            [one for one in listed if one not in changed] for listed in (before, sprites)
        )
        if stayed_before != stayed:  # the drawing order changed
            changed.update(
                one
                for pair in zip_longest(stayed_before, stayed)
                if pair[0] != pair[1]
                for one in pair
                if one
            )
        patches: list[pygame.Rect] = []
        for sprite in changed:
            patch = (self._bounds.get(sprite) or known[sprite]).clip(screen)
            while (other := _worth_joining(patch, patches)) is not None:
                patch.union_ip(patches.pop(other))
            if patch:
                patches.append(patch)
        return [(patch, [sprites[index] for index in patch.collidelistall(bounds)]) for patch in patches]


def _worth_joining(patch: pygame.Rect, others: list[pygame.Rect]) -> int | None:
    """One that overlaps it so much that one rectangle around both is no larger than the two drawn apart."""
    for index in patch.collidelistall(others):
        other = others[index]
        both = patch.union(other)
        if both.w * both.h <= patch.w * patch.h + other.w * other.h:
            return index
    return None


def _padded_bounds(sprite: Sprite) -> pygame.Rect:
    return pygame.Rect(sprite.bounds()).inflate(2 * _PADDING_PX, 2 * _PADDING_PX)
