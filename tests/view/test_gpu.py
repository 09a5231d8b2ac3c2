import pygame
import pytest

from cabinet.view.devices.window_events import Devices, MouseButton
from cabinet.view.render.gpu import GpuOutput, by_preference
from cabinet.view.render.screen import Screen


@pytest.mark.parametrize(
    ("platform", "renderers", "best"),
    [
        ("win32", "direct3d direct3d11 direct3d12 opengl opengles2 software", "direct3d"),
        ("darwin", "metal opengl opengles2 software", "metal"),
        ("linux", "opengl opengles2 software", "opengles2"),
    ],
)
def test_each_system_gets_its_own_renderer(platform, renderers, best):
    assert by_preference(renderers.split(), platform)[0] == best


def test_on_a_high_dpi_display_a_click_is_scaled_from_points_to_pixels(monkeypatch):
    screen = Screen("headless", (640, 480), "gpu")
    try:
        monkeypatch.setattr(GpuOutput, "size_in_points", (320, 240))
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(100, 50), button=1))
        assert MouseButton(200, 100, 1, True) in Devices(screen).take()
    finally:
        screen.close()
