from itertools import pairwise
from random import Random

import pygame
import pytest
from PIL import Image

from cabinet.bench import frames
from cabinet.clock import MS
from cabinet.errors import CabinetError
from cabinet.panel import PANEL_BUTTONS
from cabinet.round.referee import DEAL_US
from cabinet.round.snapshot import Phase
from cabinet.rules.center import CENTERS
from cabinet.scenes.attract.pages import Title
from cabinet.view.table.painter import TablePainter
from tests.view.test_screens import difference
from tests.view.tour import settled

SMALL = (480, 288)


def _pixels(cabinet):
    return pygame.image.tobytes(cabinet.display.screenshot(), "RGB")


def _brightness(cabinet):
    cabinet.display.submit(cabinet.paint())
    return sum(pygame.transform.average_color(cabinet.display.screenshot())[:3])


def test_drawing_only_what_changed_gives_the_same_pixels_as_drawing_everything(new_cabinet):
    cabinet, checked = new_cabinet({"play.opponent": "expert"}, size=SMALL), 0
    cabinet.tap_each("p1.hand1", "p1.right")
    for frame in range(420):
        cabinet.next_frame()
        sprites = cabinet.paint()
        if cabinet.display.submit(sprites) and frame % 7 == 0:
            patched = _pixels(cabinet)
            cabinet.display.invalidate()
            cabinet.display.submit(sprites)
            assert _pixels(cabinet) == patched
            checked += 1
        cabinet.display.present()
    assert checked > 10


def test_textures_and_software_patches_draw_the_same_table(new_cabinet):
    def table(renderer):
        with new_cabinet({"screen.renderer": renderer}, size=(800, 480)) as cabinet:
            cabinet.start_match("p1")
            cabinet.display.submit(settled(cabinet))
            return cabinet.display.renderer_name, Image.frombytes("RGB", (800, 480), _pixels(cabinet))

    (textures, one), (patches, other) = table("gpu"), table("software")
    assert textures != patches
    assert difference(one, other) < 0.02


@pytest.mark.parametrize(
    "rules",
    [
        {"rules.jokers": True, "rules.call_speed": True, "rules.hand_size": 6, "rules.auto_draw": False},
        {"rules.game": "california"},
        {"rules.game": "spit", "rules.spit_rounds": 2},
        {"rules.first_game": True},
    ],
)
@pytest.mark.parametrize("layout", ["cocktail", "upright"])
def test_no_art_or_text_is_made_in_mid_play(new_cabinet, rules, layout):
    cabinet, rng = (
        new_cabinet(
            rules | {"play.opponent": "expert", "play.p1_hints": True, "screen.layout": layout}, size=SMALL
        ),
        Random(1),
    )
    cabinet.tap_each("p1.hand1", "p1.right")
    cabinet.wait_for("round")
    while not cabinet.table:
        cabinet.paint()
        cabinet.advance(ms=250)
    made = cabinet.loop.scene_painter.art_cache.made
    while cabinet.snapshot.phase is not Phase.OVER:
        cabinet.paint()
        cabinet.tap_each(str(rng.choice(PANEL_BUTTONS[:7])), gap_ms=130)
    assert cabinet.loop.scene_painter.art_cache.made == made


def test_a_press_is_in_the_first_frame_after_it_and_a_still_screen_draws_nothing(new_cabinet):
    cabinet = new_cabinet(size=SMALL)
    results = frames.answers(cabinet.loop, cabinet.clock)
    assert {result.name: result.value for result in results} == {"press_to_screen": 0, "still_screen": 0}


@pytest.mark.parametrize(("reduced", "frames"), [(False, range(4, 12)), (True, range(1, 2))])
def test_a_played_card_flies_unless_motion_is_reduced(new_cabinet, reduced, frames):
    cabinet = new_cabinet({"screen.reduced_motion": reduced}, size=SMALL, fps=60)
    cabinet.start_match("p1", "p2")
    cabinet.wait_for(lambda: cabinet.plays("p1"))
    hand, pile = cabinet.plays("p1")[0]
    cabinet.tap_each(hand)
    settled(cabinet)
    cabinet.hold(pile)
    [played] = cabinet.scene.presenter.landings.values()
    face, _ = cabinet.loop.scene_painter._card_pictures.picture(played.card, 1000)

    places = set()
    for _ in range(20):
        places |= {sprite.rect for sprite in cabinet.paint() if sprite.picture is face}
        cabinet.next_frame()
    assert len(places) in frames


def _slap_in_spit(new_cabinet):
    """A cabinet that has just begun to deal two tall piles again, and has not drawn that yet."""
    cabinet = new_cabinet({"rules.game": "spit"}, size=SMALL)
    cabinet.start_match("p1", "p2")
    while cabinet.snapshot.phase is not Phase.SLAP:
        cabinet.play_or_pick("p1", gap_ms=100)
        cabinet.play_or_pick("p2", gap_ms=100)
    assert min(len(cabinet.snapshot.piles[place].cards) for place in CENTERS) > 5
    settled(cabinet)
    cabinet.hold("p1.left")
    assert cabinet.snapshot.phase is Phase.DEAL
    return cabinet


def test_a_pile_that_waits_to_be_dealt_again_is_drawn_as_one_card(new_cabinet):
    cabinet = _slap_in_spit(new_cabinet)
    cabinet.paint()
    painter = cabinet.loop.scene_painter._table_painter
    _lying, in_the_air = painter._motion.sprites(cabinet.scene.table_us(cabinet.clock.now_us), {}, {})
    waiting = [pygame.Rect(sprite.rect) for sprite in in_the_air if not sprite.fleeting]
    for place in CENTERS:
        spot = painter._layout.spots[place]
        assert sum(rect.collidepoint(spot.center_x_px, spot.center_y_px) for rect in waiting) == 1


def test_a_frame_that_comes_late_in_a_deal_does_not_send_every_card_flying_at_once(new_cabinet):
    cabinet = _slap_in_spit(new_cabinet)
    cabinet.stall(ms=DEAL_US / MS - 150)
    assert cabinet.snapshot.phase is Phase.DEAL
    assert 0 < sum(sprite.fleeting for sprite in cabinet.paint()) < 15


def test_attract_mode_dims_when_idle_and_a_press_brightens_it(new_cabinet):
    cabinet = new_cabinet({"screen.dim_minutes": 1}, size=SMALL)
    cabinet.advance(ms=2000)
    bright = _brightness(cabinet)
    cabinet.stall(ms=60_000)
    cabinet.wait_for(Title)
    cabinet.advance(ms=2000)
    assert _brightness(cabinet) < bright / 2
    cabinet.tap_each("p1.left")
    assert _brightness(cabinet) > bright / 2


def test_when_the_pins_cannot_be_read_the_screen_says_why(new_cabinet, monkeypatch):
    def refuse(*_):
        raise CabinetError("GPIO10 is held by spi0. Turn SPI off.")

    cabinet = new_cabinet(size=SMALL)
    monkeypatch.setattr(cabinet.header, "drain", refuse)
    cabinet.advance(ms=100)
    assert "GPIO10 is held by spi0. Turn SPI off." in cabinet.words
    monkeypatch.undo()
    cabinet.advance(ms=2000)
    assert "spi" not in cabinet.words


def test_a_painter_that_fails_is_logged_and_attract_mode_is_drawn(new_cabinet, monkeypatch, caplog):
    cabinet = new_cabinet(size=SMALL)
    cabinet.start_match("p1")
    monkeypatch.setattr(TablePainter, "paint", lambda *_: 1 / 0)
    assert "SPEED" in [sprite.picture.words for sprite in cabinet.loop.paint(cabinet.director.describe())]
    assert "ZeroDivisionError" in caplog.text


def test_the_cards_that_turn_over_after_a_pause_are_smoothed_a_few_at_a_time(new_cabinet):
    cabinet = new_cabinet(size=SMALL, fps=60)
    cabinet.start_match("p1")
    cabinet.tap_each("start", "start")
    cabinet.wait_for("round")
    cabinet.advance(ms=1000)
    cabinet.paint()
    cabinet.wait_for(lambda: cabinet.snapshot.phase is Phase.PLAY)
    rough = []
    for _ in range(18):
        rough.append(sum(sprite.fleeting and not sprite.picture.words for sprite in cabinet.paint()))
        cabinet.next_frame()
    assert max(rough) >= 7 and rough[-1] == 0
    assert max(before - after for before, after in pairwise(rough)) <= max(rough) / 2


def test_no_card_is_drawn_over_the_top_of_its_pile_as_the_piles_turn_over_after_a_pause(new_cabinet):
    cabinet = new_cabinet(size=SMALL, fps=60)
    cabinet.start_match("p1", "p2")
    while min(len(cabinet.snapshot.piles[place].cards) for place in CENTERS) < 4:
        cabinet.play_or_pick("p1", gap_ms=100)
        cabinet.play_or_pick("p2", gap_ms=100)
    cabinet.tap_each("start", "start")
    cabinet.wait_for("round")
    cabinet.paint()
    cabinet.wait_for(lambda: cabinet.snapshot.phase is not Phase.COUNTDOWN)
    for _ in range(18):
        cabinet.paint()
        flights = cabinet.loop.scene_painter._table_painter._motion._flights
        for place in CENTERS:
            *under, top = cabinet.snapshot.piles[place].cards
            assert top in flights or flights.keys().isdisjoint(under)
        cabinet.next_frame()
