"""The screen: opens a window, chooses its renderer, and skips frames in which nothing has changed."""

import logging
import os
import sys
from io import BytesIO
from pathlib import Path
from typing import Literal

import pygame

from cabinet.errors import CabinetError
from cabinet.installed import COMMAND
from cabinet.panel import SEAT_CAPS
from cabinet.pi_model import on_a_pi
from cabinet.view.art.shapes import button
from cabinet.view.palette import BLACK
from cabinet.view.quiet_stderr import quiet_stderr
from cabinet.view.render.display_mode import DisplayMode, choose_mode, current_hz, set_mode
from cabinet.view.render.gpu import GpuOutput
from cabinet.view.render.heap import reserve_heap
from cabinet.view.render.software import SoftwareOutput
from cabinet.view.render.sprites import SOLID, Picture, Size, Sprite
from cabinet.view.render.standby import Standby

Mode = Literal["window", "fullscreen", "headless"]

_log = logging.getLogger(__name__)
NOT_ENOUGH_MEMORY = (
    "There is not enough memory to draw the game. "
    "Close other programs, or choose a smaller screen.size or --size, such as 1280x720."
)
BYTES_PER_PIXEL = 4
_TITLE = "Speed Cabinet"
_INVISIBLE_DRIVERS = ("offscreen", "dummy")
_NO_DISPLAY = (
    "There is no display to draw on. Run this on a desktop or on a Pi's own screen, "
    f"or watch a game without one: {COMMAND} demo --headless --frames DIR"
)
_NO_KMS = (
    "The screen cannot be opened through KMSDRM. It needs pygame-ce (not pygame), a monitor, no desktop "
    f"running, and a user in the groups video and render. `{COMMAND} doctor` checks each of those."
)
_NOT_INSTALLED = (
    f"This Pi's screen cannot be opened. To set it up, run: sudo {COMMAND} install, and then restart. "
    f"If that is done, the game has the screen already, or `{COMMAND} doctor` says what is wrong."
)


def _has_gpu() -> bool:
    """Whether there is a GPU. Without one, emulated OpenGL is far slower than `SoftwareOutput`."""
    dev = Path("/dev")
    return sys.platform != "linux" or any(any(dev.glob(node)) for node in ("dri/renderD*", "nvidia0", "dxg"))


def _why_no_screen(otherwise: str) -> str:
    """On a Pi with no desktop, the usual cause is that `install` has not yet fetched the libraries."""
    if os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm":
        return otherwise
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return _NOT_INSTALLED if on_a_pi() and not has_desktop else otherwise


def start_video(mode: Mode) -> str:
    """Start SDL's video system, and return the name of its driver."""
    if mode == "headless":
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    named = os.environ.get("SDL_VIDEODRIVER", "").lower()
    os.environ.setdefault("SDL_VIDEO_DOUBLE_BUFFER", "1")  # saves a frame of lag under KMSDRM
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ["SDL_RENDER_SCALE_QUALITY"] = "linear"
    os.environ.setdefault("SDL_RENDER_BATCHING", "1")  # naming a renderer would turn it off
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows stretches the picture
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # the click that raises the window counts too
    try:
        with quiet_stderr():
            pygame.display.init()
    except pygame.error as error:
        raise CabinetError(
            _NO_KMS if named == "kmsdrm" else _why_no_screen(f"{_NO_DISPLAY} ({error})")
        ) from error
    driver = pygame.display.get_driver().lower()
    if driver in _INVISIBLE_DRIVERS and driver != named:  # SDL falls back on these without saying so
        pygame.display.quit()
        raise CabinetError(_why_no_screen(_NO_DISPLAY))
    return driver


class Screen:
    """An open window or full screen, which shows display lists.

    A `size` of None means the default for the mode, or a window's `last_size` as far as the desktop has room.
    `renderer` is the setting screen.renderer.
    """

    def __init__(
        self,
        mode: Mode,
        size: Size | None,
        renderer: str = "auto",
        *,
        vsync: bool = True,
        last_size: Size | None = None,
    ) -> None:
        driver = start_video(mode)
        self.has_desktop = driver != "kmsdrm"
        # The display's size and refresh rate, where they are ours to choose.
        self.display_mode: DisplayMode | None = None
        if mode == "fullscreen" and not self.has_desktop:
            self.display_mode = choose_mode(size)
            size = self.display_mode.size
        self._is_window, self.fullscreen = mode == "window", mode == "fullscreen"
        size = size or _default_size(mode, last_size)
        kind = {"fullscreen": mode == "fullscreen", "resizable": mode == "window"}
        icon = button(SEAT_CAPS[0].color, "star", 48, False)
        self._output: GpuOutput | SoftwareOutput
        try:
            if renderer == "gpu" or (renderer == "auto" and driver not in _INVISIBLE_DRIVERS and _has_gpu()):
                self._output = GpuOutput(_TITLE, icon, size, vsync=vsync, **kind)
            else:
                if driver == "x11":  # or SDL would send the patches through emulated OpenGL
                    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
                self._output = SoftwareOutput(_TITLE, icon, size, **kind)
        except (pygame.error, RuntimeError) as error:
            if "out of memory" in str(error).lower():
                raise CabinetError(NOT_ENOUGH_MEMORY) from error
            advice = 'Try screen.size = "auto" or screen.renderer = "software".'
            raise CabinetError(_why_no_screen(f"The screen cannot be opened ({error}). {advice}")) from error
        if self.display_mode and not set_mode(self.display_mode):
            _log.warning("The display refused %s: %s", self.display_mode, pygame.get_error())
        pygame.mouse.set_visible(mode != "fullscreen")
        self.renderer_name = self._output.name
        self.waits_for_vsync = self._output.waits_for_vsync
        self.refresh_hz = self.display_mode.hz if self.display_mode else current_hz()
        self._shown: list[Sprite] | None = None
        self._shown_size = self.size
        self._size_before_fullscreen = self.size_in_points
        self._may_be_blank = False
        self._standby, self._asleep = Standby(), False
        self.has_shown = False  # whether `present` has finished yet
        if self.display_mode:
            self._warm_up(icon)

    def _warm_up(self, art: pygame.Surface) -> None:
        """Show a black frame, so that the mode is set and shaders are compiled before the game's clock
        starts.
        """
        sprites = [Sprite(picture, (0, 0, 8, 8), 0, 128, BLACK) for picture in (SOLID, self.load(art))]
        self._output.submit(sprites, None)
        self._output.present()

    def reserve_memory(self) -> None:
        """Get the memory that art will need now, so that no frame waits for the system to supply it."""
        w, h = self.size
        reserve_heap(round(w * h * BYTES_PER_PIXEL * self._output.screens_of_art))

    def notice(self) -> str | None:
        """A sentence for the owner, if the display is too slow to play on."""
        if self.display_mode and self.display_mode.is_slow:
            return f"The screen runs at only {self.display_mode.hz} Hz. Try another screen.size or monitor."
        return None

    @property
    def size(self) -> Size:
        return self._output.size

    @property
    def size_in_points(self) -> Size:
        """The size as the desktop counts it. On a high-DPI display a point is more than one pixel."""
        return self._output.size_in_points

    @property
    def windowed_size(self) -> Size:
        """The size in points that the window has when it is not full screen."""
        return self._size_before_fullscreen if self.fullscreen else self.size_in_points

    def pixel_at(self, point: tuple[int, int]) -> tuple[int, int]:
        """The pixel under a mouse position, which is in points."""
        (w_px, h_px), (w, h) = self.size, self.size_in_points
        return point[0] * w_px // w, point[1] * h_px // h

    def toggle_fullscreen(self) -> None:
        """A window fills the desktop, or comes back from that. A cabinet's screen stays as it is."""
        if self._is_window:
            self._size_before_fullscreen = self.windowed_size
            self.fullscreen = not self.fullscreen
            self._output.set_fullscreen(self.fullscreen)
            self.invalidate()

    def load(self, surface: pygame.Surface) -> Picture:
        """Turn a surface into a picture that this screen can draw."""
        return self._output.load(surface)

    def invalidate(self) -> None:
        """Draw the next display list in full. Call this when the window's contents have been lost."""
        self._shown = None

    def sleep(self) -> None:
        """Show black, and put a monitor that no desktop controls in standby. Until `wake`, draw nothing."""
        if not self._asleep:
            self._asleep = True
            self._output.submit([Sprite(SOLID, (0, 0, *self.size), 0, 255, BLACK)], None)
            self.present()
            if not self.has_desktop:
                self._standby.begin()

    def wake(self) -> None:
        """If the monitor does not come on, the screen stays asleep, and the next call tries again."""
        if self._asleep and self._standby.end():
            self._asleep = False
            self.invalidate()

    def submit(self, sprites: list[Sprite]) -> bool:
        """Queue a display list for `present`. Returns False, and does nothing, if it is showing already."""
        if self._asleep:
            return False
        size = self.size
        shown = self._shown if size == self._shown_size else None
        # KMSDRM makes its surface again during the first swap after a change of mode or size, which throws
        # away what was drawn. So the first list after one is drawn twice, in case nothing on it ever moves.
        repeat, self._may_be_blank = self._may_be_blank, shown is None and not self.has_desktop
        shown = None if repeat else shown
        if sprites == shown:
            return False
        self._shown, self._shown_size = sprites, size
        self._output.submit(sprites, shown)
        return True

    def present(self) -> None:
        """Show what was submitted. With vsync, this waits for the display."""
        self._output.present()
        self.has_shown = True

    def screenshot(self) -> pygame.Surface:
        """A screenshot of what was last submitted. With a GPU, call this before `present`."""
        return self._output.screenshot()

    def save(self, path: Path) -> None:
        # Not straight to the file: pygame swallows whatever a file's `write` raises, even Ctrl-C.
        png = BytesIO()
        pygame.image.save(self.screenshot(), png, "png")
        path.write_bytes(png.getvalue())

    def close(self) -> None:
        self._standby.end()
        self._output.close()


def _default_size(mode: Mode, last_size: Size | None) -> Size:
    w, h = pygame.display.get_desktop_sizes()[0]
    if mode == "fullscreen":
        return w, h
    if last_size:
        return min(last_size[0], w), min(last_size[1], h)
    w = min(max(1600, round(w * 0.7)), round(w * 0.92), round(h * 0.86 * 16 / 9))
    return w, w * 9 // 16
