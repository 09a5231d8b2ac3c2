"""Which parts of the screen differ between two display lists."""

from itertools import zip_longest

import pygame

from cabinet.view.render.sprites import Sprite

_SLACK_PX = 3  # a turned sprite's smoothed edge spills a little past its corners


def damaged(
    before: list[Sprite], after: list[Sprite], screen: pygame.Rect
) -> list[tuple[pygame.Rect, list[Sprite]]]:
    """Patches that cover every change, each with the sprites to draw in it."""
    changed = set(before) ^ set(after)
    stayed = ([sprite for sprite in sprites if sprite not in changed] for sprites in (before, after))
    for was, now in zip_longest(*stayed):
        if was != now:  # they changed depth
            changed.update(filter(None, (was, now)))
    patches: list[pygame.Rect] = []
    for sprite in changed:
        patch = _reach(sprite).clip(screen)
        while (other := patch.collidelist(patches)) >= 0:
            patch.union_ip(patches.pop(other))
        if patch:
            patches.append(patch)
    reaches = [_reach(sprite) for sprite in after]
    return [(patch, [after[index] for index in patch.collidelistall(reaches)]) for patch in patches]


def _reach(sprite: Sprite) -> pygame.Rect:
    return pygame.Rect(sprite.bounds()).inflate(2 * _SLACK_PX, 2 * _SLACK_PX)
