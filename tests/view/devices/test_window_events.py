import ctypes
from pathlib import Path

import pygame
import pytest

from cabinet.panel import Button, Key
from cabinet.view.devices.keyboard import key_caps


@pytest.fixture
def sdl():
    """The SDL that pygame has loaded, for its virtual joystick, which pygame does not offer."""
    maps = Path("/proc/self/maps")
    paths = (
        [line.split()[-1] for line in maps.read_text().splitlines() if "/libSDL2-" in line]
        if maps.exists()
        else []
    )
    if not paths:
        pytest.skip("SDL's library cannot be found on this system")
    library = ctypes.CDLL(paths[0])
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


def test_a_gamepad_that_is_plugged_in_plays_the_third_seat_and_lets_go_when_pulled_out(new_cabinet, sdl):
    cabinet = new_cabinet(size=(320, 240))

    def down():
        for _ in range(2):
            cabinet.clock.now_us += 20_000
            cabinet.loop.run_frame()
        return cabinet.machine.down

    pygame.joystick.init()
    index = sdl.SDL_JoystickAttachVirtual(0, 2, 10, 1)
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    assert down() == set()
    sdl.SDL_JoystickSetVirtualButton(pad, 3, 1)
    assert down() == {Button(2, Key.HAND4)}
    assert cabinet.scene.lineup.humans == {2}
    sdl.SDL_JoystickSetVirtualHat(pad, 0, pygame.HAT_LEFT)
    assert down() == {Button(2, Key.HAND4), Button(2, Key.LEFT)}
    sdl.SDL_JoystickDetachVirtual(index)
    assert down() == set()


def test_each_key_is_shown_by_what_is_printed_on_it(new_cabinet):
    new_cabinet(size=(320, 240))
    caps = key_caps()
    assert [caps[Button(1, key)] for key in (Key.HAND1, Key.HAND5, Key.LEFT)] == ["U", "[", "Left"]
