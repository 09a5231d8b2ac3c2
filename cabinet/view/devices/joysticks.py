"""Opens gamepads and encoders through SDL, and turns their buttons, hats and axes into plain presses."""

import contextlib
import os
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

# How far an axis must move to be pressed, and how far back to be released. A stick rests at 0. A trigger
# rests at one end, so it has come most of its way by the time it passes 0.
_STICK_THRESHOLDS = (0.5, 0.35)
_TRIGGER_THRESHOLDS = (0.2, 0.1)


class PadAdded(NamedTuple):
    """A gamepad or an encoder was plugged in."""

    pad: int  # SDL's instance id, which is new at each plugging in
    name: str
    vendor: int = 0  # USB's ids, or 0 if they are not known
    product: int = 0
    sdl_mapping: Mapping[str, str] = {}  # empty if SDL does not know the device


class PadMoved(NamedTuple):
    """One of a pad's controls went down or up."""

    pad: int
    control: str  # as in cabinet.settings.controls: "b3", "h0.8" or "+a2"
    down: bool
    at_rest: bool = False  # the end of an axis where it was first seen, such as a trigger that is let go


class PadGone(NamedTuple):
    """A pad was unplugged."""

    pad: int


PadEvent = PadAdded | PadMoved | PadGone


class _OpenPad:
    """One open joystick, and which directions of its hats and axes are down."""

    def __init__(self, joystick: pygame.joystick.JoystickType, sdl_mapping: Mapping[str, str]) -> None:
        self.joystick = joystick  # SDL reports its events only while this is kept
        self._id = joystick.get_instance_id()
        self._down: set[str] = set()
        # Where each axis rests. Some drivers report a trigger as centered until it is first pulled.
        self._rest: dict[int, float] = {}
        for role in ("lefttrigger", "righttrigger"):
            if whole_axis := re.fullmatch(r"a(\d+)(~?)", sdl_mapping.get(role, "")):
                self._rest[int(whole_axis[1])] = 1 if whole_axis[2] else -1

    def hat_moved(self, hat: int, x: int, y: int) -> Iterator[PadMoved]:
        directions = {f"h{hat}.1": y > 0, f"h{hat}.2": x > 0, f"h{hat}.4": y < 0, f"h{hat}.8": x < 0}
        for control, down in sorted(directions.items(), key=lambda item: item[1]):  # releases first
            yield from self._change(control, down)

    def axis_moved(self, axis: int, value: float) -> Iterator[PadMoved]:
        if axis not in self._rest:  # SDL's first event for an axis gives where it was before it moved
            self._rest[axis] = value
            return
        for sign in (-1, 1) if value > 0 else (1, -1):  # the release first
            control, rest = f"{'+' if sign > 0 else '-'}a{axis}", self._rest[axis] * sign
            press, release = _TRIGGER_THRESHOLDS if rest < -0.9 else _STICK_THRESHOLDS
            down = value * sign > (release if control in self._down else press)
            yield from self._change(control, down, at_rest=rest > release)

    def _change(self, control: str, down: bool, *, at_rest: bool = False) -> Iterator[PadMoved]:
        if down != (control in self._down):
            self._down ^= {control}
            yield PadMoved(self._id, control, down, at_rest)


class Joysticks:
    """Opens each device as it is plugged in, and translates its events."""

    def __init__(self) -> None:
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # under KMSDRM no window has focus
        os.environ.setdefault("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")  # "a" is the lowest on every pad
        self._pads: dict[int, _OpenPad] = {}

    def start(self) -> None:
        """Have SDL look for devices, which may take a moment."""
        pygame.joystick.init()
        controller.init()

    def translate(self, event: pygame.event.Event) -> Iterator[PadEvent]:
        if event.type == pygame.JOYDEVICEADDED:
            yield from self._open(event.device_index)
        elif pad := self._pads.get(getattr(event, "instance_id", -1)):
            match event.type:
                case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                    yield PadMoved(event.instance_id, f"b{event.button}", event.type == pygame.JOYBUTTONDOWN)
                case pygame.JOYHATMOTION:
                    yield from pad.hat_moved(event.hat, *event.value)
                case pygame.JOYAXISMOTION:
                    yield from pad.axis_moved(event.axis, event.value)
                case pygame.JOYDEVICEREMOVED:
                    self._pads.pop(event.instance_id).joystick.quit()
                    yield PadGone(event.instance_id)

    def _open(self, index: int) -> Iterator[PadAdded]:
        try:
            joystick = pygame.joystick.Joystick(index)
        except pygame.error:
            return  # it was pulled out again already
        pad = joystick.get_instance_id()
        is_sensor = not (joystick.get_numbuttons() or joystick.get_numhats())
        if pad in self._pads or is_sensor:
            return
        sdl_mapping = _sdl_mapping(index)
        self._pads[pad] = _OpenPad(joystick, sdl_mapping)
        name = ""
        with contextlib.suppress(UnicodeDecodeError):
            name = joystick.get_name() or ""
        yield PadAdded(pad, name, *_usb_ids(joystick.get_guid()), sdl_mapping)


def _usb_ids(guid: str) -> tuple[int, int]:
    """The vendor and the product in SDL's id for a device. An id that is made from a name has neither."""
    raw = bytes.fromhex(guid)
    if any(raw[6:8] + raw[10:12]):
        return 0, 0
    return int.from_bytes(raw[4:6], "little"), int.from_bytes(raw[8:10], "little")


def _sdl_mapping(index: int) -> dict[str, str]:
    try:
        if not controller.is_controller(index):
            return {}
        known = controller.Controller(index)
    except (RuntimeError, IndexError):  # it was pulled out again already
        return {}
    try:
        return known.get_mapping()
    except UnicodeDecodeError:  # the mapping includes the device's name
        return {}
    finally:
        known.quit()
