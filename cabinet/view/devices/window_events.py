"""Events from the keyboard, the mouse, gamepads and the window, as values that need no pygame."""

import os
from collections.abc import Iterator
from typing import NamedTuple

import pygame

from cabinet.clock import MS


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


class PadMoved(NamedTuple):
    """A gamepad's button went down or up."""

    pad: int  # pads are numbered from 0 as they are plugged in, and a free number is used again
    control: int | str  # a button's number, or "left" or "right" on the direction pad
    down: bool


class PadGone(NamedTuple):
    """A gamepad was unplugged."""

    pad: int


class FocusLost:
    """Another window has the keyboard, so the release of a held key will not be seen."""


class Exposed:
    """The window's contents were lost, and must be drawn again."""


class Quit:
    """The window was closed."""


WindowEvent = KeyMoved | MouseButton | MouseMoved | Wheel | PadMoved | PadGone | FocusLost | Exposed | Quit


class Devices:
    """Reads SDL's event queue, and opens gamepads as they are plugged in. Needs an open `Screen`."""

    def __init__(self) -> None:
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # under KMSDRM no window has focus
        self._pads: dict[int, tuple[int, pygame.joystick.JoystickType]] = {}  # by SDL's instance id

    def look_for_pads(self) -> None:
        pygame.joystick.init()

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
            case pygame.JOYDEVICEADDED:
                self._plug_in(event.device_index)
            case _ if getattr(event, "instance_id", None) in self._pads:
                yield from self._from_pad(event, self._pads[event.instance_id][0])

    def _plug_in(self, index: int) -> None:
        try:
            pad = pygame.joystick.Joystick(index)
        except pygame.error:
            return  # it was pulled out again already
        taken = {number for number, _ in self._pads.values()}
        self._pads.setdefault(pad.get_instance_id(), (min(set(range(len(taken) + 1)) - taken), pad))

    def _from_pad(self, event: pygame.event.Event, pad: int) -> Iterator[WindowEvent]:
        match event.type:
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                yield PadMoved(pad, event.button, event.type == pygame.JOYBUTTONDOWN)
            case pygame.JOYHATMOTION:
                yield PadMoved(pad, "left", event.value[0] < 0)
                yield PadMoved(pad, "right", event.value[0] > 0)
            case pygame.JOYDEVICEREMOVED:
                del self._pads[event.instance_id]
                yield PadGone(pad)
