"""Which parts of the screen differ between two display lists."""

from itertools import zip_longest

import pygame

from cabinet.view.render.sprites import Sprite

_PADDING_PX = 3  # a turned sprite's smoothed edge spills a little past its corners


def changed_patches(
    before: list[Sprite], after: list[Sprite], screen: pygame.Rect
) -> list[tuple[pygame.Rect, list[Sprite]]]:
    """Rectangles that cover every difference between two lists, each with the sprites to draw in it."""
    changed = set(before) ^ set(after)
    unchanged = ([sprite for sprite in sprites if sprite not in changed] for sprites in (before, after))
    for was, now in zip_longest(*unchanged):
        if was != now:  # the drawing order changed
            changed.update(filter(None, (was, now)))
    patches: list[pygame.Rect] = []
    for sprite in changed:
        patch = _padded_bounds(sprite).clip(screen)
        while (other := patch.collidelist(patches)) >= 0:
            patch.union_ip(patches.pop(other))
        if patch:
            patches.append(patch)
    bounds = [_padded_bounds(sprite) for sprite in after]
    return [(patch, [after[index] for index in patch.collidelistall(bounds)]) for patch in patches]


def _padded_bounds(sprite: Sprite) -> pygame.Rect:
    return pygame.Rect(sprite.bounds()).inflate(2 * _PADDING_PX, 2 * _PADDING_PX)
