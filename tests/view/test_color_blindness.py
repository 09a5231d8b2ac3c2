"""The drawn table, as each kind of color blindness sees it."""

import numpy as np
import pytest

from cabinet.panel import PILE_CAPS
from cabinet.rules.center import CENTERS
from cabinet.view.palette import CREAM, screen_pile_caps
from tests.view.pictures import Camera, has_color, inside

LUMINANCE = (0.2126, 0.7152, 0.0722)
# For linear RGB. The three are from Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "usual": np.identity(3),
    "protanopia": [(0.1523, 1.0526, -0.2049), (0.1145, 0.7863, 0.0992), (-0.0039, -0.0481, 1.0520)],
    "deuteranopia": [(0.3673, 0.8606, -0.2280), (0.2801, 0.6725, 0.0474), (-0.0118, 0.0429, 0.9689)],
    "tritanopia": [(1.2555, -0.0767, -0.1788), (-0.0784, 0.9308, 0.1476), (0.0047, 0.6914, 0.3039)],
    "no color": [LUMINANCE] * 3,
}
CLEARLY_LIGHTER = 25


def lightness(pixels, eye):
    """CIELAB's L*, from 0 to 100."""
    levels = np.asarray(pixels) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    luminance = np.clip(linear @ np.transpose(EYES[eye]), 0, 1) @ LUMINANCE
    return np.where(luminance > 0.008856, 116 * np.cbrt(luminance) - 16, 903.3 * luminance)


def test_the_simulation_finds_the_fault_in_the_printed_green_and_red():
    green, red = (lightness(cap.color, "deuteranopia") for cap in PILE_CAPS["green_red"])
    assert abs(green - red) < 12


@pytest.mark.parametrize("layout", ["cocktail", "upright"])
@pytest.mark.parametrize("colors", PILE_CAPS)
def test_piles_and_hints_differ_in_lightness_and_in_shape_to_every_eye(new_cabinet, layout, colors):
    cabinet = new_cabinet({"screen.layout": layout, "screen.pile_colors": colors, "play.p1_hints": True})
    cabinet.start_match("p1", "p2")
    camera, presenter, caps = Camera(cabinet), cabinet.scene.presenter, screen_pile_caps(colors)
    pixels, table = camera.shoot(later_ms=1000).pixels(), camera.layout

    frames = [pixels[tuple(map(round, (spot := table.spots[p]).point(0, spot.h * 0.53)))] for p in CENTERS]
    marks = [inside(pixels, box.inset(0.7, 0.7)) for _, box in table.badges]
    middles = [mark[len(mark) // 2, mark.shape[1] // 2] for mark in marks]
    for eye in EYES:
        for light, dark in (frames, middles):
            assert lightness(light, eye) - lightness(dark, eye) >= CLEARLY_LIGHTER, eye
    triangle, square = (has_color(mark, cap.color).nonzero() for mark, cap in zip(marks, caps, strict=True))
    assert _share_of_its_bounds(*triangle) < 0.65 and _share_of_its_bounds(*square) > 0.9

    assert cabinet.snapshot.seats[0].hints
    for place in cabinet.snapshot.seats[0].hints:
        card = inside(pixels, table.spots[place].inset(-2, -2))
        for pile in presenter.piles_that_fit(place):
            assert has_color(card, caps[pile].color).sum() > 120
        spot = table.spots[place]
        edge = inside(pixels, spot.part(0, -spot.h / 2, spot.w / 4, spot.w / 8))
        for eye in EYES:  # a dark line runs round a hinted card, inside its light or dark outline
            assert lightness(edge[:, : edge.shape[1] // 2], eye).max() > 75  # and it stands out from the mat
            assert lightness(CREAM, eye) - lightness(edge, eye).min() > 70


def _share_of_its_bounds(xs, ys):
    return len(xs) / ((np.ptp(xs) + 1) * (np.ptp(ys) + 1))


def test_the_tutorial_names_the_color_that_is_on_the_screen(new_cabinet):
    cabinet = new_cabinet({"screen.pile_colors": "yellow_purple"})
    cabinet.tap_each("p1.hand1", "p1.left")
    cabinet.advance(ms=1000)
    cabinet.tap_each("p1.hand2")
    assert "Press the yellow triangle" in Camera(cabinet).shoot().words
