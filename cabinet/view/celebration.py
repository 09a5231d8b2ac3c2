"""Light, confetti and fireworks. All of it is drawn before the words, so that it never covers them.

A round gets a burst of confetti on its banner. Each `Triumph` has all that the one before it has, and more.
Only small things move, so that a frame stays cheap and nothing large can flash.
"""

import functools
import math
from collections.abc import Sequence
from enum import IntEnum
from random import Random

from cabinet.clock import SECOND
from cabinet.panel import SEAT_CAPS, Color
from cabinet.view.art import backdrop
from cabinet.view.palette import GOLD, NIGHT, WHITE, deepened, mix
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.small_pictures import paint_icon
from cabinet.view.stage import Stage


class Triumph(IntEnum):
    MATCH = 1  # rays of light, falling confetti and cups
    RECORD = 2  # and fireworks and stars
    CHAMPIONSHIP = 3  # and a frame of running lights


_Bounds = Sequence[tuple[float, float, float, float]]  # as `Box.bounds` gives them

_RAYS = {Triumph.MATCH: (12, 0.36), Triumph.RECORD: (18, 0.48), Triumph.CHAMPIONSHIP: (26, 0.62)}  # and alpha
_CONFETTI = {Triumph.MATCH: 80, Triumph.RECORD: 85, Triumph.CHAMPIONSHIP: 100}
_SECONDS = {Triumph.MATCH: 3, Triumph.RECORD: 6, Triumph.CHAMPIONSHIP: 15}  # for which new pieces keep coming
_GOLD_LIGHT: Color = (255, 150, 20)  # gold itself turns olive as it fades
_RAYS_PX = 480  # they are soft, so they are drawn this small and stretched
_BURST_PIECES, _BURST_SECONDS = 26, 2.2
_FIREWORK_SECONDS, _SPARKS = 1.5, 14
_BULB_PITCH, _BULB_STEPS_A_SECOND = 7, 4  # a bulb is lit at one step in three
_CHANCES = [(dice.random(), dice.random(), dice.random()) for dice in [Random(7)] * max(_CONFETTI.values())]


def celebrate(
    pen: Pen, stage: Stage, triumph: Triumph, color: Color, age_us: int, words: Sequence[Box]
) -> None:
    """What flies in front of `paint_rays`. Nothing crosses `words`. With reduced motion, nothing moves."""
    pen, seconds = pen.on(stage.box), age_us / SECOND
    clear = [area.bounds() for area in words]
    if not stage.reduced_motion:
        _falling_confetti(pen, triumph, color, seconds, clear)
    if triumph >= Triumph.RECORD:
        _fireworks(pen, triumph, 1.2 if stage.reduced_motion else seconds, clear)
    if triumph is Triumph.CHAMPIONSHIP:
        _bulbs(pen, None if stage.reduced_motion else int(seconds * _BULB_STEPS_A_SECOND))


def paint_burst(pen: Pen, color: Color, age_us: int) -> None:
    """Confetti that is thrown from the middle of the pen's box, and stays inside it."""
    t, box = age_us / SECOND, pen.box
    for number, (aim, force, spin) in enumerate(_CHANCES[:_BURST_PIECES] if t < _BURST_SECONDS else ()):
        x = (aim - 0.5) * box.w * 0.96 * (1 - math.exp(-4 * t))
        y = box.h * ((0.2 - 0.75 * force) * (1 - math.exp(-5 * t)) + 0.22 * t * t)
        _piece(pen, x, y, 1.1, spin * math.tau + 7 * t, (color, GOLD, WHITE)[number % 3])


def paint_trophies(body: Pen, tiles: Sequence[Box], triumph: Triumph) -> None:
    """A cup on each side of some tiles, or else one above them, if there is room."""
    area = body.box
    lefts, tops, rights, bottoms = zip(*(tile.bounds() for tile in tiles), strict=True)
    w, h = (max(rights) - min(lefts)) / area.px, (max(bottoms) - min(tops)) / area.px
    w, h = (h, w) if area.turns % 2 else (w, h)
    beside, above = min((area.w - w) / 2, area.h), (area.h - h) / 2
    room = min(max(beside, above), 40)
    if room < 16:
        return
    size = room * (0.5 + 0.12 * triumph)
    for x, y in (
        [(side * (w + room) / 2, 0.0) for side in (-1, 1)] if beside >= above else [(0, -(h + room) / 2)]
    ):
        body.halo(x, y, room * 1.2, NIGHT, 0.6)
        paint_icon(body, "cup", x, y, size, GOLD)
        if triumph >= Triumph.RECORD:
            body.mark("star", x, y - size * 0.16, size * 0.36, deepened(GOLD, 0.6))


def paint_rays(pen: Pen, stage: Stage, triumph: Triumph, color: Color) -> None:
    """They fill the stage, and hide whatever was drawn on it before."""
    box, (count, alpha) = stage.box, _RAYS[triumph]
    upright = box.turned(-box.turns)
    shrink = min(_RAYS_PX / max(box.w, box.h), box.px)
    light = _GOLD_LIGHT if color == GOLD else deepened(color, 1)
    w, h = int(upright.w * shrink), int(upright.h * shrink)
    pen.on(box).stretch(pen.art_cache.picture(backdrop.lit_by_rays, w, h, count, light, alpha))


def _falling_confetti(pen: Pen, triumph: Triumph, color: Color, seconds: float, clear: _Bounds) -> None:
    box = pen.box
    others = [cap.color for cap in SEAT_CAPS] if triumph is Triumph.CHAMPIONSHIP else [GOLD, WHITE]
    colors = [color, *others]
    for number, (across, lag, pace) in enumerate(_CHANCES[: _CONFETTI[triumph]]):
        fall_seconds = 2 + 1.5 * pace
        fallen = (seconds / fall_seconds + lag) % 1
        if seconds - fallen * fall_seconds < _SECONDS[triumph] - 2:
            x = (across - 0.5) * box.w + 2 * math.sin(lag * 40 + 3 * seconds)
            y = (fallen - 0.5) * box.h
            if _is_outside(clear, *box.point(x, y)):
                _piece(pen, x, y, 1.5, pace * 40 + 7 * seconds, colors[number % len(colors)])


def _is_outside(areas: _Bounds, x_px: float, y_px: float) -> bool:
    return not any(left < x_px < right and top < y_px < bottom for left, top, right, bottom in areas)


def _piece(pen: Pen, x: float, y: float, size: float, spin: float, color: Color) -> None:
    if abs(x) < pen.box.w / 2 - size and abs(y) < pen.box.h / 2 - size:
        pen.block(x, y, size, size * (0.25 + 0.9 * abs(math.sin(spin))), color)


def _fireworks(pen: Pen, triumph: Triumph, seconds: float, clear: _Bounds) -> None:
    """They go off in turn at the left and the right, where there are fewest words."""
    box, gap = pen.box, 0.5 if triumph is Triumph.RECORD else 0.36
    latest = int(min(seconds, _SECONDS[triumph]) / gap)
    for number in range(max(latest - int(_FIREWORK_SECONDS / gap), 0), latest + 1):
        share = (seconds - number * gap) / _FIREWORK_SECONDS
        if share >= 1:
            continue
        across, down, turn = _CHANCES[number % len(_CHANCES)]
        x = (number % 2 * 2 - 1) * (box.w / 2 - 16) * (1 - 0.2 * across)
        y = (box.h / 2 - 16) * (number // 2 % 2 * 2 - 1) * (0.4 + 0.6 * down)
        reach, color = 14 * (1 - (1 - share) ** 3), mix(SEAT_CAPS[number % 3].color, WHITE, 0.3)
        alpha = min(2.5 * (1 - share), 1)
        angles = [(spark + turn) / _SPARKS * math.tau for spark in range(_SPARKS)]
        for out, shape, size in ((0.62 * reach, "circle", 1.1), (reach, "star", 3.2)):
            sparks = (box.point(x + out * math.sin(angle), y + out * math.cos(angle)) for angle in angles)
            pen.scatter(shape, (at for at in sparks if _is_outside(clear, *at)), size, color, alpha)


def _bulbs(pen: Pen, step: int | None) -> None:
    """With no `step`, all are lit."""
    points = _bulb_points(pen.box)
    for phase in range(3):
        lit = step is None or phase == step % 3
        pen.scatter("circle", points[phase::3], 2.2, mix(GOLD, WHITE, 0.6) if lit else deepened(GOLD, 0.6))


@functools.lru_cache(maxsize=1)
def _bulb_points(box: Box) -> list[tuple[float, float]]:
    """Clockwise round the box's edge."""
    w, h = box.w - 3, box.h - 3
    across, down = round(w / _BULB_PITCH), round(h / _BULB_PITCH)
    half = [(w * (n / across - 0.5), -h / 2) for n in range(across)]
    half += [(w / 2, h * (n / down - 0.5)) for n in range(down)]
    return [box.point(side * x, side * y) for side in (1, -1) for x, y in half]
