"""Finds the reasons why a spec cannot be built. Each message names the parts, the amount and the fix."""

import math
from collections.abc import Iterator
from itertools import combinations

from shapely import LinearRing, Point, Polygon, affinity, box

from hardware.design.build import Build, apart, overlaps_mm, wood_beside
from hardware.design.buttons import panel_layout
from hardware.design.cocktail_table import LEAN_N, table_sizes
from hardware.design.figures import tipping_n
from hardware.design.nesting import TRIM_MM
from hardware.design.outline import flatten, mm
from hardware.design.solid import Hole, Solid, SolidKind
from hardware.spec import Spec

_THINNEST_MM = 11.5  # "12 mm" plywood as it is sold
_BETWEEN_NUTS_MM = 2
_BETWEEN_RIMS_MM = 4
_THICKEST_TRAY_MM = 140  # a seat is about 280 below its table, and thighs need half of that
_LEAST_TIPPING_N = 60
_MOST_SAG_MM = 14  # more would put the monitor so deep that its near edge is hidden from the seat
_TOUCHING_MM = 0.05


def spec_problems(spec: Spec) -> list[str]:
    """Problems that show in the spec alone. They come first, since they would cause many later ones."""
    return [*_plywood(spec), *_buttons(spec), *_monitor(spec)]


def build_problems(build: Build) -> list[str]:
    """Parts too big for the sheet, misplaced holes and screws, and solids that overlap."""
    problems = [*_sheet(build), *_holes(build), *_screws(build), *_clashes(build)]
    return list(dict.fromkeys(problems))


def cocktail_table_problems(table: Build) -> Iterator[str]:
    if (push := tipping_n(table)) < _LEAST_TIPPING_N:
        yield (
            f"A push of {push:.0f} N on the top would tip the table: "
            f"{_LEAST_TIPPING_N - push:.0f} N less than it must stand. "
            "Lower table.height_mm, or use thicker plywood."
        )


def _plywood(spec: Spec) -> Iterator[str]:
    if (short := _THINNEST_MM - spec.sheet.thickness_mm) > 0:
        yield (
            f"The plywood is {mm(short)} mm too thin to take the joint screws in its edge. "
            f"sheet.thickness_mm must be at least {_THINNEST_MM}."
        )


def _buttons(spec: Spec) -> Iterator[str]:
    panel = panel_layout(spec.buttons)
    hand, pile = panel.hand, panel.pile
    if hand.snaps_in:
        held, what, keys = spec.cover.panel_mm, "The panel cover is", "cover.panel_mm"
    else:
        held = spec.cover.panel_mm + spec.sheet.thickness_mm
        what, keys = "The top and the panel cover are", "sheet.thickness_mm or cover.panel_mm"
    least, most = hand.grip_mm
    if not least <= held <= most:
        amount = f"{mm(held - most)} mm too thick" if held > most else f"{mm(least - held)} mm too thin"
        yield (
            f"{what} {amount} for {spec.buttons.type} buttons, "
            f"which hold in {least} to {most} mm. Change {keys}."
        )

    pitch = min(math.dist(a[1:3], b[1:3]) for a, b in combinations(panel.positions, 2))
    needs = {
        "fingers between their rims": hand.rim_mm + _BETWEEN_RIMS_MM,
        "their clips" if hand.snaps_in else "their nuts": hand.under_mm + _BETWEEN_NUTS_MM,
        "plywood between their holes": hand.plywood_hole_mm + 4,
    }
    need = max(needs, key=needs.__getitem__)
    if (short := needs[need] - pitch) > _TOUCHING_MM:
        yield (
            f"Neighboring hand buttons are {mm(short)} mm too close to leave room for {need}. "
            f"Raise buttons.pitch_mm to {math.ceil(needs[need] + 0.3)}."
        )
    if (short := pile.hole_mm + 2 - pile.rim_mm) > 0:
        yield f"A pile button's rim is {mm(short)} mm too small to cover its hole. Raise buttons.pile_rim_mm."


def _monitor(spec: Spec) -> Iterator[str]:
    monitor, sizes = spec.monitor, table_sizes(spec)
    if (over := abs(monitor.vesa_offset_mm) + monitor.vesa_mm / 2 + 5 - monitor.height_mm / 2) > 0:
        yield f"The VESA holes fall {mm(over)} mm outside the monitor. Check monitor.vesa_offset_mm."
    if (over := monitor.height_mm - monitor.width_mm) > 0:
        yield f"The monitor is {mm(over)} mm higher than it is wide. Swap its width_mm and height_mm."
    if (over := sizes.sag - _MOST_SAG_MM) > 0:
        yield (
            f"A lean of {LEAN_N} N would bend a polycarbonate screen cover {mm(over)} mm into the monitor. "
            "Raise cover.screen_mm."
        )
    elif (over := sizes.height - sizes.knees - _THICKEST_TRAY_MM) > 0:
        yield (
            f"The monitor pushes the tray floor {mm(over)} mm into the players' knees. "
            "Use a thinner monitor (monitor.depth_mm) or thinner plywood."
        )


def _sheet(build: Build) -> Iterator[str]:
    sheet = build.spec.sheet
    usable = sorted(side - 2 * TRIM_MM - sheet.kerf_mm for side in (sheet.length_mm, sheet.width_mm))
    for part in build.parts():
        size = sorted(part.shape.size[:2])
        over = max(size[0] - usable[0], size[1] - usable[1])
        if part.shape.kind is SolidKind.PLYWOOD and over > 0:
            yield (
                f"The {part.name} ({mm(size[1])} × {mm(size[0])} mm) is {mm(over)} mm too big for the sheet. "
                "Raise sheet.length_mm or sheet.width_mm."
            )


def _holes(build: Build) -> Iterator[str]:
    for part in build.parts():
        board = part.shape
        edges = [LinearRing(flatten(outline)) for outline in (board.outline, *board.openings)]
        wood = Polygon(edges[0], edges[1:])
        for hole in board.holes:
            center = Point(hole.u, hole.v)
            reach = min(edge.distance(center) for edge in edges) * (1 if wood.contains(center) else -1)
            if (short := _least_web_mm(hole) + hole.diameter / 2 - reach) > _TOUCHING_MM:
                yield f"In the {part.name}, the {hole.use} hole is {mm(short)} mm too near an edge."
        for a, b in combinations(board.holes, 2):
            web = math.dist(a[:2], b[:2]) - (a.diameter + b.diameter) / 2
            if (short := 3 - web) > _TOUCHING_MM:
                yield f"In the {part.name}, the {a.use} hole is {mm(short)} mm too near the {b.use} hole."


def _least_web_mm(hole: Hole) -> float:
    """The least material that must remain between this hole and an edge."""
    return 3 if hole.diameter < 8 else 10


def _screws(build: Build) -> Iterator[str]:
    screws = [(joint, screw) for joint in build.joints for screw in joint.screws]
    for joint, screw in screws:
        if (short := 2 - wood_beside(screw, joint.into)) > 0:
            through, into = joint.through.name, joint.into.name
            yield f"A screw through the {through} is {mm(short)} mm too near a hole in the {into}."
    for (first, a), (second, b) in combinations(screws, 2):
        if not apart(a, b):
            over = min(overlaps_mm(a, b))
            boards = f"the {first.through.name} and the {second.through.name}"
            yield f"Screws through {boards} cross by {mm(over)} mm."


def _clashes(build: Build) -> Iterator[str]:
    worst: dict[tuple[str, str], float] = {}
    for a, b in combinations(build.solids, 2):
        if a.name != b.name and (over := overlap_mm(a, b)) > _TOUCHING_MM:
            worst[a.name, b.name] = max(over, worst.get((a.name, b.name), 0))
    for (first, second), over in worst.items():
        yield f"The {first} and the {second} need the same {mm(over)} mm of room."


def overlap_mm(a: Solid, b: Solid) -> float:
    """Roughly how far one solid must move to clear the other.

    If they face along different axes, it may report an overlap where there is none.
    """
    if apart(a.box, b.box, -_TOUCHING_MM):
        return 0
    least = min(overlaps_mm(a.box, b.box))
    if a.facing.axis == b.facing.axis:
        # Move b's face into a's coordinates: shifted, and perhaps mirrored or turned.
        (u, v, _), (right, up, _) = a.local(b.world(0, 0)), a.local(b.world(1, 1))
        patches = [a.material & affinity.affine_transform(b.material, (right - u, 0, 0, up - v, u, v))]
    else:
        patches = [a.material & box(*a.box_on_face(b.box)), b.material & box(*b.box_on_face(a.box))]
    for patch in patches:
        if patch.area < 1e-6:
            return 0
        left, bottom, right, top = patch.bounds
        least = min(least, right - left, top - bottom)
    return least
