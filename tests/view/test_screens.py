import pygame
import pytest
from PIL import Image, ImageChops

from tests.view.pictures import Camera, out_of_place, texts_in
from tests.view.tour import LAYOUTS, REFERENCE_FPS, REFERENCE_SIZE, REFERENCES, thumbnail, tour

SIZES = [(800, 480), (1024, 768)]


def difference(one, other):
    """The share of pixels that a person would call different."""
    levels = ImageChops.difference(one, other).convert("L").histogram()
    return sum(levels[48:]) / sum(levels)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_main_screens_match_their_reference_pictures(new_cabinet, layout, tmp_path):
    cabinet, changed = new_cabinet({"screen.layout": layout}, size=REFERENCE_SIZE, fps=REFERENCE_FPS), []
    for name in tour(cabinet):
        small = thumbnail(cabinet)
        drawn = Image.frombytes("RGB", small.get_size(), pygame.image.tobytes(small, "RGB"))
        if difference(drawn, Image.open(REFERENCES / f"{layout}-{name}.png").convert("RGB")) > 0.003:
            drawn.save(tmp_path / f"{name}.png")
            changed.append(name)
    assert not changed, f"see {tmp_path}; if they are right, run python -m tests.view.tour"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_words_overlap_or_run_off_the_screen(new_cabinet, layout):
    cabinet = new_cabinet({"screen.layout": layout}, size=(320, 240))
    cameras = {
        (size, rotation): Camera(cabinet, size, rotation=rotation) for size in SIZES for rotation in (0, 90)
    }
    for name in tour(cabinet):
        if name == "speed":  # that banner covers the table on purpose
            continue
        for (size, rotation), camera in cameras.items():
            camera.shoot()
            texts = texts_in(camera.shoot().sprites)
            assert texts
            assert list(out_of_place(texts, size)) == [], (name, size, rotation)


def test_what_the_far_player_reads_is_turned_to_them_only_across_a_table(new_cabinet):
    def angles(layout):
        cabinet = new_cabinet({"screen.layout": layout}, size=REFERENCE_SIZE)
        cabinet.start_match("p1", "p2")
        return sorted(s.angle for s in cabinet.paint() if s.picture.words == "PLAYER ")

    assert angles("cocktail") == [0, 180]
    assert angles("upright") == [0, 0]
