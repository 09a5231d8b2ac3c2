"""The desk set: two boxes of plain rectangles and round holes. Player 1's holds the Pi."""

from collections.abc import Collection

from cabinet.panel import COIN, SERVICE, START, Button, PileCaps
from hardware.design.build import Build, drill
from hardware.design.buttons import fit_extra, fit_panel, panel_layout
from hardware.design.fittings import VENT_MM, add_test_fit_pieces, fit_pi, fit_tie_mounts, fit_vent
from hardware.design.solid import Facing, HoleUse, around, span_on_side
from hardware.spec import Spec

_FROM_ABOVE = "above, with the player at the bottom"
_FEET_MM = 10
_APART_MM = 120
_NARROWEST_MM = 430  # inside: the Pi beside the start, coin and service buttons
_BEHIND_PANEL_MM = 90  # a strip with no buttons under it, for the Pi and its plugs


def desk_set(spec: Spec, wired_buttons: Collection[Button], pile_caps: PileCaps) -> Build:
    build = Build(
        "desk", "Desk set", spec, facing=False, pile_caps=pile_caps, lettered_separately=("base", "back")
    )
    add_test_fit_pieces(build)
    for seat in (0, 1):
        _box(build, seat, wired_buttons)
    return build


def _box(build: Build, seat: int, wired_buttons: Collection[Button]) -> None:
    """Add one player's box."""
    thickness, panel = build.spec.sheet.thickness_mm, panel_layout(build.spec.buttons)
    inner_width, inner_depth = max(panel.width_mm + 12, _NARROWEST_MM), panel.depth_mm + 6 + _BEHIND_PANEL_MM
    width, depth = inner_width + 2 * thickness, inner_depth + 2 * thickness
    x = (width + _APART_MM) * (seat - 0.5)
    floor = _FEET_MM + thickness
    walls = (floor, floor + max(panel.hand.below_mm, 60))
    level = sum(walls) / 2
    across, player = around(x, width), f"p{seat + 1}"

    build.stage = "box"
    base = build.board(
        f"{player} base", (across, (0, depth), (_FEET_MM, floor)), Facing.UP, _FROM_ABOVE, "base"
    )
    front = build.board(f"{player} front", (across, (0, thickness), walls), Facing.FRONT, "outside", "front")
    back = build.board(
        f"{player} back", (across, (depth - thickness, depth), walls), Facing.BACK, "outside", "back"
    )
    sides = []
    for direction, word, facing in ((-1, "left", Facing.LEFT), (1, "right", Facing.RIGHT)):
        low, high = span_on_side(direction, inner_width / 2, width / 2)
        extent = ((x + low, x + high), (thickness, depth - thickness), walls)
        # Only player 1's sides have holes.
        part = "p2 side" if seat else ""
        sides.append(build.board(f"{player} {word} side", extent, facing, "outside", part))
    for dx in (-1, 1):
        for y in (thickness + 22, depth - thickness - 22):
            extent = (around(x + dx * (inner_width / 2 - 22), 20), around(y, 20), (0, _FEET_MM))
            build.block(f"{player} foot {dx} {y}", extent, part="foot").is_round = True

    build.stage = "inside"
    rear = depth - thickness
    # The leads between the boxes leave by the corners that are nearest each other.
    lead_x = x + (inner_width / 2 - 45) * (-1 if seat else 1)
    drill(back, (lead_x, depth, level), VENT_MM, HoleUse.CABLE)
    fit_tie_mounts(base, (lead_x, rear - 25, floor))
    if seat == 0:
        pi_x = x + inner_width / 2 - 115
        fit_pi(build, base, (pi_x, rear - 74, floor), turned=True)
        drill(back, (pi_x + 5, depth, level), VENT_MM, HoleUse.CABLE)
        fit_tie_mounts(base, (pi_x + 42, rear - 45, floor))
        for y in (thickness + 45, thickness + 100):
            fit_vent(build, base, (pi_x, y, floor), on_far_side=True)
        for y in (rear - 85, rear - 140):
            fit_vent(build, sides[1], (x, y, level))
        if START in wired_buttons:
            fit_extra(build, START, sides[0], 80, level - floor)
        for button, u in ((COIN, thickness + 105), (SERVICE, thickness + 150)):
            if button in wired_buttons:
                fit_extra(build, button, back, *back.local((x - width / 2 + u, depth, level))[:2])

    build.stage = "top"
    top = build.board(
        f"{player} top", (across, (0, depth), (walls[1], walls[1] + thickness)), Facing.UP, _FROM_ABOVE, "top"
    )
    fit_panel(build, top, seat, x, thickness + 6 + panel.depth_mm / 2, turned=False)
    build.join(front, *sides)
    build.join(back, *sides)
    build.join(base, front, back, *sides)
    build.join(top, front, back, *sides)
