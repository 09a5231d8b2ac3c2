import re

import pytest

from cabinet.scenes.lights import keys_of
from cabinet.scenes.tutorial.lessons import FIRST_GAME_LESSONS
from tests.scenes.small_child import play_rounds

FIRST_GAME = {"rules.first_game": True}


@pytest.mark.parametrize("with_grown_up", [False, True])
def test_a_slow_child_who_slips_and_daydreams_plays_each_round_to_its_last_card(with_grown_up):
    rounds = play_rounds(1, 4, with_grown_up=with_grown_up)
    assert [(played.stop, played.result.reason) for played in rounds] == [(None, "out")] * 4
    assert sum(played.presenter.stats.seats[0].misplays for played in rounds) > 4


def test_a_child_who_has_really_gone_is_still_noticed(new_cabinet):
    cabinet = new_cabinet(FIRST_GAME, fps=4)
    cabinet.start_match("p1", "p2")
    cabinet.advance(ms=125_000)
    assert cabinet.screen == "round"
    cabinet.wait_for("attract", seconds=15)


@pytest.mark.parametrize("layout", ["cocktail", "upright"])
@pytest.mark.parametrize("player", ["p1", "p2"])
def test_pressing_only_the_ringed_buttons_plays_the_round_with_no_slip_and_no_words(
    new_cabinet, layout, player
):
    cabinet = new_cabinet(FIRST_GAME | {"screen.layout": layout}, size=(400, 240), fps=10)
    cabinet.start_match(player)
    scene, seat, words = cabinet.scene, int(player[1]) - 1, set()
    while cabinet.scene is scene:
        words.update(re.findall("[A-Za-z]+", " ".join(sprite.picture.words for sprite in cabinet.paint())))
        for key in keys_of(cabinet.director.describe().lights.wanted, seat):
            cabinet.tap(f"{player}.{key}")
        cabinet.advance(ms=200)
    assert (scene.result.winner, scene.presenter.stats.seats[seat].misplays) == (seat, 0)
    assert words == {"PLAYER", "EASY", "CPU"}  # the names
    assert cabinet.screen == "results"  # and not initials
    assert not {"Guest", "play", "open"} & {
        word for one in cabinet.paint() for word in one.picture.words.split()
    }


def test_its_lessons_use_its_own_cards():
    for lesson in FIRST_GAME_LESSONS:
        cards = [card for pile in lesson.deal(0).values() for card in pile]
        assert len(set(cards)) == len(cards) and max(card.rank for card in cards) <= 10


def test_the_ringed_buttons_lead_through_its_lessons(new_cabinet):
    cabinet = new_cabinet(FIRST_GAME, fps=10)
    cabinet.tap_each("p1.hand3")
    cabinet.choose("p1", "Learn")
    assert cabinet.scene.presenter.rules.first_game
    pressed = []
    while cabinet.screen == "tutorial":
        for button in cabinet.director.describe().lights.wanted:
            pressed.append(button.key)
            cabinet.tap_each(str(button))
        cabinet.advance(ms=200)
    assert (cabinet.screen, pressed) == ("setup", ["hand2", "left", "hand5", "right", "hand1", "left"])
