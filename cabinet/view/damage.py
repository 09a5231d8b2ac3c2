"""Which parts of the screen differ between two display lists."""

from collections.abc import Iterator

import pygame

from cabinet.view.sprites import Rect, Sprite

_SLACK_PX = 3  # a turned sprite's smoothed edge spills a little past its corners


def damaged(
    before: list[Sprite], after: list[Sprite], size: tuple[int, int]
) -> Iterator[tuple[Rect, list[Sprite]]]:
    """Patches that cover every change, each with the sprites to draw in it."""
    changed = set(before) ^ set(after)
    stayed = zip(
        (sprite for sprite in before if sprite not in changed),
        (sprite for sprite in after if sprite not in changed),
        strict=False,
    )
    changed |= {sprite for pair in stayed if pair[0] != pair[1] for sprite in pair}  # these changed depth
    patches: list[pygame.Rect] = []
    for sprite in changed:
        patch = _reach(sprite).clip((0, 0), size)
        while (other := patch.collidelist(patches)) >= 0:
            patch.union_ip(patches.pop(other))
        if patch:
            patches.append(patch)
    reaches = [_reach(sprite) for sprite in after]
    for patch in patches:
        yield (patch.x, patch.y, patch.w, patch.h), [after[index] for index in patch.collidelistall(reaches)]


def _reach(sprite: Sprite) -> pygame.Rect:
    return pygame.Rect(sprite.bounds()).inflate(2 * _SLACK_PX, 2 * _SLACK_PX)
