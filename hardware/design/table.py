"""The cocktail table.

A shallow tray holds the monitor and the buttons. Under its middle hangs the spine, a narrow box for the Pi
and the power strip, with knees on either side. Two ends carry both, and the spine keeps them from racking.
Air comes in under the spine, rises through the tray's floor, and leaves by the ends.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass

from cabinet.panel import COIN, SERVICE, START, Button
from hardware.design.build import Build, drill, pilot
from hardware.design.buttons import fit_extra, fit_panel, lay_out
from hardware.design.fittings import add_trials, fit_pi, fit_tie_mounts, fit_vent
from hardware.design.outline import Corner, Outline, rectangle
from hardware.design.solid import CLEAR, STEEL, Facing, Kind, Mark, Solid, Use, around, sided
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
class Sizes:
    """The figures that the rest follows from, in millimeters."""

    t: float  # the plywood's thickness
    window: tuple[float, float]
    width: float  # between the ends
    depth: float  # across the ends
    height: float
    tray: float  # inside, from its floor to the top
    spacer: float  # between the carrier and the monitor
    sag: float  # of the screen cover, under LEAN_N

    @property
    def floor(self) -> float:
        """The height of the tray floor's upper face."""
        return self.height - self.t - self.tray

    @property
    def knees(self) -> float:
        return self.floor - self.t


def sizes_for(spec: Spec) -> Sizes:
    t, monitor, panel = spec.sheet.thickness_mm, spec.monitor, lay_out(spec.buttons)
    window_x, window_y = (
        2 * math.ceil(n / 2 + _AROUND_MONITOR_MM) for n in (monitor.width_mm, monitor.height_mm)
    )
    for_panels = window_y + 2 * (_COVER_LAP_MM + 6 + panel.depth_mm + 6 + t)
    for_knees = _SPINE_MM[0] + 2 * (t + KNEE_DEPTH_MM - _OVERHANG_MM)
    # The monitor rises into the top as far as the carrier lifts it, so the plywood's thickness cancels.
    sag = _sag_mm(window_y, spec.cover.screen_mm)
    for_monitor = max(5, sag + 1) + monitor.depth_mm
    tray = math.ceil(max(panel.hand.below_mm, for_monitor + _LEAST_SPACER_MM, 76))
    spacer = 5 * math.floor((tray - for_monitor) / 5)  # a length that shops have
    width = 10 * math.ceil(max(window_x + 84, panel.width_mm + 40, _NARROWEST_MM) / 10)
    depth = 10 * math.ceil(max(for_panels, for_knees) / 10)
    return Sizes(t, (window_x, window_y), width, depth, spec.table.height_mm, tray, spacer, sag)


def _sag_mm(span: float, thickness: float) -> float:
    """A long polycarbonate plate on four supported edges, under a point load. Glass bends far less."""
    stiffness = _POLYCARBONATE_MPA * thickness**3 / (12 * (1 - _POISSON**2))
    return 0.017 * LEAN_N * span**2 / stiffness


def cocktail_table(spec: Spec, wired: Collection[Button]) -> Build:
    build = Build("table", "Cocktail table", spec, facing=True)
    sizes = sizes_for(spec)
    add_trials(build)
    _spine(build, sizes)
    _tray(build, sizes)
    _ends(build, sizes)
    _door(build, sizes)
    _equipment(build, sizes, wired)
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


def _spine(build: Build, s: Sizes) -> None:
    build.stage = "spine"
    inner, bottom = _SPINE_MM[0] / 2, s.knees - _SPINE_MM[1]
    across, between, tall = around(0, s.width), (-inner, inner), (bottom, s.knees)
    build.board("back wall", (across, (inner, inner + s.t), tall), Facing.FRONT, "inside")
    wall = build.board("door wall", (across, (-inner - s.t, -inner), tall), Facing.FRONT, "outside")
    wall.openings.append(rectangle(60, _SILL_MM, s.width - 60, _SPINE_MM[1] - _SILL_MM))
    build.board(
        "spine bottom",
        (across, between, (bottom, bottom + s.t)),
        Facing.UP,
        "above, with the door at the bottom",
    )
    stop = (around(0, 200), (-inner, -inner + s.t), (bottom + s.t, bottom + _SILL_MM + 15))
    build.board("door stop", stop, Facing.FRONT, "the door")
    shelf = ((-s.width / 2, -s.width / 2 + 160), between, (s.knees - 130 - s.t, s.knees - 130))
    build.board("shelf", shelf, Facing.UP, "above, with the door at the bottom")


def _tray(build: Build, s: Sizes) -> None:
    build.stage = "tray"
    across = around(0, s.width)
    extent = (across, around(0, s.depth), (s.knees, s.floor))
    floor = build.board("tray floor", extent, Facing.UP, "above, with player 1 at the bottom")
    for (side, player), facing in zip(_SIDES, (Facing.FRONT, Facing.BACK), strict=True):
        way_down = (sided(side, 100, s.width / 2 - 50), around(0, 90), extent[2])
        floor.openings.append(rectangle(*floor.shadow(way_down), 10))
        apron = (across, sided(side, s.depth / 2 - s.t, s.depth / 2), (s.floor, s.floor + s.tray))
        build.board(f"{player} apron", apron, facing, "outside", "apron")


def _ends(build: Build, s: Sizes) -> None:
    build.stage = "ends"
    for side, word, facing in ((-1, "left", Facing.LEFT), (1, "right", Facing.RIGHT)):
        extent = (sided(side, s.width / 2, s.width / 2 + s.t), around(0, s.depth), (0, s.height - s.t))
        end = build.board(f"{word} end", extent, facing, "outside")
        end.shaped = _end_outline(s)
        for y in (-135, -45, 45, 135):
            fit_vent(build, end, (0, y, s.floor + s.tray / 2))


def _end_outline(s: Sizes) -> Outline:
    """A waist to get into the seat by, and two feet as far apart as the table is deep."""
    waist = s.depth / 2 + 200
    right = (
        Corner(s.depth - 170, 40, 20),
        Corner(s.depth - 130, 0),
        Corner(s.depth, 0),
        Corner(s.depth, 60, 20),
        Corner(waist, 10 * round(s.knees * 0.032), 80),
        Corner(waist, 10 * round(s.knees * 0.072), 80),
        Corner(s.depth, s.knees - 25, 20),
        Corner(s.depth, s.height - s.t),
    )
    return (*right, *(Corner(s.depth - x, y, radius) for x, y, radius in reversed(right)))


def _door(build: Build, s: Sizes) -> None:
    build.stage = "door"
    wall, gap = build["door wall"], 2
    width, height = s.width - 120 - 2 * gap, _SPINE_MM[1] - 2 * _SILL_MM - 2 * gap
    extent = wall.region(around(s.width / 2, width), around(_SPINE_MM[1] / 2, height), (0, s.t))
    door = build.board("door", extent, Facing.FRONT, "outside")
    for number, v in enumerate((50, height - 50), start=1):
        leaves = door.region(around(-gap / 2, 38), around(v, 50), (-1.5, 0))
        build.block(f"hinge {number}", leaves, STEEL, "hinge")
        door.marks.append(Mark(rectangle(0, v - 25, 18, v + 25), "hinge"))
    hole = drill(door, door.world(width - 25, height / 2), 19, Use.LOCK)
    build.cylinder("lock", door, hole, 23, (-3, 0), STEEL).part = "lock"
    build.cylinder("lock", door, hole, 18, (0, s.t + 8), STEEL)
    build.block("lock", door.region((hole.u - 9, hole.u + 42), around(hole.v, 18), (s.t + 1, s.t + 3)), STEEL)


def _equipment(build: Build, s: Sizes, wired: Collection[Button]) -> None:
    build.stage = "door"
    wall, bottom = build["back wall"], build["spine bottom"]
    fit_pi(build, wall, (-40, 0, s.knees - 100))
    amplifier = wall.region(around(s.width / 2 + 125, 70), around(_SPINE_MM[1] - 110, 45), (-20, 0))
    build.block("amplifier", amplifier, (52, 96, 170), "amplifier")
    wall.marks.append(Mark(rectangle(*wall.shadow(amplifier)), "amplifier"))

    # On the wall and not the bottom, so that it never lies in a spill or over the vents.
    length, plugged, width = _STRIP_MM
    u, v = around(s.width / 2 + 55, length), (s.t + 50, s.t + 50 + width)
    strip = build.block("power strip", wall.region(u, v, (-38, 0)), (238, 238, 234), "power strip")
    build.space("power strip", wall.region(u, v, (-plugged, 0)))
    wall.marks.append(Mark(rectangle(*wall.shadow(strip.box)), "power strip"))
    ties = [wall.world(along, up) for along in (u[0] + 30, u[1] - 30) for up in (v[0] - 10, v[1] + 10)]
    fit_tie_mounts(wall, *ties, wall.world(s.width / 2 - 110, _SPINE_MM[1] - 55))
    fit_tie_mounts(bottom, (s.width / 2 - 150, -20, 0))
    drill(bottom, (s.width / 2 - 85, 0, 0), 60, Use.GROMMET)
    for index in range(7):
        fit_vent(build, bottom, (-s.width / 2 + 65 + 50 * index, 12, 0), on_far_side=True)

    for button, along in ((COIN, 80), (SERVICE, 128)):
        if button in wired:
            fit_extra(build, button, build["shelf"], along, 45)
    if START in wired:
        fit_extra(build, START, build["right end"], s.depth / 2, s.knees - 60)
    for side, player in _SIDES:
        apron = build[f"{player} apron"]
        hole = drill(apron, apron.world(s.width - 105, s.tray / 2), 50, Use.SPEAKER)
        build.cylinder(f"{player} speaker", apron, hole, 62, (-3, 0)).part = "speaker"
        build.block(f"{player} speaker", apron.region(around(hole.u, 56), around(hole.v, 56), (s.t, s.t + 3)))
        build.cylinder(f"{player} speaker", apron, hole, 42, (s.t + 3, s.t + 28), STEEL)
        lead_y = side * (s.window[1] / 2 + 15)
        fit_tie_mounts(build["tray floor"], (side * 150, lead_y, 0), (side * 150, side * 100, 0))


def _monitor(build: Build, s: Sizes) -> None:
    """The monitor is bolted to a carrier on the bench, and the two go in together."""
    build.stage = "monitor"
    monitor, floor = build.spec.monitor, build["tray floor"]
    length, back = s.window[1] + 60, s.floor + s.t + s.spacer
    extent = (around(0, 160), around(0, length), (s.floor, s.floor + s.t))
    carrier = build.board("carrier", extent, Facing.UP, "the monitor, whose top edge is up")
    floor.marks.append(Mark(rectangle(*floor.shadow(extent)), "carrier"))
    for dx in (-1, 1):
        for dy in (-1, 1):
            place = (dx * 55, dy * (length / 2 - 16), 0)
            hole = drill(carrier, place, build.screw_mm[0] + 0.5, Use.CARRIER)
            carrier.holes[-1] = hole._replace(countersink="this side")
            pilot(floor, place, Use.CARRIER)
            vesa = (dx * monitor.vesa_mm / 2, dy * monitor.vesa_mm / 2 + monitor.vesa_offset_mm, 0)
            hole = drill(carrier, vesa, 5, Use.VESA)
            drill(floor, vesa, 16, Use.VESA_HEAD)
            build.cylinder("monitor", carrier, hole, 12, (-s.spacer, 0), STEEL)
            build.cylinder("monitor", carrier, hole, 12, (s.t, s.t + 4), STEEL)
    face = back + monitor.depth_mm
    build.block(
        "monitor",
        (around(0, monitor.width_mm), around(0, monitor.height_mm), (back, face - 0.2)),
        part="monitor",
    )
    screen = (around(0, monitor.width_mm - 14), around(0, monitor.height_mm - 26), (face - 0.2, face))
    build.block("monitor", screen, (22, 92, 74))


def _top(build: Build, s: Sizes) -> None:
    build.stage = "top"
    width, depth = s.width + 2 * (s.t + _OVERHANG_MM), s.depth + 2 * _OVERHANG_MM
    extent = (around(0, width), around(0, depth), (s.height - s.t, s.height))
    top = build.board("top", extent, Facing.UP, "above, with player 1 at the bottom")
    top.shaped = rectangle(0, 0, width, depth, 25)
    top.openings.append(
        rectangle(*top.shadow((around(0, s.window[0]), around(0, s.window[1]), extent[2])), 5)
    )
    from_middle = s.depth / 2 - s.t - 6 - lay_out(build.spec.buttons).depth_mm / 2
    for seat, (side, _) in enumerate(_SIDES):
        fit_panel(build, top, seat, 0, side * from_middle, turned=side > 0)


def _cover(build: Build, s: Sizes) -> None:
    """Toughened glass cannot be drilled, so clips hold the cover."""
    build.stage = "cover"
    top = build["top"]
    width, depth = (length + 2 * _COVER_LAP_MM for length in s.window)
    upper = s.height + build.spec.cover.screen_mm
    extent = (around(0, width), around(0, depth), (s.height, upper))
    cover = Solid(
        "screen cover", Kind.GLASS, extent, Facing.UP, CLEAR, part="screen cover", seen_from="above"
    )
    cover.shaped = rectangle(0, 0, width, depth, 10)
    build.add(cover)
    top.marks.append(Mark(rectangle(*top.shadow(extent)), "screen cover"))
    for side in (-1, 1):
        for y in (50 - depth / 2, depth / 2 - 50):
            name, edge = f"clip {side} {y}", width / 2
            pilot(top, (side * (edge + 9), y, 0), Use.CLIP)
            build.block(
                name, (sided(side, edge + 1, edge + 16), around(y, 18), (s.height, upper)), STEEL, "clip"
            )
            build.block(name, (sided(side, edge - 8, edge + 16), around(y, 18), (upper, upper + 1.5)), STEEL)
