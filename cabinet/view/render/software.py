"""Draws display lists without a GPU, redrawing only the rectangles (patches) that changed.

SDL's own software renderer rotates, scales and tints every sprite in every frame, and then sends the whole
window to the display. Here a sprite is transformed once for as long as it shows, and only the patches are
sent.
"""

import pygame

from cabinet.view.palette import BLACK
from cabinet.view.render.damage import DamageTracker, Patch
from cabinet.view.render.sprites import SOLID, Picture, Size, Sprite
from cabinet.view.render.transforms import TransformCache
from cabinet.view.sdl import focused_window, sdl

_BAND_PX = 8_000  # the area of the band with which a rectangle is filled
_WORTH_HIDING_PX = 12_000  # drawing around a smaller area costs more in extra blits than it saves
_FULLSCREEN_DESKTOP = 0x1001


class SurfaceOutput:
    """Draws display lists onto a surface, which need not be a window's. `Screen` documents the methods."""

    def __init__(self, surface: pygame.Surface) -> None:
        self._frame = surface
        self._transforms = TransformCache(surface.get_size())
        self._queued: list[Patch] = []
        self._damage = DamageTracker()
        self._unsent: list[pygame.Rect] = []

    @property
    def size(self) -> Size:
        return self._frame.get_size()

    def load(self, surface: pygame.Surface) -> Picture:
        if surface.get_masks()[3]:
            return Picture(*surface.get_size(), surface)
        copy = _opaque_surface(*surface.get_size())
        copy.blit(surface, (0, 0))
        return Picture(*copy.get_size(), copy, is_opaque=True)

    def submit(self, sprites: list[Sprite], shown: list[Sprite] | None) -> None:
        """Queue the drawing, as a GPU renderer does. `shown` is the list on the screen now, if known."""
        whole = self._frame.get_rect()
        self._queued += self._damage.patches(sprites, whole)
        if shown is None or sum(patch.w * patch.h for patch, _ in self._queued) > whole.w * whole.h:
            self._queued = [(whole, sprites)]
        self._transforms.next_frame(sprites)

    def screenshot(self) -> pygame.Surface:
        self._draw_queued()
        return self._frame.copy()

    def _draw_queued(self) -> None:
        for patch, sprites in self._queued:
            self._draw_patch(patch, sprites)
            self._unsent.append(patch)
        self._frame.set_clip(None)
        self._queued = []

    def _draw_patch(self, patch: pygame.Rect, sprites: list[Sprite]) -> None:
        """What lies under an opaque rectangle, such as a seat's mat, is drawn only around it."""
        frame = self._frame
        depth, hidden = _topmost_cover(patch, sprites)
        for strip in _around(hidden, patch) if hidden != patch else ():
            if hidden:
                self._draw_patch(strip, sprites[:depth])
            else:
                frame.set_clip(strip)
                frame.fill(BLACK)
        frame.set_clip(patch)
        for sprite in sprites[depth:]:
            picture, (x, y, w, h), _angle, alpha, _tint, _fleeting = sprite
            if picture is SOLID:
                self._fill(sprite, patch.clip(x, y, w, h))
                continue
            surface = self._transforms.get(sprite)
            if not picture.is_opaque:
                surface.set_alpha(alpha)
            across, down = surface.get_size()
            frame.blit(surface, (x + (w - across) // 2, y + (h - down) // 2))

    def _fill(self, sprite: Sprite, rect: pygame.Rect) -> None:
        """Unless the rectangle is small, copies a band over and over, which is quicker than `fill`.

        A plain fill writes past the CPU's cache, which slows what is drawn on it next. A blended one is
        twenty times slower than this on pygame 2.6.
        """
        if not rect:
            return
        if sprite.alpha == 255 and rect.w * rect.h <= _BAND_PX:
            self._frame.fill(sprite.tint, rect)
            return
        rows = min(max(_BAND_PX // rect.w, 1), rect.h)
        band = (
            _opaque_surface(rect.w, rows)
            if sprite.alpha == 255
            else pygame.Surface((rect.w, rows), pygame.SRCALPHA, 32)
        )
        band.fill((*sprite.tint, sprite.alpha))
        for y in range(rect.top, rect.bottom, rows):
            self._frame.blit(band, (rect.x, y), (0, 0, rect.w, rect.bottom - y))


class SoftwareOutput(SurfaceOutput):
    """A window that is drawn by blitting surfaces."""

    name = "software patches"
    waits_for_vsync = False
    # The most memory that art takes in the benchmark, in screenfuls of pixels. That is the felt, the cards,
    # an upright table's art, the transforms, and the gaps between them.
    screens_of_art = 9.0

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


def _opaque_surface(w: int, h: int) -> pygame.Surface:
    """A surface with no alpha, padded so that its rows are not aligned to 16 bytes.

    On x86, SDL bypasses the CPU's cache when it copies aligned rows, which slows what is drawn on them next.
    """
    return pygame.Surface((w | 1, h), 0, 32).subsurface(0, 0, w, h)


def _topmost_cover(patch: pygame.Rect, sprites: list[Sprite]) -> tuple[int, pygame.Rect]:
    """The index of the last sprite that hides much of the patch, and what it hides. That may be nothing."""
    least_px = max(patch.w * patch.h // 5, _WORTH_HIDING_PX)
    for depth in reversed(range(len(sprites))):
        sprite = sprites[depth]
        if sprite.picture.is_opaque and sprite.alpha == 255 and not sprite.angle:
            hidden = patch.clip(sprite.rect)
            if hidden == patch or hidden.w * hidden.h >= least_px:
                return depth, hidden
    return 0, pygame.Rect(patch.topleft, (0, 0))


def _around(hole: pygame.Rect, patch: pygame.Rect) -> list[pygame.Rect]:
    """The rest of a patch, as up to four strips."""
    strips = (
        pygame.Rect(patch.x, patch.y, patch.w, hole.top - patch.top),
        pygame.Rect(patch.x, hole.y, hole.left - patch.left, hole.h),
        pygame.Rect(hole.right, hole.y, patch.right - hole.right, hole.h),
        pygame.Rect(patch.x, hole.bottom, patch.w, patch.bottom - hole.bottom),
    )
    return [strip for strip in strips if strip]
