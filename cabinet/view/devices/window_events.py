"""Events from the keyboard, the mouse, gamepads and the window, as values that need no pygame."""

import contextlib
import ctypes
import sys
from collections.abc import Iterator
from typing import NamedTuple

import pygame

from cabinet.clock import MS
from cabinet.view.devices.joysticks import Joysticks, PadEvent
from cabinet.view.render.screen import Screen
from cabinet.view.sdl import focused_window, sdl

_TRACKPAD_KINDS = (1, 2)  # SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE and _RELATIVE


class KeyMoved(NamedTuple):
    """A key went down or up."""

    scancode: int  # where the key is, whatever is printed on it
    down: bool


class Typed(NamedTuple):
    """Text, as the keyboard's layout makes it. It follows the `KeyMoved` that typed it."""

    text: str


class MouseButton(NamedTuple):
    """A mouse button or a finger went down or up."""

    x_px: int
    y_px: int
    button: int  # 1 left or a finger, 2 middle, 3 right
    down: bool
    finger: int | None = None  # None for the mouse


class MouseMoved(NamedTuple):
    x_px: int
    y_px: int
    finger: int | None = None


class Wheel(NamedTuple):
    x_px: int
    y_px: int
    steps: int


class KeysRelabeled:
    """Another keyboard layout was chosen, so the keys have other characters."""


class FocusLost:
    """Another window has the keyboard, so the release of a held key will not be seen."""


class Exposed:
    """The window's contents were lost, and must be drawn again."""


class Quit:
    """The window was closed."""


WindowEvent = (
    KeyMoved
    | Typed
    | MouseButton
    | MouseMoved
    | Wheel
    | PadEvent
    | KeysRelabeled
    | FocusLost
    | Exposed
    | Quit
)


class Devices:
    """Reads SDL's event queue, and opens gamepads as they are plugged in."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._joysticks = Joysticks()
        self._pointing = False
        self._takes_text: bool | None = None
        self._grabbed = False

    def take_text(self, wanted: bool) -> None:
        """Turn `Typed` events on or off. While they are on, an input method such as Pinyin keeps the keys."""
        if wanted != self._takes_text:
            self._takes_text = wanted
            if wanted:
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()

    def grab_keyboard(self, wanted: bool) -> None:
        """Keep a Linux desktop from acting on its shortcuts, or let it again."""
        # SDL lets go by itself while another window has the focus.
        if wanted != self._grabbed and sys.platform == "linux" and (window := focused_window()):
            sdl().SDL_SetWindowKeyboardGrab(window, wanted)
            self._grabbed = wanted

    def show_pointing(self, pointing: bool) -> None:
        """Turn the mouse's arrow into a pointing hand, or back."""
        if pointing != self._pointing:
            self._pointing = pointing
            with contextlib.suppress(pygame.error):  # not every video driver has cursors
                pygame.mouse.set_cursor(pygame.SYSTEM_CURSOR_HAND if pointing else pygame.SYSTEM_CURSOR_ARROW)

    def look_for_pads(self) -> None:
        self._joysticks.start()

    def take(self, wait_us: int = 0) -> list[WindowEvent]:
        """The events since the last call. If there are none, wait up to `wait_us` for one."""
        first = [pygame.event.wait(wait_us // MS)] if wait_us >= MS else []
        return [event for sdl_event in first + pygame.event.get() for event in self._translate(sdl_event)]

    def _translate(self, event: pygame.event.Event) -> Iterator[WindowEvent]:
        match event.type:
            case pygame.KEYDOWN if event.scancode == pygame.KSCAN_F4 and event.mod & pygame.KMOD_ALT:
                pass  # Windows closes the window, and reports the key too
            case pygame.KEYDOWN | pygame.KEYUP:
                yield KeyMoved(event.scancode, event.type == pygame.KEYDOWN)
            case pygame.TEXTINPUT:
                yield Typed(event.text)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP | pygame.MOUSEMOTION if getattr(
                event, "touch", 0
            ):
                pass  # SDL repeats the first finger as a mouse
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button <= 3:
                x_px, y_px = self._screen.pixel_at(event.pos)
                yield MouseButton(x_px, y_px, event.button, event.type == pygame.MOUSEBUTTONDOWN)
            case pygame.MOUSEMOTION:
                yield MouseMoved(*self._screen.pixel_at(event.pos))
            case pygame.MOUSEWHEEL:
                yield Wheel(*self._screen.pixel_at(pygame.mouse.get_pos()), event.y)
            case pygame.FINGERDOWN | pygame.FINGERUP | pygame.FINGERMOTION if _is_touchscreen(event.touch_id):
                x_px, y_px = int(event.x * self._screen.size[0]), int(event.y * self._screen.size[1])
                finger = hash((event.touch_id, event.finger_id))
                if event.type == pygame.FINGERMOTION:
                    yield MouseMoved(x_px, y_px, finger)
                else:
                    yield MouseButton(x_px, y_px, 1, event.type == pygame.FINGERDOWN, finger)
            case pygame.WINDOWFOCUSLOST:
                yield FocusLost()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED | pygame.RENDER_TARGETS_RESET:
                yield Exposed()
            case pygame.QUIT | pygame.WINDOWCLOSE:
                yield Quit()
            case pygame.KEYMAPCHANGED:
                yield KeysRelabeled()
            case _:
                yield from self._joysticks.translate(event)


def _is_touchscreen(touch_id: int) -> bool:
    """A Mac reports the fingers on its trackpad too, and SDL can repeat the mouse as device -1."""
    return touch_id != -1 and sdl().SDL_GetTouchDeviceType(ctypes.c_int64(touch_id)) not in _TRACKPAD_KINDS
