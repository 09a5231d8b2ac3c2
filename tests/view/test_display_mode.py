import pygame
import pytest

from cabinet.errors import CabinetError
from cabinet.view.render import screen as screen_module
from cabinet.view.render.display_mode import DisplayMode, best_mode, choose_mode
from cabinet.view.render.screen import Screen, start_video
from cabinet.view.render.sprites import SOLID, Sprite

TV = "1920x1080@120 1920x1080@60 1920x1080@50 1920x1080@30 1920x1080@24 1280x720@60 1280x720@50 720x576@50"


def modes(text):
    return [DisplayMode(*map(int, mode.replace("@", "x").split("x"))) for mode in text.split()]


@pytest.mark.parametrize(
    ("offered", "wanted", "chosen"),
    [
        (f"3840x2160@30 4096x2160@30 {TV}", None, "1920x1080@60"),
        (f"3840x2160@30 {TV}", (1920, 1080), "1920x1080@60"),
        (f"3840x2160@30 {TV}", (1280, 720), "1280x720@60"),
        (f"3840x2160@30 {TV}", (3840, 2160), "3840x2160@30"),
        (f"3840x2160@60 1920x1200@60 {TV}", None, "1920x1080@60"),
        (f"1920x1080@50 {TV}", None, "1920x1080@60"),
        (f"1920x1080@75 {TV}", None, "1920x1080@75"),
        (f"1024x600@60 {TV}", None, "1024x600@60"),
        (f"2560x1080@60 {TV}", None, "2560x1080@60"),
        (f"3440x1440@30 {TV}", None, "1920x1080@60"),
        ("1280x720@60", (800, 480), "1280x720@60"),
        ("800x480@60", (1920, 1080), "800x480@60"),
        ("800x480@0 640x480@60", None, "800x480@0"),
        ("3840x2160@30 3840x2160@24", None, "3840x2160@30"),
    ],
)
def test_the_mode_for_each_kind_of_display(offered, wanted, chosen):
    """The first mode that is offered is the one that the display booted in."""
    assert [best_mode(modes(offered), modes(offered)[0], wanted)] == modes(chosen)


def test_the_modes_are_read_from_sdl():
    start_video("headless")
    assert choose_mode(None).size == pygame.display.get_desktop_sizes()[0]


@pytest.fixture
def kms_screen(monkeypatch):
    """A screen that believes that it is on KMSDRM and a 30 Hz display, and the modes that it has set."""
    start_video("headless")
    modes_set = []
    monkeypatch.setattr(screen_module, "start_video", lambda _: "kmsdrm")
    monkeypatch.setattr(screen_module, "choose_mode", lambda _: DisplayMode(320, 240, 30))
    monkeypatch.setattr(screen_module, "set_mode", lambda mode: not modes_set.append(mode))
    screen = Screen("fullscreen", None, "software")
    yield screen, modes_set
    screen.close()


def test_the_chosen_mode_is_set_and_a_slow_one_is_a_notice(kms_screen):
    screen, modes_set = kms_screen
    assert modes_set == modes("320x240@30")
    assert "only 30 Hz" in screen.notice()


def test_under_kmsdrm_a_still_page_is_drawn_again_after_the_swap_that_loses_it(kms_screen):
    screen, _ = kms_screen
    page = [Sprite(SOLID, (0, 0, 9, 9), 0, 255, (255, 0, 0))]
    for _ in range(2):
        assert screen.submit(page)
        screen.present()
        pygame.display.get_surface().fill((0, 0, 0))
        assert [screen.submit(page), screen.submit(page)] == [True, False]
        assert screen.screenshot().get_at((4, 4))[:3] == (255, 0, 0)
        screen.invalidate()


@pytest.mark.parametrize(("on_a_pi", "advice"), [(True, "sudo ./run install"), (False, "--headless")])
def test_with_no_display_a_pi_is_pointed_to_the_installer(monkeypatch, on_a_pi, advice):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(screen_module, "on_a_pi", lambda: on_a_pi)
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(CabinetError, match=advice):
        start_video("fullscreen")
