"""Events from the keyboard, the mouse, gamepads and the window, as values that need no pygame."""

from collections.abc import Iterator
from typing import NamedTuple

import pygame

from cabinet.clock import MS
from cabinet.view.devices.joysticks import Joysticks, PadEvent


class KeyMoved(NamedTuple):
    """A key went down or up."""

    scancode: int  # where the key is, whatever is printed on it
    down: bool


class MouseButton(NamedTuple):
    x_px: int
    y_px: int
    button: int  # 1 left, 2 middle, 3 right
    down: bool


class MouseMoved(NamedTuple):
    x_px: int
    y_px: int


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
    KeyMoved | MouseButton | MouseMoved | Wheel | PadEvent | KeysRelabeled | FocusLost | Exposed | Quit
)


class Devices:
    """Reads SDL's event queue, and opens gamepads as they are plugged in. Needs an open `Screen`."""

    def __init__(self) -> None:
        self._joysticks = Joysticks()

    def look_for_pads(self) -> None:
        self._joysticks.start()

    def take(self, wait_us: int = 0) -> list[WindowEvent]:
        """The events since the last call. If there are none, wait up to `wait_us` for one."""
        first = [pygame.event.wait(wait_us // MS)] if wait_us >= MS else []
        return [event for sdl_event in first + pygame.event.get() for event in self._translate(sdl_event)]

    def _translate(self, event: pygame.event.Event) -> Iterator[WindowEvent]:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                yield KeyMoved(event.scancode, event.type == pygame.KEYDOWN)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button <= 3:
                yield MouseButton(
                    event.pos[0], event.pos[1], event.button, event.type == pygame.MOUSEBUTTONDOWN
                )
            case pygame.MOUSEMOTION:
                yield MouseMoved(event.pos[0], event.pos[1])
            case pygame.MOUSEWHEEL:
                yield Wheel(*pygame.mouse.get_pos(), event.y)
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
