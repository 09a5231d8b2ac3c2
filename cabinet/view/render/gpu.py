"""Draws display lists as textures: the only user of `pygame._sdl2`, which is marked experimental."""

import sys
from weakref import WeakSet

import pygame
from pygame._sdl2 import video

from cabinet.view.render.sprites import SOLID, Picture, Size, Sprite

_BLEND = 1
_HIGH_DPI = {"allow_high_dpi" if getattr(pygame, "IS_CE", False) else "allow_highdpi": True}


class GpuOutput:
    """A window that is drawn by one of SDL's renderers. `Screen` documents the methods."""

    screens_of_art = 1.5  # as for `SoftwareOutput`, but only the layers of a sign that is being drawn

    def __init__(
        self, title: str, icon: pygame.Surface, size: Size, *, fullscreen: bool, resizable: bool, vsync: bool
    ) -> None:
        if fullscreen:
            native = size == pygame.display.get_desktop_sizes()[0]
            self._window = video.Window(
                title, size, **{"fullscreen_desktop" if native else "fullscreen": True}, **_HIGH_DPI
            )
        else:
            self._window = video.Window(title, size, resizable=resizable, **_HIGH_DPI)
        self._window.set_icon(icon)
        self._renderer, self.name = _best_renderer(self._window, vsync)
        self._renderer.draw_blend_mode = _BLEND
        self.waits_for_vsync = vsync and self.name != "software"
        self._pictures: WeakSet[Picture] = WeakSet()

    @property
    def size(self) -> Size:
        return self._renderer.get_viewport().size

    @property
    def size_in_points(self) -> Size:
        w, h = self._window.size
        return w, h

    def set_fullscreen(self, fullscreen: bool) -> None:
        if fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def load(self, surface: pygame.Surface) -> Picture:
        picture = Picture(*surface.get_size(), video.Texture.from_surface(self._renderer, surface))
        self._pictures.add(picture)
        return picture

    def submit(self, sprites: list[Sprite], _shown: list[Sprite] | None) -> None:
        renderer = self._renderer
        renderer.draw_color = (0, 0, 0, 255)
        renderer.clear()
        for picture, rect, angle, alpha, tint, _fleeting in sprites:
            if picture is SOLID:
                renderer.draw_color = (*tint, alpha)
                renderer.fill_rect(rect)
            else:
                texture = picture.texture
                texture.alpha = alpha
                texture.color = tint
                texture.draw(None, rect, angle)

    def present(self) -> None:
        self._renderer.present()

    def screenshot(self) -> pygame.Surface:
        return self._renderer.to_surface()

    def close(self) -> None:
        # SDL frees a window's textures with it. Drop ours first, or they would be freed twice.
        for picture in self._pictures:
            picture.texture = None
        del self._renderer
        self._window.destroy()


def by_preference(renderers: list[str], platform: str) -> list[str]:
    """SDL lists the native ones first: Direct3D, or Metal. But a Pi's GPU supports OpenGL ES best."""
    accelerated = [name for name in renderers if name != "software"]
    return sorted(accelerated, key=lambda name: platform == "linux" and name != "opengles2")


def _best_renderer(window: video.Window, vsync: bool) -> tuple[video.Renderer, str]:
    """The first accelerated renderer that starts, or else SDL's software one, with its name."""
    names = [driver.name for driver in video.get_drivers()]
    for name in by_preference(names, sys.platform):
        try:
            return video.Renderer(window, names.index(name), vsync=vsync), name
        except (pygame.error, RuntimeError):
            continue
    return video.Renderer(window, names.index("software")), "software"
