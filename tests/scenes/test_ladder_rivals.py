from dataclasses import replace

import pytest

from cabinet.cpu.rivals import RIVALS
from cabinet.view.art.rival_faces import rival_face


def shows_face(cabinet, rival):
    sprites, art_cache = cabinet.paint(), cabinet.loop.scene_painter.art_cache
    faces = [
        picture
        for (draw, args), picture in art_cache._pictures.items()
        if (draw, args[:1]) == (rival_face, (rival.id,))
    ]
    return any(sprite.picture in faces for sprite in sprites)


@pytest.mark.parametrize("rung", range(len(RIVALS)))
def test_each_rung_s_rival_is_introduced_and_sits_at_the_table(new_cabinet, rung):
    cabinet, rival = new_cabinet({"play.opponent": "ladder"}, size=(400, 240)), RIVALS[rung]
    cabinet.tap_each("p1.hand3")
    cabinet.scene.lineup = cabinet.scene.lineup.at_rung(rung, unbroken=True)
    assert shows_face(cabinet, rival)
    cabinet.tap_each("p1.right")
    assert rival.description in cabinet.scene.rules[0].text and shows_face(cabinet, rival)
    cabinet.wait_for_go()
    assert (cabinet.scene.table.seating[1].player, cabinet.scene.opponent) == (rival.id, rival.level)
    assert shows_face(cabinet, rival)
    [name] = (sprite for sprite in cabinet.paint() if sprite.picture.words == rival.name.upper())
    assert name.angle == 0  # the right way up for player 1


def test_the_results_introduce_the_next_rival_since_a_climb_has_no_briefing(new_cabinet):
    cabinet = new_cabinet({"play.opponent": "ladder", "match.format": "single"}, size=(400, 240))
    cabinet.start_match("p1")
    cabinet.play_match("p1")
    assert cabinet.labels["p1.right"] == "Climb" and shows_face(cabinet, RIVALS[1])
    assert "Next: Bruno" in [sprite.picture.words for sprite in cabinet.paint()]


def test_off_the_ladder_there_is_no_rival(new_cabinet):
    cabinet = new_cabinet({"play.opponent": "ladder"})
    cabinet.tap_each("p1.hand3")
    lineup = cabinet.scene.lineup
    assert (lineup.rival, replace(lineup, opponent="easy").rival, lineup.joined_by(1).rival) == (
        RIVALS[0],
        None,
        None,
    )
