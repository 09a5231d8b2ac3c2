"""What the table shows while cards can be played."""

from itertools import product

import numpy as np
import pygame
import pytest

from cabinet.clock import MS
from cabinet.panel import HAND_KEYS, PILE_CAPS, PILE_KEYS
from cabinet.rules.cards import Place, Zone
from cabinet.scenes.table.presenter import Audience
from cabinet.view.art import cards
from cabinet.view.art.lettering import HEADROOM, Typeface, lettering
from cabinet.view.palette import BAD, GOLD, INK, RED_INK, WHITE, screen_pile_caps
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.render.sprites import Picture, Sprite
from cabinet.view.render.transforms import transformed
from cabinet.view.table import seat
from cabinet.view.table.first_game import paint_trail
from cabinet.view.table.piles import paint_picks_and_hints
from tests.scenes.races import play_down_to, play_to_the_last_card
from tests.view.pictures import Camera, has_color, inside

LAYOUTS = pytest.mark.parametrize("layout", ["cocktail", "upright"])


def _play_a_wrong_card(cabinet):
    fitting = {hand for hand, _ in cabinet.plays("p1")}
    cabinet.tap_each(min({f"p1.{key}" for key in HAND_KEYS} - fitting), "p1.left", gap_ms=60)
    assert cabinet.snapshot.seats[0].locked_until_us > cabinet.clock.now_us


@pytest.mark.parametrize(("size", "angle"), [((131, 177), 0), ((190, 250), 3), ((260, 340), -4)])
def test_a_card_that_is_scaled_or_askew_hides_the_one_under_it(size, angle):
    card = transformed(cards.face(7, "S", 200, False), Sprite(None, (0, 0, *size), angle, 255, WHITE))
    middle = card.subsurface(card.get_rect().scale_by(0.7))
    assert pygame.surfarray.array_alpha(middle).min() == 255
    assert card.get_at((0, 0)).a == 0


@LAYOUTS
def test_go_is_taller_than_the_digits_before_it_and_covers_no_card(new_cabinet, layout):
    cabinet = new_cabinet({"screen.layout": layout})
    cabinet.tap_each("p1.hand1", "p1.right")
    cabinet.wait_for("round")
    camera = Camera(cabinet)
    cabinet.advance(ms=2500)
    digits = [s for s in camera.shoot().sprites if s.picture.words == "1"]
    cabinet.wait_for_go()
    signs = [s for s in camera.shoot(later_ms=300).sprites if s.picture.words == "GO!"]
    assert min(s.rect[3] for s in signs) > max(s.rect[3] for s in digits)
    for place in camera.layout.targets:
        left, top, right, bottom = camera.layout.spots[place].bounds()
        assert pygame.Rect(left, top, right - left, bottom - top).collidelist([s.rect for s in signs]) < 0


@LAYOUTS
def test_the_lockout_bar_leaves_the_buttons_numbers_clear(new_cabinet, layout):
    cabinet = new_cabinet({"screen.layout": layout})
    cabinet.start_match("p1", "p2")
    camera = Camera(cabinet)
    area, before = camera.layout.areas.by_seat[0], camera.shoot().pixels()
    _play_a_wrong_card(cabinet)
    cabinet.advance(ms=30)
    after = camera.shoot().pixels()
    assert has_color(inside(after, area.key_row), BAD).any()
    for key in HAND_KEYS:
        number = area.keys[key].inset(area.keys[key].w / 4, area.keys[key].h / 4)
        assert (inside(before, number) == inside(after, number)).all()


@pytest.mark.parametrize("audience", [Audience.PLAYERS, Audience.ONLOOKERS])
def test_words_about_a_lockout_go_when_it_ends(cabinet, audience):
    cabinet.start_match("p1", "p2")
    presenter = cabinet.scene.presenter
    presenter.audience = audience
    _play_a_wrong_card(cabinet)
    free_us = cabinet.snapshot.seats[0].locked_until_us
    locked, free = (presenter.seat_callout(0, t) or presenter.headline(t) for t in (free_us - MS, free_us))
    assert (locked.title, free) == ("WRONG CARD", None)


def test_a_childs_pile_marks_are_large_on_the_smallest_cocktail_screen(new_cabinet):
    cabinet = new_cabinet({"screen.layout": "cocktail", "rules.gentle": True, "play.p1_hints": True})
    cabinet.start_match("p1", "p2")
    shot = Camera(cabinet).shoot()
    for cap in screen_pile_caps("green_red"):
        marks = [
            sprite.picture.texture.get_bounding_rect().w
            for sprite in shot.sprites
            if sprite.picture.texture and 0.5 < sprite.rect[2] / sprite.rect[3] < 2 and sprite.rect[2] < 45
            if sprite.picture.texture.get_at(sprite.picture.texture.get_rect().center)[:3] == cap.color
        ]
        assert len(marks) >= 2 and min(marks) >= 22  # one beside the pile, and a hint


@LAYOUTS
@pytest.mark.parametrize("rules", [{}, {"rules.hand_size": 7}, {"rules.first_game": True}])
def test_no_hint_lead_or_last_cards_light_covers_a_rank(new_cabinet, layout, rules):
    cabinet = new_cabinet({"screen.layout": layout, "play.p1_hints": True, "play.p2_hints": True} | rules)
    cabinet.start_match("p1", "p2")
    camera, checked = Camera(cabinet), 0
    for cards_left in (20, 12, 9, 6, 3, 2):
        play_down_to(cabinet, cards_left)
        shot = camera.shoot(later_ms=1000)
        faces = [
            s for s in shot.sprites if s.picture.texture and 1.3 < s.picture.height / s.picture.width < 1.36
        ]
        shown, bare = shot.pixels(), shot._replace(sprites=faces).pixels()
        for place, spot in camera.layout.spots.items():
            if place.zone is Zone.HAND and cabinet.snapshot.piles[place].cards:
                rank = (-0.17, -0.35, 0.5, 0.42) if layout == "cocktail" else (0, -0.19, 0.84, 0.6)
                box = spot.part(*(share * spot.w for share in rank))
                ink = has_color(inside(bare, box), INK) | has_color(inside(bare, box), RED_INK)
                covered = np.abs(inside(shown, box) - inside(bare, box))[ink].max(axis=-1) > 40
                assert covered.sum() <= 0.02 * ink.sum(), (place, cards_left)
                checked += bool(ink.any())
    assert checked > 15


def test_the_unit_after_a_time_is_a_small_letter_that_cannot_be_taken_for_a_digit():
    digit, unit = (lettering(text, Typeface.TIMER, 60).get_bounding_rect() for text in ("5", " s"))
    assert unit.h < 0.6 * digit.h
    assert unit.bottom == pytest.approx(60 * (1 + HEADROOM), abs=2)


def test_the_lead_the_last_three_cards_and_match_point_can_each_be_seen(cabinet):
    cabinet.start_match("p1", "p2")
    camera = Camera(cabinet)
    area = camera.layout.areas.by_seat[0]

    def look():
        cabinet.advance(ms=1500)
        shot = camera.shoot()
        pixels = shot.pixels()
        return shot.words, np.median(inside(pixels, area.timer).sum(axis=2)), tuple(pixels[400, 1]) == GOLD

    words, level_mat, framed = look()
    assert not framed and not any(word in words for word in ("AHEAD", "TO GO", "MATCH POINT"))
    play_down_to(cabinet, 3)
    words, leading_mat, _ = look()
    lead = cabinet.snapshot.seats[1].cards_left - 3
    assert f"AHEAD+{lead}" in words and "3 TO GO!" in words and leading_mat > level_mat + 40
    play_to_the_last_card(cabinet)
    cabinet.wait_for("scoreboard")
    cabinet.wait_for("round")
    words, _, framed = look()
    assert framed and "MATCH POINT" in words and "Player 1 can win it now" in words


@pytest.mark.parametrize(("reduced", "beats"), [(False, range(1, 4)), (True, range(1))])
def test_the_last_cards_beat_at_most_three_times_a_second_and_not_with_reduced_motion(
    cabinet, reduced, beats
):
    cabinet.start_match("p1", "p2")
    play_down_to(cabinet, 3)
    camera = Camera(cabinet, (320, 240), reduced_motion=reduced)
    shots = (camera.shoot(later_ms=ms) for ms in range(0, 1000, 16))
    alphas = [next(s.alpha for s in shot.sprites if s.tint == seat.HEARTBEAT) for shot in shots]
    changes = np.sign([step for step in np.diff(alphas) if step])
    assert np.count_nonzero(np.diff(changes) < 0) in beats


@pytest.mark.parametrize("size", [(800, 480), (1280, 620), (480, 800)])
@pytest.mark.parametrize("layout", ["cocktail", "upright"])
def test_a_first_game_s_trails_and_hints_keep_off_the_names_counts_and_pile_buttons(
    new_cabinet, layout, size
):
    cabinet = new_cabinet({"screen.layout": layout, "rules.first_game": True})
    cabinet.start_match("p1", "p2")
    table, art_cache = Camera(cabinet, size).layout, ArtCache(lambda art: Picture(*art.get_size(), art))
    clear = [
        box
        for area in table.areas.by_seat
        for box in (area.name, area.count, area.timer, *(area.keys[key] for key in PILE_KEYS))
    ]
    for owner, slot, pile in product((0, 1), range(5), (0, 1)):
        pen = Pen(art_cache, PILE_CAPS["green_red"], Box.of_pixels(0, 0, *size), [])
        card = Place(Zone.HAND, owner, slot)
        paint_trail(pen, table, card, pile)
        assert len(pen.sprites) >= 3  # at least one outlined dot, and the pile's shape
        paint_picks_and_hints(pen, table, owner, {card: [pile]}, ())
        for x, y, w, h in (sprite.rect for sprite in pen.sprites):
            assert not any(box.holds(x + w / 2, y + h * down) for box in clear for down in (0.25, 0.5, 0.75))
