"""The cocktail table.

A shallow tray holds the monitor and the buttons. Under its middle hangs the spine, a narrow box for the Pi
and the power strip, with knees on either side. Two ends carry both, and the spine keeps them from racking.
Air comes in under the spine, rises through the tray's floor, and leaves by the ends.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass

from cabinet.panel import COIN, SERVICE, START, Button, PileCaps
from hardware.design.build import Build, drill, pilot
from hardware.design.buttons import fit_extra, fit_panel, panel_layout
from hardware.design.fittings import add_test_fit_pieces, fit_pi, fit_tie_mounts, fit_vent
from hardware.design.outline import Corner, Outline, rectangle
from hardware.design.solid import (
    CLEAR,
    STEEL,
    Facing,
    HoleUse,
    PencilMark,
    Solid,
    SolidKind,
    around,
    span_on_side,
)
from hardware.spec import Spec

KNEE_DEPTH_MM = 300  # from the top's edge to the spine
LEAN_N = 200  # a child's weight on one hand, in the middle of the screen cover
_POLYCARBONATE_MPA, _POISSON = 2300, 0.37
_SPINE_MM = (120, 360)  # inside from wall to wall; outside from top to bottom
_NARROWEST_MM = 630  # between the ends, however small the monitor: a narrower table tips too easily
_SILL_MM = 45
_OVERHANG_MM = 10
_AROUND_MONITOR_MM = 3
_COVER_LAP_MM = 20
_LEAST_SPACER_MM = 10  # lifts the carrier out of the recess that many monitors have round their holes
_STRIP_MM = (340, 100, 65)  # length; depth with supplies plugged in; width
_SIDES = ((-1, "p1"), (1, "p2"))


@dataclass(frozen=True, slots=True)
class TableSizes:
    """The cocktail table's main dimensions, in millimeters. All the others follow from these."""

    thickness: float  # of the plywood
    window: tuple[float, float]  # the opening in the top, over the monitor
    width: float  # between the ends
    depth: float  # across the ends
    height: float
    tray: float  # inside, from its floor to the top
    spacer: float  # between the carrier and the monitor
    sag: float  # of the screen cover, under LEAN_N

    @property
    def floor(self) -> float:
        """The height of the tray floor's upper face."""
        return self.height - self.thickness - self.tray

    @property
    def knees(self) -> float:
        return self.floor - self.thickness


def table_sizes(spec: Spec) -> TableSizes:
    thickness, monitor, panel = spec.sheet.thickness_mm, spec.monitor, panel_layout(spec.buttons)
    window_x, window_y = (
        2 * math.ceil(n / 2 + _AROUND_MONITOR_MM) for n in (monitor.width_mm, monitor.height_mm)
    )
    for_panels = window_y + 2 * (_COVER_LAP_MM + 6 + panel.depth_mm + 6 + thickness)
    for_knees = _SPINE_MM[0] + 2 * (thickness + KNEE_DEPTH_MM - _OVERHANG_MM)
    # The monitor rises into the top as far as the carrier lifts it, so the plywood's thickness cancels.
    sag = _sag_mm(window_y, spec.cover.screen_mm)
    for_monitor = max(5, sag + 1) + monitor.depth_mm
    tray = math.ceil(max(panel.hand.below_mm, for_monitor + _LEAST_SPACER_MM, 76))
    spacer = 5 * math.floor((tray - for_monitor) / 5)  # a length that shops have
    width = 10 * math.ceil(max(window_x + 84, panel.width_mm + 40, _NARROWEST_MM) / 10)
    depth = 10 * math.ceil(max(for_panels, for_knees) / 10)
    return TableSizes(thickness, (window_x, window_y), width, depth, spec.table.height_mm, tray, spacer, sag)


def _sag_mm(span: float, thickness: float) -> float:
    """How far a polycarbonate cover bends under LEAN_N. Glass bends far less.

    The model is a long plate, supported on four edges, with a point load in its middle.
    """
    stiffness = _POLYCARBONATE_MPA * thickness**3 / (12 * (1 - _POISSON**2))
    return 0.017 * LEAN_N * span**2 / stiffness


def cocktail_table(spec: Spec, wired_buttons: Collection[Button], pile_caps: PileCaps) -> Build:
    build = Build("table", "Cocktail table", spec, facing=True, pile_caps=pile_caps)
    sizes = table_sizes(spec)
    add_test_fit_pieces(build)
    _spine(build, sizes)
    _tray(build, sizes)
    _ends(build, sizes)
    _door(build, sizes)
    _equipment(build, sizes, wired_buttons)
    _monitor(build, sizes)
    _top(build, sizes)
    _cover(build, sizes)

    walls = build["door wall"], build["back wall"]
    aprons, ends = (build["p1 apron"], build["p2 apron"]), (build["left end"], build["right end"])
    for wall in walls:
        build.join(wall, build["spine bottom"])
    build.join(build["back wall"], build["shelf"])
    build.join(build["spine bottom"], build["door stop"])
    build.join(build["tray floor"], *walls, *aprons)
    for end in ends:
        build.join(end, build["tray floor"], *aprons, *walls, build["spine bottom"])
    build.join(build["left end"], build["shelf"])
    build.join(build["top"], *ends, *aprons)
    return build


def _spine(build: Build, sizes: TableSizes) -> None:
    build.stage = "spine"
    inner, bottom = _SPINE_MM[0] / 2, sizes.knees - _SPINE_MM[1]
    across, between, tall = around(0, sizes.width), (-inner, inner), (bottom, sizes.knees)
    build.board("back wall", (across, (inner, inner + sizes.thickness), tall), Facing.FRONT, "inside")
    wall = build.board(
        "door wall", (across, (-inner - sizes.thickness, -inner), tall), Facing.FRONT, "outside"
    )
    wall.openings.append(rectangle(60, _SILL_MM, sizes.width - 60, _SPINE_MM[1] - _SILL_MM))
    build.board(
        "spine bottom",
        (across, between, (bottom, bottom + sizes.thickness)),
        Facing.UP,
        "above, with the door at the bottom",
    )
    stop = (
        around(0, 200),
        (-inner, -inner + sizes.thickness),
        (bottom + sizes.thickness, bottom + _SILL_MM + 15),
    )
    build.board("door stop", stop, Facing.FRONT, "the door")
    shelf = (
        (-sizes.width / 2, -sizes.width / 2 + 160),
        between,
        (sizes.knees - 130 - sizes.thickness, sizes.knees - 130),
    )
    build.board("shelf", shelf, Facing.UP, "above, with the door at the bottom")


def _tray(build: Build, sizes: TableSizes) -> None:
    build.stage = "tray"
    across = around(0, sizes.width)
    extent = (across, around(0, sizes.depth), (sizes.knees, sizes.floor))
    floor = build.board("tray floor", extent, Facing.UP, "above, with player 1 at the bottom")
    for (side, player), facing in zip(_SIDES, (Facing.FRONT, Facing.BACK), strict=True):
        way_down = (span_on_side(side, 100, sizes.width / 2 - 50), around(0, 90), extent[2])
        floor.openings.append(rectangle(*floor.box_on_face(way_down), 10))
        apron = (
            across,
            span_on_side(side, sizes.depth / 2 - sizes.thickness, sizes.depth / 2),
            (sizes.floor, sizes.floor + sizes.tray),
        )
        build.board(f"{player} apron", apron, facing, "outside", "apron")


def _ends(build: Build, sizes: TableSizes) -> None:
    build.stage = "ends"
    for side, word, facing in ((-1, "left", Facing.LEFT), (1, "right", Facing.RIGHT)):
        extent = (
            span_on_side(side, sizes.width / 2, sizes.width / 2 + sizes.thickness),
            around(0, sizes.depth),
            (0, sizes.height - sizes.thickness),
        )
        end = build.board(f"{word} end", extent, facing, "outside")
        end.custom_outline = _end_outline(sizes)
        for y in (-135, -45, 45, 135):
            fit_vent(build, end, (0, y, sizes.floor + sizes.tray / 2))


def _end_outline(sizes: TableSizes) -> Outline:
    """An end's shape: a narrow waist to make sitting down easier, and two feet at the table's full depth."""
    waist = sizes.depth / 2 + 200
    right = (
        Corner(sizes.depth - 170, 40, 20),
        Corner(sizes.depth - 130, 0),
        Corner(sizes.depth, 0),
        Corner(sizes.depth, 60, 20),
        Corner(waist, 10 * round(sizes.knees * 0.032), 80),
        Corner(waist, 10 * round(sizes.knees * 0.072), 80),
        Corner(sizes.depth, sizes.knees - 25, 20),
        Corner(sizes.depth, sizes.height - sizes.thickness),
    )
    return (*right, *(Corner(sizes.depth - x, y, radius) for x, y, radius in reversed(right)))


def _door(build: Build, sizes: TableSizes) -> None:
    build.stage = "door"
    wall, gap = build["door wall"], 2
    width, height = sizes.width - 120 - 2 * gap, _SPINE_MM[1] - 2 * _SILL_MM - 2 * gap
    extent = wall.region(
        around(sizes.width / 2, width), around(_SPINE_MM[1] / 2, height), (0, sizes.thickness)
    )
    door = build.board("door", extent, Facing.FRONT, "outside")
    for number, v in enumerate((50, height - 50), start=1):
        leaves = door.region(around(-gap / 2, 38), around(v, 50), (-1.5, 0))
        build.block(f"hinge {number}", leaves, STEEL, "hinge")
        door.marks.append(PencilMark(rectangle(0, v - 25, 18, v + 25), "hinge"))
    hole = drill(door, door.world(width - 25, height / 2), 19, HoleUse.LOCK)
    build.cylinder("lock", door, hole, 23, (-3, 0), STEEL).part = "lock"
    build.cylinder("lock", door, hole, 18, (0, sizes.thickness + 8), STEEL)
    build.block(
        "lock",
        door.region(
            (hole.u - 9, hole.u + 42), around(hole.v, 18), (sizes.thickness + 1, sizes.thickness + 3)
        ),
        STEEL,
    )


def _equipment(build: Build, sizes: TableSizes, wired_buttons: Collection[Button]) -> None:
    """Add the Pi, the amplifier, the power strip, the speakers and the extra buttons."""
    build.stage = "door"
    wall, bottom = build["back wall"], build["spine bottom"]
    fit_pi(build, wall, (-40, 0, sizes.knees - 100))
    amplifier = wall.region(around(sizes.width / 2 + 125, 70), around(_SPINE_MM[1] - 110, 45), (-20, 0))
    build.block("amplifier", amplifier, (52, 96, 170), "amplifier")
    wall.marks.append(PencilMark(rectangle(*wall.box_on_face(amplifier)), "amplifier"))

    # On the wall and not the bottom, so that it never lies in a spill or over the vents.
    length, plugged, width = _STRIP_MM
    u, v = around(sizes.width / 2 + 55, length), (sizes.thickness + 50, sizes.thickness + 50 + width)
    strip = build.block("power strip", wall.region(u, v, (-38, 0)), (238, 238, 234), "power strip")
    build.space("power strip", wall.region(u, v, (-plugged, 0)))
    wall.marks.append(PencilMark(rectangle(*wall.box_on_face(strip.box)), "power strip"))
    ties = [wall.world(along, up) for along in (u[0] + 30, u[1] - 30) for up in (v[0] - 10, v[1] + 10)]
    fit_tie_mounts(wall, *ties, wall.world(sizes.width / 2 - 110, _SPINE_MM[1] - 55))
    fit_tie_mounts(bottom, (sizes.width / 2 - 150, -20, 0))
    drill(bottom, (sizes.width / 2 - 85, 0, 0), 60, HoleUse.GROMMET)
    for index in range(7):
        fit_vent(build, bottom, (-sizes.width / 2 + 65 + 50 * index, 12, 0), on_far_side=True)

    for button, along in ((COIN, 80), (SERVICE, 128)):
        if button in wired_buttons:
            fit_extra(build, button, build["shelf"], along, 45)
    if START in wired_buttons:
        fit_extra(build, START, build["right end"], sizes.depth / 2, sizes.knees - 60)
    for side, player in _SIDES:
        apron = build[f"{player} apron"]
        hole = drill(apron, apron.world(sizes.width - 105, sizes.tray / 2), 50, HoleUse.SPEAKER)
        build.cylinder(f"{player} speaker", apron, hole, 62, (-3, 0)).part = "speaker"
        build.block(
            f"{player} speaker",
            apron.region(around(hole.u, 56), around(hole.v, 56), (sizes.thickness, sizes.thickness + 3)),
        )
        build.cylinder(
            f"{player} speaker", apron, hole, 42, (sizes.thickness + 3, sizes.thickness + 28), STEEL
        )
        lead_y = side * (sizes.window[1] / 2 + 15)
        fit_tie_mounts(build["tray floor"], (side * 150, lead_y, 0), (side * 150, side * 100, 0))


def _monitor(build: Build, sizes: TableSizes) -> None:
    """Add the monitor and its carrier board, which are bolted together before they go in."""
    build.stage = "monitor"
    monitor, floor = build.spec.monitor, build["tray floor"]
    length, back = sizes.window[1] + 60, sizes.floor + sizes.thickness + sizes.spacer
    extent = (around(0, 160), around(0, length), (sizes.floor, sizes.floor + sizes.thickness))
    carrier = build.board("carrier", extent, Facing.UP, "the monitor, whose top edge is up")
    floor.marks.append(PencilMark(rectangle(*floor.box_on_face(extent)), "carrier"))
    for dx in (-1, 1):
        for dy in (-1, 1):
            place = (dx * 55, dy * (length / 2 - 16), 0)
            hole = drill(carrier, place, build.screw_mm[0] + 0.5, HoleUse.CARRIER)
            carrier.holes[-1] = hole._replace(countersink="this side")
            pilot(floor, place, HoleUse.CARRIER)
            vesa = (dx * monitor.vesa_mm / 2, dy * monitor.vesa_mm / 2 + monitor.vesa_offset_mm, 0)
            hole = drill(carrier, vesa, 5, HoleUse.VESA)
            drill(floor, vesa, 16, HoleUse.VESA_HEAD)
            build.cylinder("monitor", carrier, hole, 12, (-sizes.spacer, 0), STEEL)
            build.cylinder("monitor", carrier, hole, 12, (sizes.thickness, sizes.thickness + 4), STEEL)
    face = back + monitor.depth_mm
    build.block(
        "monitor",
        (around(0, monitor.width_mm), around(0, monitor.height_mm), (back, face - 0.2)),
        part="monitor",
    )
    screen = (around(0, monitor.width_mm - 14), around(0, monitor.height_mm - 26), (face - 0.2, face))
    build.block("monitor", screen, (22, 92, 74))


def _top(build: Build, sizes: TableSizes) -> None:
    build.stage = "top"
    width, depth = sizes.width + 2 * (sizes.thickness + _OVERHANG_MM), sizes.depth + 2 * _OVERHANG_MM
    extent = (around(0, width), around(0, depth), (sizes.height - sizes.thickness, sizes.height))
    top = build.board("top", extent, Facing.UP, "above, with player 1 at the bottom")
    top.custom_outline = rectangle(0, 0, width, depth, 25)
    top.openings.append(
        rectangle(*top.box_on_face((around(0, sizes.window[0]), around(0, sizes.window[1]), extent[2])), 5)
    )
    from_middle = sizes.depth / 2 - sizes.thickness - 6 - panel_layout(build.spec.buttons).depth_mm / 2
    for seat, (side, _) in enumerate(_SIDES):
        fit_panel(build, top, seat, 0, side * from_middle, turned=side > 0)


def _cover(build: Build, sizes: TableSizes) -> None:
    """Add the screen cover. Toughened glass cannot be drilled, so clips hold it."""
    build.stage = "cover"
    top = build["top"]
    width, depth = (length + 2 * _COVER_LAP_MM for length in sizes.window)
    upper = sizes.height + build.spec.cover.screen_mm
    extent = (around(0, width), around(0, depth), (sizes.height, upper))
    cover = Solid(
        "screen cover", SolidKind.GLASS, extent, Facing.UP, CLEAR, part="screen cover", seen_from="above"
    )
    cover.custom_outline = rectangle(0, 0, width, depth, 10)
    build.add(cover)
    top.marks.append(PencilMark(rectangle(*top.box_on_face(extent)), "screen cover"))
    for side in (-1, 1):
        for y in (50 - depth / 2, depth / 2 - 50):
            name, edge = f"clip {side} {y}", width / 2
            pilot(top, (side * (edge + 9), y, 0), HoleUse.CLIP)
            build.block(
                name,
                (span_on_side(side, edge + 1, edge + 16), around(y, 18), (sizes.height, upper)),
                STEEL,
                "clip",
            )
            build.block(
                name, (span_on_side(side, edge - 8, edge + 16), around(y, 18), (upper, upper + 1.5)), STEEL
            )
