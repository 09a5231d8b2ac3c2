"""Each game's table: where its piles lie. A new game adds one function here."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from cabinet.panel import HAND_KEYS, Key
from cabinet.rules.cards import Place, Zone
from cabinet.settings.game import RuleSettings
from cabinet.view.art.cards import TALL
from cabinet.view.render.box import Box
from cabinet.view.stage import Stage
from cabinet.view.table.seat_areas import PILES_H, PILES_W, PILES_ZOOM, SeatAreas, arrange, card_in

FAN = 0.045  # how much of each covered stockpile card shows, in card heights


@dataclass(frozen=True, slots=True)
class Layout:
    areas: SeatAreas
    spots: dict[Place, Box]  # where each pile lies, the size of its cards
    targets: dict[Place, int]  # the piles that are played on, each with the number of its pile button
    badges: list[tuple[int, Box]]  # the pile buttons' shapes, beside their piles
    signs: list[Box]  # for the countdown and a race's margin
    # Over columns that are far from their buttons.
    column_labels: list[tuple[Key, Box]] = field(default_factory=list)
    behind: set[Place] = field(default_factory=set)  # cards that share a button with one in front
    hints_below: bool = False  # where they cover neither a first game's dots nor the pile buttons
    two_headed: bool = False

    @property
    def outlined(self) -> list[Place]:
        """The places that show an outline when they are empty."""
        return [place for place in self.spots if place not in self.targets and place not in self.behind]


def lay_out(stage: Stage, rules: RuleSettings, seats: int) -> Layout:
    return replace(_LAYOUTS[rules.game](stage, rules, seats), two_headed=stage.facing)


def _speed(stage: Stage, rules: RuleSettings, seats: int) -> Layout:
    # A card behind another must show its whole rank.
    peek = (0.5 if stage.facing else 0.7) if rules.hand_size > 5 else 0
    layout = _balanced(stage, seats, 1 + peek)
    for pile, sign in enumerate(layout.signs):
        layout.spots[Place(Zone.SIDE, None, pile)] = card_in(sign, share=0.74)
    for seat, area in enumerate(layout.areas.by_seat):
        layout.spots[Place(Zone.DRAW, seat, 0)] = area.draw
        for slot in reversed(range(rules.hand_size)):  # those behind are drawn first
            card = _card_at_near_edge(area.slots[slot % 5], 1 + peek)
            layout.spots[Place(Zone.HAND, seat, slot)] = card.part(
                0, -card.h * peek * (slot // 5), card.w, card.h
            )
        layout.behind.update(Place(Zone.HAND, seat, slot) for slot in range(5, rules.hand_size))
    return replace(layout, hints_below=rules.first_game)


def _spit(stage: Stage, _rules: RuleSettings, seats: int) -> Layout:
    deep = 1 + 4 * FAN
    layout = _balanced(stage, seats, deep)
    for seat, area in enumerate(layout.areas.by_seat):
        layout.spots[Place(Zone.SPIT, seat, 0)] = area.draw
        for slot, box in enumerate(area.slots):
            layout.spots[Place(Zone.STOCK, seat, slot)] = _card_at_near_edge(box, deep)
    return layout


def _california(stage: Stage, _rules: RuleSettings, seats: int) -> Layout:
    areas = arrange(stage, seats, cards_deep=0, slots=4)
    numbered = 0 if stage.facing else 5
    [grid] = areas.middle.tiles(1, 134, 59 + numbered, most_zoom=1.1)
    rows = (14.5 + numbered / 2, -14.5 + numbered / 2)
    columns = [(column - 1.5) * 21.5 for column in range(4)]
    spots = {
        Place(Zone.ROW, seat, column): grid.part(x, y, 19, 19 * TALL)
        for seat, y in enumerate(rows)
        for column, x in enumerate(columns)
    }
    targets = {place: place.seat or 0 for place in spots}
    by_seat = list(areas.by_seat)
    for seat, area in enumerate(by_seat):
        spots[Place(Zone.DRAW, seat, 0)] = area.draw
        if stage.facing:  # each button goes under its column
            keys, row = dict(area.keys), area.key_row
            for key, x in zip(HAND_KEYS, columns, strict=False):
                keys[key] = row.part(x * grid.px / row.px, 0, keys[key].w, keys[key].h)
            by_seat[seat] = replace(area, keys=keys)
    return Layout(
        replace(areas, by_seat=tuple(by_seat)),
        spots,
        targets,
        badges=[(pile, grid.part(x, y, 7, 7)) for pile, y in enumerate(rows) for x in (-47, 47)],
        signs=_signs(stage, grid, 59, 16),
        column_labels=[
            (key, grid.part(x, -29.5, 19, 4)) for key, x in zip(HAND_KEYS, columns, strict=False) if numbered
        ],
    )


_LAYOUTS: dict[str, Callable[[Stage, RuleSettings, int], Layout]] = {
    "speed": _speed,
    "california": _california,
    "spit": _spit,
}


def _balanced(stage: Stage, seats: int, cards_deep: float) -> Layout:
    """Two center piles, and seats as deep as they can be without a card in hand being larger than those."""
    for percent in range(100, 0, -1):
        layout = _two_piles(stage, arrange(stage, seats, cards_deep=cards_deep, share=percent / 100))
        center = layout.spots[Place(Zone.CENTER, None, 0)]
        hands = (_card_at_near_edge(area.slots[0], cards_deep) for area in layout.areas.by_seat)
        if all(card.w * card.px <= center.w * center.px for card in hands):
            break
    return layout


def _two_piles(stage: Stage, areas: SeatAreas) -> Layout:
    [row] = areas.middle.tiles(1, PILES_W, PILES_H, most_zoom=PILES_ZOOM)
    sides = list(enumerate((-1, 1)))
    spots = {
        Place(Zone.CENTER, None, pile): row.part(side * 11.2, 0, 18.6, 18.6 * TALL) for pile, side in sides
    }
    return Layout(
        areas,
        spots,
        targets={place: place.slot for place in spots},
        badges=[(pile, row.part(side * 26, 0, 7, 7)) for pile, side in sides],
        signs=_signs(stage, row, 38.5, 16.5),
    )


def _signs(stage: Stage, middle: Box, reach: float, w: float) -> list[Box]:
    left, right = (middle.part(side * reach, 0, w, 23) for side in (-1, 1))
    return [left.turned(2) if stage.facing else left, right]


def _card_at_near_edge(slot: Box, cards_deep: float) -> Box:
    """Leaves room for the cards behind it."""
    w = min(slot.w, slot.h / cards_deep / TALL)
    return slot.part(0, (slot.h - w * TALL) / 2, w, w * TALL)
