from random import Random

import pygame
import pytest
from PIL import Image

from cabinet.bench import frames
from cabinet.clock import SECOND
from cabinet.errors import CabinetError
from cabinet.panel import PANEL_BUTTONS
from cabinet.round.snapshot import Phase
from cabinet.view.table.painter import TablePainter
from tests.view.test_screens import difference
from tests.view.tour import settled

SMALL = (480, 288)


def _pixels(cabinet):
    return pygame.image.tobytes(cabinet.screen.photograph(), "RGB")


def _brightness(cabinet):
    cabinet.screen.submit(cabinet.paint())
    return sum(pygame.transform.average_color(cabinet.screen.photograph())[:3])


def test_drawing_only_what_changed_gives_the_same_pixels_as_drawing_everything(arcade):
    cabinet, checked = arcade({"play.opponent": "expert"}, size=SMALL), 0
    cabinet.tap("p1.hand1", "p1.right")
    for frame in range(420):
        cabinet.frame()
        sprites = cabinet.paint()
        if cabinet.screen.submit(sprites) and frame % 7 == 0:
            patched = _pixels(cabinet)
            cabinet.screen.forget()
            cabinet.screen.submit(sprites)
            assert _pixels(cabinet) == patched
            checked += 1
        cabinet.screen.present()
    assert checked > 10


def test_textures_and_software_patches_draw_the_same_table(arcade):
    def table(renderer):
        with arcade({"screen.renderer": renderer}, size=(800, 480)) as cabinet:
            cabinet.start_match(0)
            cabinet.screen.submit(settled(cabinet))
            return cabinet.screen.renderer_name, Image.frombytes("RGB", (800, 480), _pixels(cabinet))

    (textures, one), (patches, other) = table("gpu"), table("software")
    assert textures != patches
    assert difference(one, other) < 0.02


@pytest.mark.parametrize(
    "rules",
    [
        {"rules.jokers": True, "rules.call_speed": True, "rules.hand_size": 6, "rules.auto_draw": False},
        {"rules.game": "california"},
        {"rules.game": "spit", "rules.spit_rounds": 2},
    ],
)
@pytest.mark.parametrize("layout", ["cocktail", "upright"])
def test_no_art_or_text_is_made_in_mid_play(arcade, rules, layout):
    cabinet, rng = (
        arcade(
            rules | {"play.opponent": "expert", "play.p1_hints": True, "screen.layout": layout}, size=SMALL
        ),
        Random(1),
    )
    cabinet.tap("p1.hand1", "p1.right")
    cabinet.until("Round")
    cabinet.paint()
    made = cabinet.loop.scene_painter.art_cache.made
    while cabinet.table.phase is not Phase.OVER:
        cabinet.paint()
        cabinet.tap(str(rng.choice(PANEL_BUTTONS[:7])), gap=0.13)
    assert cabinet.loop.scene_painter.art_cache.made == made


def test_a_press_is_in_the_first_frame_after_it_and_a_still_screen_draws_nothing(arcade):
    cabinet = arcade(size=SMALL)
    results = frames.answers(cabinet.loop, cabinet.clock)
    assert {result.name: result.value for result in results} == {"press_to_screen": 0, "still_screen": 0}


@pytest.mark.parametrize(("reduced", "frames"), [(False, range(4, 12)), (True, range(1, 2))])
def test_a_played_card_flies_unless_motion_is_reduced(arcade, reduced, frames):
    cabinet = arcade({"screen.reduced_motion": reduced}, size=SMALL, fps=60)
    cabinet.start_match(0, 1)
    cabinet.until(lambda: cabinet.plays(0))
    hand, pile = cabinet.plays(0)[0]
    cabinet.tap(hand)
    settled(cabinet)
    cabinet.hold(pile)
    [played] = cabinet.scene.presenter.landings.values()
    face, _ = cabinet.loop.scene_painter._card_pictures.picture(played.card, 1000)

    places = set()
    for _ in range(20):
        places |= {sprite.rect for sprite in cabinet.paint() if sprite.picture is face}
        cabinet.frame()
    assert len(places) in frames


def test_attract_mode_dims_when_idle_and_a_press_brightens_it(arcade):
    cabinet = arcade({"screen.dim_minutes": 1}, size=SMALL)
    cabinet.wait(2)
    bright = _brightness(cabinet)
    cabinet.frame(60 * SECOND)
    cabinet.until("Title")
    cabinet.wait(2)
    assert _brightness(cabinet) < bright / 2
    cabinet.tap("p1.left")
    assert _brightness(cabinet) > bright / 2


def test_when_the_pins_cannot_be_read_the_screen_says_why(arcade, monkeypatch):
    def refuse(*_):
        raise CabinetError("GPIO10 is held by spi0. Turn SPI off.")

    cabinet = arcade(size=SMALL)
    monkeypatch.setattr(cabinet.header, "drain", refuse)
    cabinet.wait(0.1)
    assert "GPIO10 is held by spi0. Turn SPI off." in "".join(s.picture.words for s in cabinet.paint())
    monkeypatch.undo()
    cabinet.wait(2)
    assert "spi" not in "".join(s.picture.words for s in cabinet.paint())


def test_a_painter_that_fails_is_logged_and_attract_mode_is_drawn(arcade, monkeypatch, caplog):
    cabinet = arcade(size=SMALL)
    cabinet.start_match(0)
    cabinet.failures_allowed = 1
    monkeypatch.setattr(TablePainter, "paint", lambda *_: 1 / 0)
    assert "SPEED" in [sprite.picture.words for sprite in cabinet.paint()]
    assert "ZeroDivisionError" in caplog.text
