"""The window and its renderer: the only user of `pygame._sdl2`, which is marked experimental."""

import os
import sys
from pathlib import Path
from typing import Literal
from weakref import WeakSet

import pygame
from pygame._sdl2 import video

from cabinet.errors import CabinetError
from cabinet.view.damage import damaged
from cabinet.view.sprites import SOLID, Picture, Rect, Sprite

Mode = Literal["window", "fullscreen", "headless"]
Size = tuple[int, int]

_BLEND = 1
_UNSEEN = ("offscreen", "dummy")
_NO_DISPLAY = (
    "There is no display to draw on. Run this on a desktop or on a Pi's own screen, "
    "or watch a game without one: speed-cabinet demo --headless --frames DIR"
)
_NO_KMS = (
    "The screen cannot be opened through KMSDRM. It needs pygame-ce (not pygame), a monitor, no desktop "
    "running, and a user in the groups video and render. `speed-cabinet doctor` checks each of those."
)


def _has_gpu() -> bool:
    """With no GPU, OpenGL is emulated and redraws every pixel, which is far slower than our own way."""
    dev = Path("/dev")
    return sys.platform != "linux" or any(any(dev.glob(node)) for node in ("dri/renderD*", "nvidia0", "dxg"))


def start_video(mode: Mode) -> str:
    """Start SDL's video, and name its driver."""
    if mode == "headless":
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    named = os.environ.get("SDL_VIDEODRIVER", "").lower()
    os.environ.setdefault("SDL_VIDEO_DOUBLE_BUFFER", "1")  # saves a frame of lag under KMSDRM
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ["SDL_RENDER_SCALE_QUALITY"] = "linear"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise CabinetError(_NO_KMS if named == "kmsdrm" else f"{_NO_DISPLAY} ({error})") from error
    driver = pygame.display.get_driver().lower()
    if driver in _UNSEEN and driver != named:  # SDL's silent last resort
        pygame.display.quit()
        raise CabinetError(_NO_DISPLAY)
    return driver


class Screen:
    """`size` may be None for the display's own. `renderer` is the setting screen.renderer."""

    def __init__(self, mode: Mode, size: Size | None, renderer: str = "auto", *, vsync: bool = True) -> None:
        driver = start_video(mode)
        software = renderer == "software" or mode == "headless" or (renderer == "auto" and not _has_gpu())
        if software and driver == "x11":
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # or SDL would present through OpenGL
        try:
            self._window = _open_window(mode, size)
            self._renderer, self.renderer_name = _open_renderer(self._window, software=software, vsync=vsync)
        except (pygame.error, RuntimeError) as error:
            pygame.display.quit()
            raise CabinetError(
                f"The screen cannot be opened ({error}). "
                'Try screen.size = "auto" or screen.renderer = "software".'
            ) from error
        self._renderer.draw_blend_mode = _BLEND
        self._software = self.renderer_name == "software"
        self.waits_for_vsync = vsync and not self._software
        self._shown: list[Sprite] | None = None
        self._shown_size = self.size
        self._pictures: WeakSet[Picture] = WeakSet()

    @property
    def size(self) -> Size:
        w, h = self._window.size
        return w, h

    def load(self, surface: pygame.Surface) -> Picture:
        picture = Picture(*surface.get_size(), video.Texture.from_surface(self._renderer, surface))
        self._pictures.add(picture)
        return picture

    def forget(self) -> None:
        """The window's contents were lost, so the next list is drawn in full."""
        self._shown = None

    def submit(self, sprites: list[Sprite]) -> bool:
        """Draw a display list, ready for `present`. If it is already showing, draw nothing and say False."""
        size = self.size
        shown = self._shown if size == self._shown_size else None
        if sprites == shown:
            return False
        self._shown, self._shown_size = sprites, size
        if self._software and shown is not None:
            # The last frame is still in the window, and every pixel costs, so redraw only what changed.
            for patch, inside in damaged(shown, sprites, size):
                self._draw(inside, patch)
            self._renderer.set_viewport(None)
        else:
            self._renderer.draw_color = (0, 0, 0, 255)
            self._renderer.clear()
            self._draw(sprites, None)
        return True

    def present(self) -> None:
        self._renderer.present()

    def photograph(self) -> pygame.Surface:
        """What was last submitted. With a GPU, call this before `present`."""
        return self._renderer.to_surface()

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            pygame.image.save(self.photograph(), file, "png")

    def close(self) -> None:
        # SDL frees a window's textures with it. One that Python still held would later be freed again.
        for picture in self._pictures:
            picture.texture = None
        del self._renderer
        self._window.destroy()

    def _draw(self, sprites: list[Sprite], patch: Rect | None) -> None:
        renderer = self._renderer
        if patch:
            renderer.set_viewport(patch)
        for picture, rect, angle, alpha, tint in sprites:
            if patch:
                rect = (rect[0] - patch[0], rect[1] - patch[1], rect[2], rect[3])
            if picture is SOLID:
                renderer.draw_color = (*tint, alpha)
                renderer.fill_rect(rect)
            else:
                texture = picture.texture
                texture.alpha = alpha
                texture.color = tint
                texture.draw(None, rect, angle)


def _open_window(mode: Mode, size: Size | None) -> video.Window:
    desktop = pygame.display.get_desktop_sizes()[0]
    if mode == "fullscreen":
        pygame.mouse.set_visible(False)
        how = {"fullscreen": True} if size else {"fullscreen_desktop": True}
        return video.Window("Speed Cabinet", size or desktop, **how)
    if size is None:
        width = min(1600, round(desktop[0] * 0.92), round(desktop[1] * 0.86 * 16 / 9))
        size = (width, width * 9 // 16)
    return video.Window("Speed Cabinet", size, resizable=mode == "window")


def _open_renderer(window: video.Window, *, software: bool, vsync: bool) -> tuple[video.Renderer, str]:
    names = [driver.name for driver in video.get_drivers()]
    if not software:
        # OpenGL ES is what a Pi's GPU speaks best.
        for name in sorted(
            set(names) - {"software"}, key=lambda name: (name != "opengles2", names.index(name))
        ):
            try:
                return video.Renderer(window, names.index(name), vsync=vsync), name
            except (pygame.error, RuntimeError):
                continue
    return video.Renderer(window, names.index("software")), "software"
