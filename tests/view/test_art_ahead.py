import gc
import weakref
from functools import partial
from itertools import count

import pygame
import pytest

from cabinet.bench.standard_cabinet import standard_cabinet
from cabinet.clock import MS
from cabinet.round.referee import COUNTDOWN_US, DEAL_US
from cabinet.round.snapshot import Phase
from cabinet.rules.presets import PRESETS
from cabinet.scenes.attract.demos import Demo, DemoGame
from cabinet.view.art import backdrop, cards, shapes
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.sprites import Picture
from cabinet.view.scene_painter import ScenePainter

SMALL = (480, 288)


def _make_art_slow(cabinet, step_us=5 * MS):
    """Each piece, or each step of a large one, then takes this long."""
    art_cache = ArtCache(cabinet.display.load, count(step=step_us).__next__)
    cabinet.loop.scene_painter = ScenePainter(art_cache)
    return art_cache


def _pictures(cabinet):
    return {sprite.picture for sprite in cabinet.paint()}


def _pieces_in_next_frame(cabinet, art_cache, after_ms=17):
    before = art_cache.made
    cabinet.advance(ms=after_ms)
    cabinet.paint()
    return art_cache.made - before


def test_the_pads_and_the_sound_are_opened_before_the_first_frame_so_that_no_later_one_stalls(new_cabinet):
    cabinet, seen = new_cabinet(size=SMALL), []
    pygame.joystick.quit()
    cabinet.display.present = lambda: seen.append(
        (pygame.joystick.get_init(), cabinet.machine.sound_output())
    )
    cabinet.loop.start()
    [(has_pads, sound_output)] = seen
    assert has_pads and sound_output


def test_the_cards_are_drawn_during_the_title_and_never_again(new_cabinet, monkeypatch):
    drawn = []

    def plain_back(*args):
        drawn.append(args)
        return pygame.Surface((9, 9), pygame.SRCALPHA)

    monkeypatch.setattr(cards, "back", plain_back)
    cabinet = new_cabinet(size=SMALL)
    for _ in range(15):
        cabinet.paint()
    assert len(drawn) == 6
    cabinet.start_match("p1")
    cabinet.loop.scene_painter.art_cache.clear()
    cabinet.paint()
    assert len(drawn) == 6


def test_a_page_draws_nothing_ahead_in_a_frame_that_had_art_of_its_own(new_cabinet):
    cabinet = new_cabinet(size=SMALL)
    art_cache = _make_art_slow(cabinet, step_us=1)
    cabinet.paint()
    art_cache.clear()
    cabinet.paint()
    assert not art_cache.pictures_by(shapes.button)
    cabinet.paint()
    assert art_cache.pictures_by(shapes.button)


def test_the_buttons_of_the_pages_and_of_a_table_are_ready_however_many_pages_came_between(new_cabinet):
    cabinet = new_cabinet(size=SMALL)
    art_cache = cabinet.loop.scene_painter.art_cache
    for _ in range(15):
        cabinet.paint()
    art_cache.next_scene(most_pixels=0)
    ready = art_cache.pictures_by(shapes.button) | art_cache.pictures_by(cards.center_place)
    cabinet.tap_each("p1.hand1")
    assert len(_pictures(cabinet) & ready) >= 7
    cabinet.tap_each("p1.right")
    cabinet.wait_for("round")
    assert len(_pictures(cabinet) & ready) == 2 * 5 + 2 + 2  # hand buttons, pile buttons and piles


def test_a_slow_machine_sets_the_table_over_the_first_frames_of_the_deal(new_cabinet):
    cabinet = new_cabinet(size=SMALL)
    cabinet.tap_each("p1.hand1", "p1.right")
    cabinet.wait_for("round")
    whole = len(cabinet.paint())
    _make_art_slow(cabinet)
    counts = [len(cabinet.paint()) for _ in range(20)]
    assert counts[0] < whole / 2
    assert counts[-1] == whole


def test_a_slow_machine_sets_a_lessons_table_in_two_frames(new_cabinet):
    cabinet = new_cabinet(size=SMALL)
    cabinet.tap_each("p1.hand1", "p1.left", "p1.hand2")
    whole = cabinet.paint()
    _make_art_slow(cabinet)
    assert len(cabinet.paint()) < len(whole) / 2
    assert len(cabinet.paint()) == len(whole)


def _deal_on_a_slow_machine(new_cabinet):
    cabinet = new_cabinet(size=SMALL)
    cabinet.tap_each("p1.hand1", "p1.right")
    cabinet.wait_for("round")
    art_cache = _make_art_slow(cabinet)
    for _ in range(20):
        cabinet.paint()
    return cabinet, art_cache


def test_a_tables_art_waits_for_the_countdown_since_the_deal_is_busy_enough(new_cabinet):
    cabinet, art_cache = _deal_on_a_slow_machine(new_cabinet)
    while cabinet.director.scene.presenter.snapshot.phase is Phase.DEAL:
        assert not art_cache.pictures_by(shapes.trimmed_glow)
        _pieces_in_next_frame(cabinet, art_cache, after_ms=200)
    _pieces_in_next_frame(cabinet, art_cache, after_ms=1500)
    assert art_cache.pictures_by(shapes.trimmed_glow)


def test_a_slow_machine_draws_a_tables_art_a_piece_at_a_time_until_it_falls_far_behind(new_cabinet):
    cabinet, art_cache = _deal_on_a_slow_machine(new_cabinet)
    _pieces_in_next_frame(cabinet, art_cache, after_ms=DEAL_US // MS)
    assert max(_pieces_in_next_frame(cabinet, art_cache) for _ in range(10)) == 1
    assert _pieces_in_next_frame(cabinet, art_cache, after_ms=1000) > 20


def test_a_slow_machine_has_all_the_art_of_a_table_of_four_by_go():
    def table_of_four(machine):
        yield Demo(machine, DemoGame("Four", PRESETS[0].rules, PRESETS[0].match, seats=4))

    with standard_cabinet("headless", "software", table_of_four) as (loop, clock):
        art_cache = ArtCache(loop.screen.load, count(step=50 * MS).__next__)
        loop.scene_painter = ScenePainter(art_cache)
        for clock.now_us in range(0, DEAL_US + COUNTDOWN_US, 50 * MS):
            loop.paint(loop.step())
        assert len(art_cache.pictures_by(backdrop.neon)) == 4  # the winners' signs, which come last


def _in_three_steps(steps_taken):
    for step in range(2):
        steps_taken.append(step)
        yield
    steps_taken.append(2)
    return pygame.Surface((3, 3))


def test_large_art_is_drawn_ahead_a_step_at_a_time_and_no_step_twice():
    art_cache, steps_taken = ArtCache(lambda surface: Picture(*surface.get_size(), surface)), []
    draw = partial(_in_three_steps, steps_taken)
    preloading = art_cache.preload(lambda: art_cache.picture(draw))
    next(preloading)
    assert (steps_taken, art_cache.made) == ([0], 0)
    next(preloading)
    assert (steps_taken, art_cache.made) == ([0, 1], 0)
    assert art_cache.picture(draw).width == 3  # it is needed now, and so is finished at once
    assert steps_taken == [0, 1, 2]
    assert len(list(preloading)) == 1


def test_the_statistics_are_painted_over_several_frames_as_any_new_page_is(new_cabinet):
    cabinet = new_cabinet({"match.format": "single"}, size=SMALL)
    cabinet.start_match("p1")
    cabinet.play_match("p1")
    cabinet.wait_for("results")
    cabinet.advance(ms=4000)
    art_cache = _make_art_slow(cabinet)
    cabinet.paint()
    cabinet.choose("p1", "Stats")
    assert cabinet.scene.shows_stats
    assert _pieces_in_next_frame(cabinet, art_cache) == 1
    assert _pieces_in_next_frame(cabinet, art_cache, after_ms=150) > 5


def test_a_table_that_is_left_before_its_art_is_ready_is_freed_at_once(new_cabinet):
    cabinet, _art_cache = _deal_on_a_slow_machine(new_cabinet)
    table_painter = weakref.ref(cabinet.loop.scene_painter._table_painter)
    gc.collect()  # so that it is old, as it would be by then, and only a full collection could find it
    cabinet.tap("start")
    cabinet.wait_for("paused")
    cabinet.paint()
    assert table_painter() is None


def test_a_paused_table_keeps_its_art(new_cabinet):
    cabinet = new_cabinet(size=SMALL)
    cabinet.start_match("p1")
    art_cache = cabinet.loop.scene_painter.art_cache
    for _ in range(3):
        _pieces_in_next_frame(cabinet, art_cache, after_ms=2000)
    signs = art_cache.pictures_by(backdrop.neon)
    cabinet.tap("start")
    cabinet.wait_for("paused")
    cabinet.paint()
    assert signs and signs <= art_cache.pictures_by(backdrop.neon)


def test_a_scenes_first_frame_has_less_time_for_art_than_a_later_one():
    art_cache = ArtCache(lambda surface: Picture(*surface.get_size(), surface), count(step=MS).__next__)
    art_cache.next_scene(most_pixels=100)
    art_cache.picture(pygame.Surface, (1, 1))
    assert art_cache.is_over_budget
    art_cache.next_frame()
    art_cache.picture(pygame.Surface, (2, 2))
    assert not art_cache.is_over_budget


@pytest.mark.parametrize(("age_ms", "pieces"), [(0, 2), (60, 3), (140, 5), (150, 9)])
def test_a_frame_has_more_time_for_a_pages_art_as_the_page_gets_older(age_ms, pieces):
    art_cache = ArtCache(lambda surface: Picture(*surface.get_size(), surface), count(step=MS).__next__)
    with art_cache.time_limit(age_ms * MS):
        for side in range(1, 10):
            art_cache.picture(pygame.Surface, (side, side))
    assert art_cache.made == pieces


def test_a_scene_with_much_art_of_its_own_drops_that_of_earlier_scenes():
    def square(side):
        return pygame.Surface((side, side))

    art_cache = ArtCache(lambda surface: Picture(*surface.get_size(), surface))
    unused, reused = art_cache.picture(square, 2), art_cache.picture(square, 3)
    art_cache.next_scene(most_pixels=100)
    assert art_cache.picture(square, 3) is reused
    art_cache.picture(square, 11)
    assert art_cache.picture(square, 3) is reused
    assert art_cache.picture(square, 2) is not unused


def _open_the_setup_page(new_cabinet):
    """On a machine whose art is slow. Also gives the number of sprites in the whole page."""
    cabinet = new_cabinet(size=SMALL)
    quick = cabinet.loop.scene_painter
    art_cache = _make_art_slow(cabinet)
    slow = cabinet.loop.scene_painter
    cabinet.paint()
    cabinet.loop.scene_painter = quick
    cabinet.tap_each("p1.hand1")
    whole = len(cabinet.paint())
    cabinet.loop.scene_painter = slow
    return cabinet, art_cache, whole


def test_a_slow_machine_shows_the_start_of_a_page_soon_and_all_of_it_within_150_ms(new_cabinet):
    cabinet, art_cache, whole = _open_the_setup_page(new_cabinet)
    cabinet.paint()
    assert max(_pieces_in_next_frame(cabinet, art_cache) for _ in range(8)) == 1
    assert 1 < len(cabinet.paint()) < whole / 2
    cabinet.advance(ms=17)
    assert len(cabinet.paint()) == whole


def test_a_page_that_has_been_whole_never_loses_a_part_again(new_cabinet):
    cabinet, art_cache, whole = _open_the_setup_page(new_cabinet)
    assert any(len(cabinet.paint()) == whole for _ in range(200))
    art_cache.clear()
    assert len(cabinet.paint()) == whole
