"""Scales, rotates and tints sprites with no GPU, and keeps the results for as long as they show."""

import pygame

from cabinet.panel import Color
from cabinet.view.palette import WHITE
from cabinet.view.render.sprites import Picture, Size, Sprite

_NEARLY_OPAQUE = 249
_UNSEEN_DEGREES = 4  # a card in flight is not turned by so little, since turning is dear and nobody can tell
_SPARE_PX = 250_000  # transforms that no longer show are dropped whenever this much has been added

_Key = tuple[Picture, int, int, float, Color]


class TransformCache:
    def __init__(self, screen_size: Size) -> None:
        # A background that is stretched over the screen always goes here. Getting so much new memory from the
        # system in the middle of a frame can take longer than the stretching does.
        self._background = pygame.Surface(screen_size, 0, 32)
        self._background_key: _Key | None = None
        self._transformed: dict[_Key, pygame.Surface] = {}
        self._added_px = 0
        self._fleeting: dict[_Key, pygame.Surface] = {}  # these will have another size by the next frame
        self._showing: list[Sprite] = []

    def next_frame(self, sprites: list[Sprite]) -> None:
        """The transforms of this display list are the ones to keep."""
        self._showing = sprites
        self._fleeting.clear()

    def get(self, sprite: Sprite) -> pygame.Surface:
        key = _key(sprite)
        surface = (self._fleeting if sprite.fleeting else self._transformed).get(key)
        if surface is not None:
            return surface
        if sprite.fleeting:
            return self._fleeting.setdefault(key, transformed(sprite.picture.texture, sprite))
        if self._is_stretched_background(sprite):
            return self._stretch_background(sprite)
        self._added_px += sprite.rect[2] * sprite.rect[3]
        if self._added_px > _SPARE_PX:
            self._drop_unused()  # first, so that their memory is reused
        # A cocktail table shows most things twice, and turning the first is quicker than scaling a second.
        opposite = self._transformed.get(_key(sprite._replace(angle=(sprite.angle + 180) % 360)))
        if opposite and not sprite.angle % 90:
            return self._transformed.setdefault(key, pygame.transform.flip(opposite, True, True))
        return self._transformed.setdefault(key, transformed(sprite.picture.texture, sprite))

    def _is_stretched_background(self, sprite: Sprite) -> bool:
        texture, size = sprite.picture.texture, sprite.rect[2:]
        is_plain = sprite.picture.is_opaque and not sprite.angle and sprite.tint == WHITE
        return is_plain and size != texture.get_size() and self._background.get_rect().contains((0, 0), size)

    def _stretch_background(self, sprite: Sprite) -> pygame.Surface:
        if self._background_key:
            self._transformed.pop(self._background_key, None)
        self._background_key, size = _key(sprite), sprite.rect[2:]
        surface = self._transformed[self._background_key] = self._background.subsurface((0, 0), size)
        return pygame.transform.smoothscale(sprite.picture.texture, size, surface)

    def _drop_unused(self) -> None:
        in_use = map(_key, self._showing)
        self._transformed = {key: self._transformed[key] for key in in_use if key in self._transformed}
        self._added_px = 0


def transformed(surface: pygame.Surface, sprite: Sprite) -> pygame.Surface:
    """A sprite's picture, scaled, rotated and tinted. Returns `surface` itself if none is needed."""
    original, size, smooth = surface, sprite.rect[2:], not sprite.fleeting
    angle, square = sprite.angle, 90 * round(sprite.angle / 90)
    if sprite.fleeting and abs(angle - square) <= _UNSEEN_DEGREES:
        angle = square
    if size != surface.get_size():
        surface = (pygame.transform.smoothscale if smooth else pygame.transform.scale)(surface, size)
    if smooth and angle % 90:
        surface = pygame.transform.rotozoom(surface, -angle, 1)
    elif angle % 360 == 180:
        surface = pygame.transform.flip(surface, True, True)  # twice as quick as turning it
    elif angle % 360:
        surface = pygame.transform.rotate(surface, -angle)
    resampled = size != original.get_size() or angle % 90
    if resampled and all(size) and _NEARLY_OPAQUE <= surface.get_at(surface.get_rect().center).a < 255:
        _restore_opacity(surface)
    if sprite.tint != WHITE:
        surface = surface.copy() if surface is original else surface
        surface.fill(sprite.tint, special_flags=pygame.BLEND_RGB_MULT)
    return surface


def _restore_opacity(surface: pygame.Surface) -> None:
    """Smoothing rounds alpha down, to about 252, so that one card would show through another."""
    lost = surface.copy()
    lost.fill((0, 0, 0, 6), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(lost, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)


def _key(sprite: Sprite) -> _Key:
    return sprite.picture, sprite.rect[2], sprite.rect[3], sprite.angle, sprite.tint
