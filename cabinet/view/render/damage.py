"""Which parts of the screen differ from one display list to the next."""

from itertools import compress, count, zip_longest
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
        start, end = _shared_ends(self._sprites, sprites)
        old, new = slice(start, len(self._sprites) - end), slice(start, len(sprites) - end)
        before, after, bounds = self._sprites[old], sprites[new], self._bounds
        known = dict(zip(before, bounds[old], strict=True))
        self._sprites, bounds[old] = sprites, [known.get(one) or _padded_bounds(one) for one in after]
        known.update(zip(after, bounds[new], strict=True))
        changed = [known[sprite].clip(screen) for sprite in _differences(before, after)]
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
        return [(patch, [sprites[index] for index in patch.collidelistall(bounds)]) for patch in patches]


def _shared_ends(one: list[Sprite], other: list[Sprite]) -> tuple[int, int]:
    """How many sprites at the back of two lists are the same, and how many of the rest at the front."""
    shorter = min(len(one), len(other))
    start = next(compress(count(), map(ne, one, other)), shorter)
    end = next(compress(count(), map(ne, reversed(one), reversed(other))), shorter)
    return start, min(end, shorter - start)


def _differences(before: list[Sprite], after: list[Sprite]) -> set[Sprite]:
    """The sprites that have come, gone, or changed places in the drawing order."""
    changed = set(before) ^ set(after)
    stayed_before, stayed = ([one for one in listed if one not in changed] for listed in (before, after))
    if stayed_before != stayed:
        pairs = zip_longest(stayed_before, stayed)
        changed.update(one for pair in pairs if pair[0] != pair[1] for one in pair if one)
    return changed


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
