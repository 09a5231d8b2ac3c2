"""Labels a 3D picture: a cut part on its face, and a bought item by a leader from where it hides least."""

import cmath
from collections.abc import Sequence
from importlib.resources import files
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from hardware.design.solid import Solid, SolidKind

_RED = (198, 40, 40)
# In pixels of the finished picture.
_TEXT_PX, _HALF_HEIGHT_PX = 21, 15
_LEAST_SEEN_PX = 40  # a label on less than this seems to point at nothing
_LEADERS_PX = (55, 85, 120, 160)
# What it costs a label to cover one pixel of each of these.
_WOOD_COST, _ITEM_COST, _LABEL_COST = 0.05, 1, 10
# What a leader costs for each pixel of its length, and for each place where it lies on another label.
_LEADER_COST, _CROSSING_COST = 3, 100


def draw_labels(
    image: Image.Image, labeled: Sequence[tuple[Solid, str]], owners: Sequence[NDArray[np.int16]], zoom: int
) -> None:
    """Draw each label once for each item that can be seen. The image is `zoom` times its finished size.

    `owners` holds, for the opaque and the clear layer, each pixel's place in `labeled`, counting from 1.
    """
    draw, layers = ImageDraw.Draw(image), np.array(owners)[:, ::zoom, ::zoom]
    face = (files("cabinet") / "view" / "fonts" / "LeagueSpartan-Bold.otf").read_bytes()
    font = ImageFont.truetype(BytesIO(face), _TEXT_PX * zoom)
    costs = np.array([0, *(_WOOD_COST if solid.is_cut else _ITEM_COST for solid, _ in labeled)])[layers[0]]
    # Those on a face come first, since they cannot move aside.
    items = {(solid.kind is SolidKind.BOUGHT, solid.name, text) for solid, text in labeled if text}
    for has_leader, name, text in sorted(items):
        pieces = [number for number, (solid, _) in enumerate(labeled, start=1) if solid.name == name]
        seen = np.asarray(np.isin(layers, pieces).any(axis=0))
        if seen.sum() < _LEAST_SEEN_PX:
            continue
        half = max(round(draw.textlength(text, font) / zoom / 2) + 7, _HALF_HEIGHT_PX)
        x, y = target = _middle(seen)
        if has_leader:
            x, y = _cheapest_place(costs, target, half)
            ends = [(target[0] * zoom, target[1] * zoom), (x * zoom, y * zoom)]
            draw.line(ends, _RED, 2 * zoom)
            draw.circle(ends[0], 3 * zoom, _RED)
            for along_x, along_y in _pixels_between(target, (x, y)):
                costs[along_y - 3 : along_y + 3, along_x - 3 : along_x + 3] = _LABEL_COST
        left, top, right, bottom = x - half, y - _HALF_HEIGHT_PX, x + half, y + _HALF_HEIGHT_PX
        costs[top:bottom, left:right] = _LABEL_COST
        edges = [edge * zoom for edge in (left, top, right, bottom)]
        draw.rounded_rectangle(edges, _HALF_HEIGHT_PX * zoom, _RED, "white", zoom)
        draw.text((x * zoom, (y + 7) * zoom), text, "white", font, "ms")


def _middle(seen: NDArray[np.bool_]) -> tuple[int, int]:
    """A pixel well inside the largest patch that is seen, found by wearing away the patches' edges."""
    rows, columns = np.flatnonzero(seen.any(axis=1)), np.flatnonzero(seen.any(axis=0))
    seen = np.pad(seen[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], 1)  # the rest is empty
    for _ in range(28):
        inner = np.logical_and.reduce([np.roll(seen, way, axis) for way in (-1, 0, 1) for axis in (0, 1)])
        if not inner.any():
            break
        seen = inner
    pixels = np.argwhere(seen) + np.array([rows[0] - 1, columns[0] - 1])
    y, x = pixels[np.abs(pixels - pixels.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return x, y


def _pixels_between(start: tuple[int, int], end: tuple[int, int]) -> NDArray[np.int64]:
    return np.linspace(start, end, 40).astype(np.int64)


def _cheapest_place(costs: NDArray[np.float64], target: tuple[int, int], half_width: int) -> tuple[int, int]:
    """The middle of a label that is near its target, wholly in the picture, and covers least."""
    (height, width), wide, high = costs.shape, half_width + 5, _HALF_HEIGHT_PX + 5
    places = {}
    for length in _LEADERS_PX:
        for eighth in (-2, 2, 0, 4, -1, -3, 1, 3):  # up, down, sideways, and then slanting
            step = cmath.rect(1, eighth * cmath.pi / 4)
            x = round(target[0] + step.real * (length + wide - high))
            y = round(target[1] + step.imag * length)
            if wide <= x <= width - wide and high <= y <= height - high:
                covered = costs[y - high : y + high, x - wide : x + wide].sum()
                crossed = sum(costs[v, u] >= _LABEL_COST for u, v in _pixels_between(target, (x, y)))
                places[x, y] = covered + _LEADER_COST * length + _CROSSING_COST * crossed
    return min(places, key=places.__getitem__)
