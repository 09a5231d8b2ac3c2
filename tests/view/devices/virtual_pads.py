"""Gamepads inside the real SDL, made with its virtual joysticks, which pygame does not offer."""

import ctypes
import re
import sys
from pathlib import Path

import pygame


class _Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("version", "type", "axes", "buttons", "hats")),
        *((name, ctypes.c_uint16) for name in ("vendor", "product", "padding")),
        ("masks", ctypes.c_uint32 * 2),
        ("name", ctypes.c_char_p),
        ("callbacks", ctypes.c_void_p * 7),
    )


def loaded_sdl():
    """The SDL that pygame has loaded, or None where it cannot be found."""
    maps = Path("/proc/self/maps")
    lines = maps.read_text().splitlines() if maps.exists() else []
    paths = [line.split()[-1] for line in lines if "/libSDL2-" in line]
    if sys.platform == "win32":
        paths = ["SDL2.dll"]
        ctypes.CDLL("xinput1_4.dll")  # kept loaded, since Wine's leaves a thread running when SDL unloads it
    if not paths:
        return None
    library = ctypes.CDLL(paths[0])
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


class VirtualPad:
    """Plugged in from the start. `layout` is SDL's text for it, such as "a:b0,b:b1"; with none it is unknown.

    SDL keeps a layout until it is shut down, so each needs a `name` or a `product` of its own.
    """

    def __init__(self, sdl, name, layout="", *, buttons=32, axes=12, hats=4, vendor=0x1234, product=1):
        self._sdl = sdl
        name = name if isinstance(name, bytes) else name.encode()
        description = _Description(1, 0, axes, buttons, hats, vendor, product, name=name)
        index = sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        assert index >= 0
        self._pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        self._id = sdl.SDL_JoystickInstanceID(self._pad)
        if layout:
            guid = pygame.joystick.Joystick(index).get_guid()
            line = f"{guid},pad,{layout.rstrip(',')},"  # SDL appends to it, and needs the last comma
            assert sdl.SDL_GameControllerAddMapping(line.encode()) >= 0
        # A trigger that has an axis to itself rests at one end of it.
        triggers = re.findall(r"trigger:a(\d+)(~?)", layout)
        self._rest = {
            int(axis): 1 if inverted else -1 for axis, inverted in triggers if f":-a{axis}," not in layout
        }
        for axis, value in self._rest.items():
            self.move_axis(axis, value)

    def move_axis(self, axis, value):
        self._sdl.SDL_JoystickSetVirtualAxis(self._pad, axis, ctypes.c_int16(round(value * 32767)))

    def set(self, control, down):
        """Press or release a control such as "b3", "h0.8" or "+a2"."""
        if control[0] == "b":
            self._sdl.SDL_JoystickSetVirtualButton(self._pad, int(control[1:]), down)
        elif control[0] == "h":
            hat, direction = control[1:].split(".")
            self._sdl.SDL_JoystickSetVirtualHat(self._pad, int(hat), int(direction) * down)
        else:
            axis = int(control[2:])
            self.move_axis(axis, int(f"{control[0]}1") if down else self._rest.get(axis, 0))

    def unplug(self):
        for index in range(self._sdl.SDL_NumJoysticks()):
            if self._sdl.SDL_JoystickGetDeviceInstanceID(index) == self._id:
                self._sdl.SDL_JoystickClose(self._pad)
                self._sdl.SDL_JoystickDetachVirtual(index)
                return
