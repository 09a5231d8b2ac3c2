"""Where the seats go, and what goes where in front of each. Every game shares this."""

from dataclasses import dataclass, replace
from functools import lru_cache

from cabinet.panel import HAND_KEYS, Key
from cabinet.view.art.cards import TALL
from cabinet.view.render.box import Box
from cabinet.view.stage import Stage

_NARROW = 64  # a narrow seat area's width, in its own units
# The row of center piles in its own units, and how far it may grow.
PILES_W, PILES_H, PILES_ZOOM = 94, 29.4, 1.32
_ROOM_BESIDE_PILES = 38  # the least that a callout needs there


@dataclass(frozen=True, slots=True)
class SeatArea:
    """One seat's part of the table, turned to its player."""

    mat: Box  # the colored background
    callout: Box
    name: Box  # with the rounds won
    draw: Box
    count: Box
    timer: Box  # also shows the chain, while there is one
    slots: tuple[Box, ...]  # over each hand button
    keys: dict[Key, Box]
    key_row: Box


@dataclass(frozen=True, slots=True)
class SeatAreas:
    """How the screen is divided between the seats and the middle of the table."""

    by_seat: tuple[SeatArea, ...]
    middle: Box
    headline: Box | None  # None when the players face each other: each then reads it in their callout box


def card_in(box: Box, *, share: float = 1) -> Box:
    """The largest card that takes no more than this share of a box."""
    w = min(box.w, box.h / TALL) * share
    return box.part(0, 0, w, w * TALL)


@lru_cache(maxsize=16)  # a layout tries several shares, in a table's first frame
def arrange(stage: Stage, seats: int, *, cards_deep: float, slots: int = 5, share: float = 1) -> SeatAreas:
    """`cards_deep` is the room that a hand needs, in card heights. `share` scales each seat's depth."""
    box = stage.box.inset(1, 1)
    if not stage.facing:
        plan = _one_above_the_other if seats == 2 and box.h > box.w else _side_by_side
        return plan(box, seats, cards_deep, slots, share)
    if seats > 2:
        return _around(box, seats, cards_deep, slots, share)
    wide = box.w > box.h
    usual = 0.285 + 0.07 * cards_deep if cards_deep else 0.24
    depth = share * (box.h * usual if wide else _depth(box.w, cards_deep, box.h * 0.37))
    far, middle, near = box.rows(depth, box.h - 2 * depth, depth)
    if not wide:
        return SeatAreas(
            tuple(_narrow(side, cards_deep, slots) for side in (near, far.turned(2))), middle, None
        )
    beside = box.w > 160 and cards_deep > 0  # a wide screen has room for words beside the piles
    by_seat = [_wide(side, cards_deep, slots, callout=not beside) for side in (near, far.turned(2))]
    if beside:
        left, middle, right = middle.columns(box.w - 94, 188, box.w - 94)
        by_seat = [
            replace(seat_area, callout=line.part(0, 0, line.w - 1, 17))
            for seat_area, line in zip(by_seat, (right, left.turned(2)), strict=True)
        ]
    return SeatAreas(tuple(by_seat), middle, None)


def _side_by_side(box: Box, seats: int, cards_deep: float, slots: int, share: float) -> SeatAreas:
    """Two people's seats take what the center piles leave. On a wide screen callouts go beside the piles."""
    headline_h = 6 if seats > 2 else 9
    side_w = (box.w - PILES_W * PILES_ZOOM) / 2
    beside = seats == 2 and cards_deep > 0 and side_w >= _ROOM_BESIDE_PILES
    most = box.h * 0.34 if seats > 2 else box.h - headline_h - PILES_H * PILES_ZOOM - 2
    depth = share * _depth(box.w / 2, cards_deep, most, callout=not beside)
    top = depth if seats > 2 else 0
    far, headline, middle, near = box.rows(top, headline_h, box.h - top - headline_h - depth, depth)
    corners = [*near.columns(1, 1), *far.columns(1, 1)][:seats]
    by_seat = [_narrow(corner.inset(0.5, 0), cards_deep, slots, callout=not beside) for corner in corners]
    if beside:
        left, middle, right = middle.columns(side_w, box.w - 2 * side_w, side_w)
        by_seat = [
            replace(area, callout=side.part(0, side.h / 2 - 10, min(side.w - 1, 50), 17))
            for area, side in zip(by_seat, (left, right), strict=True)
        ]
    return SeatAreas(tuple(by_seat), middle, headline.part(0, 0, min(headline.w, 120), headline.h * 0.85))


def _one_above_the_other(box: Box, _seats: int, cards_deep: float, slots: int, share: float) -> SeatAreas:
    """Side by side, a tall screen would leave the cards tiny."""
    depth = share * _depth(box.w, cards_deep, box.h * 0.35)
    far, headline, middle, near = box.rows(depth, 8, box.h - 2 * depth - 8, depth)
    return SeatAreas(
        tuple(_narrow(side, cards_deep, slots) for side in (near, far)), middle, headline.inset(0, 0.7)
    )


def _around(box: Box, seats: int, cards_deep: float, slots: int, share: float) -> SeatAreas:
    depth = share * (35 if box.w > box.h else box.h * 0.27)
    end = share * min(box.w * 0.25, 40)
    if box.w > box.h:
        left, between, right = box.columns(end, box.w - 2 * end, end)
        far, middle, near = between.inset(0.6, 0).rows(depth, box.h - 2 * depth, depth)
    else:
        far, between, near = box.rows(depth, box.h - 2 * depth, depth)
        left, middle, right = between.inset(0, 0.6).columns(end, box.w - 2 * end, end)
    sides = (near, far.turned(2), left.turned(1), right.turned(3))[:seats]
    return SeatAreas(tuple(_narrow(side, cards_deep, slots) for side in sides), middle, None)


def _narrow_rows(cards_deep: float, *, callout: bool = True) -> tuple[float, ...]:
    return 5.5 * callout, 10.5, 17 * cards_deep, 6.5


def _depth(w: float, cards_deep: float, most: float, *, callout: bool = True) -> float:
    return min(sum(_narrow_rows(cards_deep, callout=callout)) * w / _NARROW, most)


def _narrow(area: Box, cards_deep: float, slots: int, *, callout: bool = True) -> SeatArea:
    """Four rows: callouts; the name, counts and pile buttons; the cards; and the hand buttons."""
    rows = _narrow_rows(cards_deep, callout=callout)
    area = area.fitted(_NARROW, sum(rows))
    area = area.part(0, (area.h - sum(rows)) / 2, min(area.w, _NARROW * 1.25), sum(rows))
    line, figures, hand, key_row = area.rows(*rows)
    draw, count, name, timer, left, right = figures.inset(1, 0.8).columns(7.5, 9, 19, 11, 8, 8)
    pitch = (hand.w - 1) / 5
    return SeatArea(
        mat=area.part(0, line.h / 2, area.w, area.h - line.h),
        callout=line.inset(0, 0.3),
        name=name.inset(0.6, 0),
        draw=card_in(draw),
        count=count,
        timer=timer.inset(0.4, 0),
        slots=_slots(hand.inset(0, 0.2 * cards_deep), pitch, slots),
        keys=_hand_keys(key_row, pitch, slots) | {Key.LEFT: _round(left), Key.RIGHT: _round(right)},
        key_row=key_row,
    )


def _wide(area: Box, cards_deep: float, slots: int, *, callout: bool) -> SeatArea:
    """The hand over its buttons, with the name and counts to its left and the pile buttons to its right."""
    pitch = min(21, (area.w - 44) / 5) if cards_deep else 17
    side = min((area.w - 5 * pitch) / 2, 34 if cards_deep else 46)
    line_h = 6 if callout else 0
    words, mat = area.part(0, 0, 5 * pitch + 2 * side, area.h).rows(line_h, area.h - line_h)
    left, center, right = mat.columns(side, 5 * pitch, side)
    hand, key_row = center.rows(center.h - 7, 7)
    shallow = not cards_deep and side > 30
    name, figures = left.inset(1.6, 1.4).columns(4, 5) if shallow else left.inset(1.6, 1.4).rows(2, 3)
    draw, count = figures.inset(0, 0.3).columns(1, 1.15)
    timer, piles = right.inset(1.4, 1.2).columns(2, 3) if shallow else right.inset(1.4, 1.2).rows(1.25, 1)
    left_key, right_key = piles.part(0, 0, min(piles.w, piles.h * 2.2), piles.h).columns(1, 1)
    return SeatArea(
        mat=mat,
        callout=words.part(0, 0, 5 * pitch + 12, line_h * 0.88),
        name=name,
        draw=card_in(draw),
        count=count,
        timer=timer,
        slots=_slots(hand.part(0, 0.6, hand.w, hand.h - 1.4), pitch, slots),
        keys=_hand_keys(key_row, pitch, slots) | {Key.LEFT: _round(left_key), Key.RIGHT: _round(right_key)},
        key_row=key_row,
    )


def _slots(row: Box, pitch: float, slots: int) -> tuple[Box, ...]:
    return tuple(row.part((slot - (slots - 1) / 2) * pitch, 0, pitch * 0.93, row.h) for slot in range(slots))


def _hand_keys(row: Box, pitch: float, slots: int) -> dict[Key, Box]:
    return {key: _round(slot) for key, slot in zip(HAND_KEYS, _slots(row, pitch, slots), strict=False)}


def _round(box: Box) -> Box:
    size = min(box.w, box.h) * 0.88
    return box.part(0, 0, size, size)
