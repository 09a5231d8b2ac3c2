"""Draws display lists without a GPU, redrawing only the rectangles (patches) that changed.

SDL's own software renderer rotates, scales and tints every sprite in every frame, and then sends the whole
window to the display. Here a sprite is transformed once for as long as it shows, and only the patches are
sent.
"""

import pygame

from cabinet.view.palette import WHITE
from cabinet.view.render.damage import DamageTracker, Patch
from cabinet.view.render.sprites import SOLID, Picture, Size, Sprite
from cabinet.view.sdl import focused_window, sdl

_BAND_PX = 16
_NEARLY_OPAQUE = 249
_SPARE_TRANSFORMS = 12  # those that are no longer showing are dropped this many at a time
_FULLSCREEN_DESKTOP = 0x1001


def transformed(surface: pygame.Surface, sprite: Sprite) -> pygame.Surface:
    """A sprite's picture, scaled, rotated and tinted. Returns `surface` itself if none is needed."""
    original, size = surface, sprite.rect[2:]
    if size != surface.get_size():
        surface = pygame.transform.smoothscale(surface, size)
    if sprite.angle % 90:
        surface = pygame.transform.rotozoom(surface, -sprite.angle, 1)
    elif sprite.angle % 360:
        surface = pygame.transform.rotate(surface, -sprite.angle)
    resampled = size != original.get_size() or sprite.angle % 90
    if resampled and all(size) and _NEARLY_OPAQUE <= surface.get_at(surface.get_rect().center).a < 255:
        _restore_opacity(surface)
    if sprite.tint != WHITE:
        surface = surface.copy() if surface is original else surface
        surface.fill(sprite.tint, special_flags=pygame.BLEND_RGB_MULT)
    return surface


def _restore_opacity(surface: pygame.Surface) -> None:
    """Scaling and turning round alpha down, to about 252, so that one card would show through another."""
    lost = surface.copy()
    lost.fill((0, 0, 0, 6), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(lost, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)


class SurfaceOutput:
    """Draws display lists onto a surface, which need not be a window's. `Screen` documents the methods."""

    def __init__(self, surface: pygame.Surface) -> None:
        self._frame = surface
        self._transformed: dict[object, pygame.Surface] = {}
        self._queued: list[Patch] = []
        self._damage = DamageTracker()
        self._transforms_kept = 0
        self._showing: list[Sprite] = []
        self._unsent: list[pygame.Rect] = []

    @property
    def size(self) -> Size:
        return self._frame.get_size()

    def load(self, surface: pygame.Surface) -> Picture:
        return Picture(*surface.get_size(), surface)

    def submit(self, sprites: list[Sprite], shown: list[Sprite] | None) -> None:
        """Queue the drawing, as a GPU renderer does. `shown` is the list on the screen now, if known."""
        whole = self._frame.get_rect()
        self._queued += self._damage.patches(sprites, whole)
        if shown is None or sum(patch.w * patch.h for patch, _ in self._queued) > whole.w * whole.h:
            self._queued = [(whole, sprites)]
        self._showing = sprites

    def screenshot(self) -> pygame.Surface:
        self._draw_queued()
        return self._frame.copy()

    def _draw_queued(self) -> None:
        frame = self._frame
        for patch, sprites in self._queued:
            frame.set_clip(patch)
            if not (sprites and _covers(sprites[0], patch)):
                frame.fill((0, 0, 0))
            for sprite in sprites:
                if sprite.picture is SOLID:
                    self._fill(sprite, patch)
                else:
                    self._blit(sprite)
            self._unsent.append(patch)
        frame.set_clip(None)
        self._queued = []
        if len(self._transformed) > self._transforms_kept + _SPARE_TRANSFORMS or self._unsent == [
            frame.get_rect()
        ]:
            in_use = map(_transform_key, self._showing)
            self._transformed = {key: self._transformed[key] for key in in_use if key in self._transformed}
            self._transforms_kept = len(self._transformed)

    def _fill(self, sprite: Sprite, patch: pygame.Rect) -> None:
        rect = patch.clip(sprite.rect)
        if sprite.alpha == 255:
            self._frame.fill(sprite.tint, rect)
        elif rect:  # a blended fill would do, but on pygame 2.6 it is twenty times slower than this
            band = pygame.Surface((rect.w, _BAND_PX), pygame.SRCALPHA, 32)
            band.fill((*sprite.tint, sprite.alpha))
            for y in range(rect.top, rect.bottom, _BAND_PX):
                self._frame.blit(band, (rect.x, y), (0, 0, rect.w, rect.bottom - y))

    def _blit(self, sprite: Sprite) -> None:
        surface = self._transformed.get(key := _transform_key(sprite))
        if surface is None:
            surface = self._transformed[key] = transformed(sprite.picture.texture, sprite)
        if surface.get_masks()[3]:
            surface.set_alpha(sprite.alpha)
        x, y, w, h = sprite.rect
        self._frame.blit(surface, (x + (w - surface.get_width()) // 2, y + (h - surface.get_height()) // 2))


class SoftwareOutput(SurfaceOutput):
    """A window that is drawn by blitting surfaces."""

    name = "software patches"
    waits_for_vsync = False

    def __init__(
        self, title: str, icon: pygame.Surface, size: Size, *, fullscreen: bool, resizable: bool
    ) -> None:
        pygame.display.set_caption(title)
        pygame.display.set_icon(icon)
        window = pygame.display.set_mode(size, fullscreen * pygame.FULLSCREEN | resizable * pygame.RESIZABLE)
        super().__init__(window)

    @property
    def size_in_points(self) -> Size:
        return self.size

    def set_fullscreen(self, fullscreen: bool) -> None:
        """pygame's own way would change the display's mode, or stretch the picture."""
        if window := focused_window():
            sdl().SDL_SetWindowFullscreen(window, _FULLSCREEN_DESKTOP * fullscreen)

    def present(self) -> None:
        self._draw_queued()
        pygame.display.update(self._unsent)
        self._unsent = []

    def close(self) -> None:
        pygame.display.quit()


def _transform_key(sprite: Sprite) -> object:
    return sprite.picture, sprite.rect[2], sprite.rect[3], sprite.angle, sprite.tint


def _covers(sprite: Sprite, patch: pygame.Rect) -> bool:
    """Whether an opaque sprite fills the whole patch, so that the patch need not be cleared."""
    opaque = sprite.alpha == 255 if sprite.picture is SOLID else not sprite.picture.texture.get_masks()[3]
    return opaque and pygame.Rect(sprite.rect).contains(patch)
