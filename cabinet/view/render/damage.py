"""Which parts of the screen differ from one display list to the next."""

from itertools import compress, count
from operator import ne

import pygame

from cabinet.view.render.sprites import Sprite

_PADDING_PX = 3  # a turned sprite's smoothed edge spills a little past its corners
# With more changes than this, or changes that add up to more area, it is quicker to draw the whole screen.
_MOST_JOINED = 300
_MOST_SCREENS = 1.5

Patch = tuple[pygame.Rect, list[Sprite]]  # a rectangle, and the sprites to draw in it


class DamageTracker:
    """Remembers the last list and where its sprites lie, since nearly all of them are in the next one too."""

    def __init__(self) -> None:
        self._sprites: list[Sprite] = []
        self._bounds: list[pygame.Rect] = []

    def patches(self, sprites: list[Sprite], screen: pygame.Rect) -> list[Patch]:
        """Rectangles that cover every difference between this list and the last."""
        changed = [bounds.clip(screen) for bounds in self._follow(sprites)]
        if (
            len(changed) > _MOST_JOINED
            or sum(one.w * one.h for one in changed) > _MOST_SCREENS * screen.w * screen.h
        ):
            return [(screen, sprites)]
        patches: list[pygame.Rect] = []
        for patch in changed:
            while (other := _worth_joining(patch, patches)) is not None:
                patch.union_ip(patches.pop(other))
            if patch:
                patches.append(patch)
        return [
            (patch, [sprites[index] for index in patch.collidelistall(self._bounds)]) for patch in patches
        ]

    def _follow(self, sprites: list[Sprite]) -> list[pygame.Rect]:
        """Remember this list, and give the bounds of the sprites that came, went, or changed their order."""
        start, end = _shared_ends(self._sprites, sprites)
        old = range(start, len(self._sprites) - end)
        old_index_of = dict(zip(self._sprites[old.start : old.stop], old, strict=True))
        changed: list[pygame.Rect] = []
        bounds: list[pygame.Rect] = []
        stayed: list[int] = []
        for sprite in sprites[start : len(sprites) - end]:
            if (index := old_index_of.pop(sprite, None)) is None:
                bounds.append(_padded_bounds(sprite))
                changed.append(bounds[-1])
            else:
                bounds.append(self._bounds[index])
                stayed.append(index)
        gone = set(old).difference(stayed)
        reordered = compress(stayed, map(ne, stayed, sorted(stayed)))
        changed += [self._bounds[index] for index in (*gone, *reordered)]
        self._sprites, self._bounds[old.start : old.stop] = sprites, bounds
        return changed


def _shared_ends(one: list[Sprite], other: list[Sprite]) -> tuple[int, int]:
    """How many sprites at the back of two lists are the same, and how many of the rest at the front."""
    shorter = min(len(one), len(other))
    start = next(compress(count(), map(ne, one, other)), shorter)
    end = next(compress(count(), map(ne, reversed(one), reversed(other))), shorter)
    return start, min(end, shorter - start)


def _worth_joining(patch: pygame.Rect, others: list[pygame.Rect]) -> int | None:
    """One that overlaps it so much that one rectangle around both is no larger than the two drawn apart."""
    for index in patch.collidelistall(others):
        other = others[index]
        both = patch.union(other)
        if both.w * both.h <= patch.w * patch.h + other.w * other.h:
            return index
    return None


def _padded_bounds(sprite: Sprite) -> pygame.Rect:
    bounds = pygame.Rect(sprite.bounds())
    return bounds.inflate(2 * _PADDING_PX, 2 * _PADDING_PX) if sprite.angle % 90 else bounds
