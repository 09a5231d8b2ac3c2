import pygame
import pytest

from tests.view.devices.virtual_pads import loaded_sdl


@pytest.fixture
def sdl():
    """The real SDL. It is shut down afterward, which forgets the test's pads."""
    library = loaded_sdl()
    if library is None:
        pytest.skip("SDL's library cannot be found on this system")
    yield library
    pygame._sdl2.controller.quit()
    pygame.joystick.quit()
