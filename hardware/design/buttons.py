"""The buttons' sizes, and where the seven sit on a panel."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from cabinet.panel import HAND_KEYS, PILE_KEYS, Button, Color, Key, cap_for
from hardware.design.build import Build, drill, pilot
from hardware.design.outline import rectangle
from hardware.design.solid import BLACK, CLEAR, Facing, Hole, HoleUse, PencilMark, Solid, SolidKind, around
from hardware.spec import ButtonSpec

_FAN_DEGREES = 14  # between neighbors on the arc that a resting hand's fingertips make
_BETWEEN_HANDS_MM = 65
_BETWEEN_PILES_MM = 16
_MARGIN_MM = 22
_WHITE: Color = (240, 240, 236)


class ButtonModel(NamedTuple):
    """One size of button."""

    snaps_in: bool
    hole_mm: float
    rim_mm: float

    @property
    def under_mm(self) -> float:
        """Across the widest thing under the panel: the nut, or the clips."""
        return self.hole_mm + (3 if self.snaps_in else 9)

    @property
    def below_mm(self) -> float:
        """Room under the plywood for the body, the terminals and a bend in the wire."""
        return 45 if self.snaps_in else 80

    @property
    def grip_mm(self) -> tuple[float, float]:
        """The thinnest and the thickest panel that it holds in."""
        return (2, 4) if self.snaps_in else (2, 22)

    @property
    def plywood_hole_mm(self) -> float:
        """A snap-in button holds in the cover alone, so the plywood stands clear, by a common bit's size."""
        return 5 * math.ceil((self.hole_mm + 5) / 5) if self.snaps_in else self.hole_mm


class ButtonPosition(NamedTuple):
    """The center of one button on the panel cover."""

    key: Key
    u: float
    v: float
    model: ButtonModel


@dataclass(frozen=True, slots=True)
class PanelLayout:
    """One player's seven buttons on their cover, as that player sees them."""

    width_mm: float
    depth_mm: float
    hand: ButtonModel
    pile: ButtonModel
    extra: ButtonModel  # start, coin and service sit in bare plywood, so they always have a nut
    pitch_mm: float
    positions: tuple[ButtonPosition, ...]


def panel_layout(buttons: ButtonSpec) -> PanelLayout:
    """Put the five hand buttons on an arc and the two pile buttons to their right, and size the cover."""
    snaps_in = buttons.type == "snap-in"
    pitch = buttons.pitch_mm or (36 if snaps_in else 42)
    hand_hole = buttons.hand_hole_mm or (24 if snaps_in else 28.6)
    pile_hole = buttons.pile_hole_mm or (30 if snaps_in else 25)
    hand = ButtonModel(snaps_in, hand_hole, hand_hole + (3 if snaps_in else 5))
    pile = ButtonModel(snaps_in, pile_hole, buttons.pile_rim_mm or (pile_hole + 3 if snaps_in else 61))

    fan = math.radians(_FAN_DEGREES)
    radius = pitch / (2 * math.sin(fan / 2))
    arc = [(radius * math.sin(n * fan), radius * (math.cos(n * fan) - 1)) for n in range(-2, 3)]
    hand_width = 2 * arc[-1][0] + hand.rim_mm
    pile_pitch = math.ceil(max(pile.rim_mm + _BETWEEN_PILES_MM, 60))
    used = hand_width + _BETWEEN_HANDS_MM + pile_pitch + pile.rim_mm
    width = 10 * math.ceil((used + 2 * _MARGIN_MM) / 10)
    depth = 10 * math.ceil(max(150, pile.rim_mm + 89) / 10)
    hand_u = round((width - used + hand_width) / 2)
    right_u = round((width + used - pile.rim_mm) / 2)
    # Half millimeters, because someone has to find these with a ruler.
    positions = [
        ButtonPosition(key, hand_u + round(2 * du) / 2, depth - 52 + round(2 * dv) / 2, hand)
        for key, (du, dv) in zip(HAND_KEYS, arc, strict=True)
    ]
    pile_v = depth - round(max(60, pile.rim_mm / 2 + 38))
    positions += [
        ButtonPosition(key, right_u - n * pile_pitch, pile_v, pile)
        for key, n in zip(PILE_KEYS, (1, 0), strict=True)
    ]
    return PanelLayout(
        width,
        depth,
        hand,
        pile,
        ButtonModel(False, 28.6, 33.6) if snaps_in else hand,
        pitch,
        tuple(positions),
    )


def fit_panel(build: Build, top: Solid, seat: int, x: float, y: float, *, turned: bool) -> None:
    """Put a player's cover and buttons on a top, centered on x and y; `turned` is for the far player."""
    panel = panel_layout(build.spec.buttons)
    thickness, z = build.spec.cover.panel_mm, top.box[2][1]
    extent = (around(x, panel.width_mm), around(y, panel.depth_mm), (z, z + thickness))
    cover = Solid(
        f"p{seat + 1} panel cover", SolidKind.POLYCARBONATE, extent, Facing.UP_TURNED if turned else Facing.UP
    )
    cover.color, cover.part, cover.seen_from = CLEAR, "panel cover", "above, with the player at the bottom"
    cover.custom_outline = rectangle(0, 0, panel.width_mm, panel.depth_mm, 8)
    build.add(cover)
    top.marks.append(PencilMark(rectangle(*top.box_on_face(extent)), f"player {seat + 1}'s panel cover"))
    for u in (10, panel.width_mm / 2 + 20, panel.width_mm - 10):
        for v in (10, panel.depth_mm - 10):
            drill(cover, cover.world(u, v), 4, HoleUse.PANEL)
            pilot(top, cover.world(u, v), HoleUse.PANEL)
    for key, u, v, model in panel.positions:
        use = HoleUse.HAND if key in HAND_KEYS else HoleUse.PILE
        hole = drill(cover, cover.world(u, v), model.hole_mm, use)
        drill(top, cover.world(u, v), model.plywood_hole_mm, HoleUse.CLEARANCE if model.snaps_in else use)
        color = cap_for(seat, key, build.pile_caps, facing=build.facing).color
        _fit(build, Button(seat, key), cover, hole, model, color, thickness + top.size[2])


def fit_extra(build: Build, button: Button, board: Solid, u: float, v: float) -> None:
    """Put the start, coin or service button straight into a board."""
    model = panel_layout(build.spec.buttons).extra
    hole = drill(board, board.world(u, v), model.hole_mm, HoleUse.EXTRA)
    _fit(build, button, board, hole, model, _WHITE, board.size[2])


def _fit(
    build: Build, button: Button, on: Solid, hole: Hole, model: ButtonModel, color: Color, stack: float
) -> None:
    """Add the solids of one button, and the room that it needs below. `stack` is the thickness it clamps."""
    name = f"{button} button"
    rim = build.cylinder(name, on, hole, model.rim_mm, (-4, 0), color)
    rim.button = button
    build.cylinder(name, on, hole, model.rim_mm - 8, (-8, -4), color)
    build.cylinder(name, on, hole, model.hole_mm - 1, (0, 30 if model.snaps_in else stack + 14), color)
    if not model.snaps_in:
        build.cylinder(name, on, hole, model.under_mm, (stack, stack + 8), BLACK)
        build.block(name, on.region(around(hole.u, 26), around(hole.v, 11), (stack + 14, stack + 42)))
    build.cylinder(name, on, hole, model.under_mm, (stack, stack + model.below_mm)).kind = SolidKind.SPACE
