from itertools import pairwise

import pygame
import pytest

from cabinet.round.events import Ending
from cabinet.scenes.table.callouts import ending_banner
from cabinet.view.palette import GOLD, seat_color
from cabinet.view.render.sprites import SOLID
from tests.scenes.races import play_to_the_last_card
from tests.view.pictures import Camera, has_color

SMALL = (400, 240)
ONE_ROUND = {"match.format": "single"}


def _confetti(shot):
    return [s for s in shot.sprites if s.picture is SOLID and s.alpha == 255 and max(s.rect[2:]) <= 7]


def _moving(camera):
    """How many sprites change within a frame, over the first seconds."""
    pairs = ((camera.shoot(ms), camera.shoot(ms + 100)) for ms in range(700, 2000, 300))
    return sum(len(set(after.sprites) - set(before.sprites)) for before, after in pairs)


def _to_the_champion(cabinet):
    cabinet.tap_each("p1.hand1", "p2.hand1")
    keys = "hand4 hand5 hand2 hand2 hand2 hand2 right hand3 hand2 right hand3 hand2 right"
    cabinet.tap_each(*(f"p1.{key}" for key in keys.split()), gap_ms=600)
    assert cabinet.screen == "champion"


def _endings(new_cabinet):
    """Yields a cabinet at the end of a round, a match, a record and a championship."""
    cabinet = new_cabinet()
    cabinet.start_match("p1", "p2")
    play_to_the_last_card(cabinet)
    yield cabinet
    cabinet.wait_for("scoreboard")
    cabinet.wait_for_go()
    play_to_the_last_card(cabinet)
    assert cabinet.scene.presenter.banner.wins_match
    yield cabinet
    cabinet.wait_for("initials")
    yield cabinet
    cabinet = new_cabinet()
    _to_the_champion(cabinet)
    yield cabinet


def test_each_ending_is_bigger_than_the_last_and_with_reduced_motion_each_is_still(new_cabinet):
    moving = []
    for cabinet in _endings(new_cabinet):
        moving.append(_moving(Camera(cabinet, SMALL)))
        still = Camera(cabinet, SMALL, reduced_motion=True)
        assert still.shoot(700).sprites == still.shoot(1300).sprites
    assert all(bigger > 1.2 * smaller > 0 for smaller, bigger in pairwise(moving)), moving


def test_no_ending_flashes(new_cabinet):
    """Nothing that is as large as a twentieth of the screen changes once it has appeared."""
    for cabinet in _endings(new_cabinet):
        camera = Camera(cabinet, SMALL)
        large = {
            tuple(s for s in camera.shoot(ms).sprites if s.rect[2] * s.rect[3] > SMALL[0] * SMALL[1] / 20)
            for ms in range(600, 2600, 100)
        }
        assert len(large) == 1


@pytest.mark.parametrize("layout", ["cocktail", "upright"])
def test_no_confetti_touches_the_winners_name(new_cabinet, layout):
    cabinet = new_cabinet({"screen.layout": layout})
    cabinet.start_match("p1", "p2")
    play_to_the_last_card(cabinet)
    for name in (" is out of cards", "PLAYER 1 WINS!"):
        camera, pieces = Camera(cabinet, SMALL), 0
        for ms in range(600, 2600, 100):
            shot = camera.shoot(ms)
            names = [pygame.Rect(s.bounds()).inflate(0, -4) for s in shot.sprites if s.picture.words == name]
            assert names and all(pygame.Rect(s.rect).collidelist(names) < 0 for s in _confetti(shot))
            pieces += len(_confetti(shot))
        assert pieces > 100
        if cabinet.screen == "round":
            cabinet.wait_for("scoreboard")
            cabinet.wait_for_go()
            play_to_the_last_card(cabinet)
            cabinet.wait_for("results")


@pytest.mark.parametrize("settings", [{}, ONE_ROUND])
def test_a_winners_banner_needs_no_art_that_was_not_made_before_play(new_cabinet, settings):
    cabinet = new_cabinet(settings, size=SMALL)
    cabinet.start_match("p1", "p2")
    cabinet.paint()
    cabinet.paint(later_ms=2500)  # the art is made a little at a time, over about as long as a deal
    made = cabinet.loop.scene_painter.art_cache.made
    play_to_the_last_card(cabinet)
    assert "SPEED!" in [sprite.picture.words for sprite in cabinet.paint(later_ms=800)]
    assert cabinet.loop.scene_painter.art_cache.made == made


def test_a_forfeit_has_no_gold_no_confetti_and_no_lamp_show(cabinet):
    cabinet.start_match("p1", "p2")
    play_to_the_last_card(cabinet)
    cabinet.advance(ms=800)
    camera, presenter = Camera(cabinet), cabinet.scene.presenter

    def shows():
        band = camera.shoot().pixels()[:, 290:440]
        colored = bool((has_color(band, GOLD) | has_color(band, seat_color(0))).any())
        return colored, _moving(camera) > 0, bool(cabinet.director.describe().lights.shows)

    assert shows() == (True, True, True)
    presenter.banner = ending_banner(Ending.FORFEIT, 0, "Ann", presenter.banner.from_us, wins_match=True)
    assert shows() == (False, False, False)


def test_nobody_cheers_when_a_cpu_wins(new_cabinet):
    cabinet = new_cabinet(ONE_ROUND | {"play.opponent": "expert"})
    cabinet.start_match("p1")
    while not cabinet.scene.result:
        cabinet.tap_each("p1.hand1", gap_ms=1000)
    assert cabinet.scene.result.winner == 1
    assert _moving(Camera(cabinet, SMALL)) == 0
    cabinet.wait_for("results")
    assert not _confetti(Camera(cabinet, SMALL).shoot(800))


def test_a_known_players_record_is_celebrated_on_the_results_page(new_cabinet):
    cabinet = new_cabinet(ONE_ROUND)
    cabinet.records.add_player("Ann", "star")
    cabinet.tap_each("p1.hand1", "p2.hand1", "p1.hand3", "p1.hand1", "p1.right", gap_ms=600)
    cabinet.wait_for_go()
    assert cabinet.scene.lineup.names[0] == "Ann"
    play_to_the_last_card(cabinet)
    cabinet.advance(ms=3100)
    assert cabinet.screen == "results" and "NEW RECORD!" in Camera(cabinet, SMALL).shoot().words


def test_the_banners_rays_stay_behind_the_results_until_that_pages_own_come_up(new_cabinet):
    cabinet = new_cabinet(ONE_ROUND, size=SMALL)
    cabinet.records.add_player("Ann", "star")
    cabinet.tap_each("p1.hand1", "p2.hand1", "p1.hand3", "p1.hand1", "p1.right", gap_ms=600)
    cabinet.wait_for_go()
    play_to_the_last_card(cabinet)
    while cabinet.screen != "results":
        behind_the_banner = cabinet.paint()[1]
        cabinet.advance(ms=50)
    assert behind_the_banner.rect[2:] == SMALL
    assert cabinet.paint()[1] == behind_the_banner
    behind_the_record = cabinet.paint(later_ms=200)[1]
    assert behind_the_record.rect[2:] == SMALL and behind_the_record != behind_the_banner


def test_any_fresh_press_ends_the_champions_page(cabinet):
    _to_the_champion(cabinet)
    cabinet.advance(ms=1600)
    cabinet.tap_each("p2.hand4")
    assert cabinet.screen != "champion"
