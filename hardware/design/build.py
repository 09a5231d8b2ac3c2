"""A build: its solids, the screwed joints between its boards, and its hinges."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from shapely import Point, box

from cabinet.panel import PILE_CAPS, Color, PileCaps
from hardware.design.outline import rectangle, round_up
from hardware.design.solid import (
    BLACK,
    BoundingBox,
    Facing,
    Hole,
    HoleUse,
    PencilMark,
    Point3D,
    Solid,
    SolidKind,
    Span,
    around,
)
from hardware.spec import Spec

_SCREW_DEPTH_MM = 22  # of a screw in the edge of a board
_SCREW_PITCH_MM = 190
# How far toward a joint's middle a screw may step aside for a hole, in the order to try: round figures first.
_SCREW_MOVES_MM = (0, 10, 20, -10, 30, -20, 40, -30, *sorted(range(-45, 50), key=abs))


class Joint(NamedTuple):
    """Screws that go through the face of one board into the edge of another."""

    through: Solid
    into: Solid
    screws: list[BoundingBox]


class Rotation(NamedTuple):
    """A turn about a line through `pivot`, parallel to the x, y or z `axis`, by the right-hand rule."""

    axis: int
    pivot: Point3D
    degrees: float

    def apply(self, place: Point3D) -> Point3D:
        first, second = (self.axis + 1) % 3, (self.axis + 2) % 3
        arm = complex(place[first] - self.pivot[first], place[second] - self.pivot[second])
        arm *= cmath.rect(1, math.radians(self.degrees))
        moved = list(place)
        moved[first], moved[second] = self.pivot[first] + arm.real, self.pivot[second] + arm.imag
        return moved[0], moved[1], moved[2]


class Hinge(NamedTuple):
    """A top or a door, with how it opens fully. `moving` is the board and all that is fixed to it."""

    board: Solid
    opening: Rotation
    moving: list[Solid]


class Stay(NamedTuple):
    """A folding stay. With the top shut, its two pivots are one above the other."""

    length_mm: float  # between the pivots, when it is straight
    from_pin_mm: float  # how far both pivots are from the hinge's pin
    on_top: Point3D
    on_wall: Point3D


class CutPart(NamedTuple):
    """A line of the cut list: one shape to cut, and every solid in the build that has that shape."""

    letter: str
    name: str
    solids: list[Solid]

    @property
    def shape(self) -> Solid:
        return self.solids[0]

    @property
    def file(self) -> str:
        return f"{self.letter}-{self.name.replace(' ', '-')}"


@dataclass(eq=False)
class Build:
    """The desk set or the cocktail table, as a list of solids. `build[name]` finds one by its name."""

    name: str
    title: str
    spec: Spec
    pile_caps: PileCaps = PILE_CAPS["green_red"]
    lettered_separately: tuple[str, ...] = ()  # part names whose boards always differ, so get a letter each
    solids: list[Solid] = field(default_factory=list)
    joints: list[Joint] = field(default_factory=list)
    hinges: list[Hinge] = field(default_factory=list)
    stays: dict[str, Stay] = field(default_factory=dict)  # by the name of the top that each holds open
    test_fit_pieces: list[Solid] = field(default_factory=list)  # cut, but not assembled
    stage: str = ""  # the assembly step that solids added from now on belong to

    def __getitem__(self, name: str) -> Solid:
        return next(solid for solid in self.solids if solid.name == name)

    @property
    def screw_mm(self) -> tuple[float, int]:
        """The joint screws' diameter and length. A thin board splits on a thick screw."""
        thickness = self.spec.sheet.thickness_mm
        return 4 if thickness >= 15 else 3.5, round_up(thickness + _SCREW_DEPTH_MM - 1, 5)

    @property
    def is_table(self) -> bool:
        return self.name == "table"

    @property
    def tops(self) -> list[Hinge]:
        """The hinged tops, which unlike the doors have a stay."""
        return [hinge for hinge in self.hinges if hinge.board.name in self.stays]

    def kerf_mm(self, solid: Solid) -> float:
        """The width of the cut in this solid's material. Glass is ordered at its finished size."""
        kerfs = {SolidKind.PLYWOOD: self.spec.sheet.kerf_mm, SolidKind.POLYCARBONATE: self.spec.cover.kerf_mm}
        return kerfs.get(solid.kind, 0)

    def since(self, first: Solid) -> list[Solid]:
        """This solid, and all that were added after it."""
        return self.solids[self.solids.index(first) :]

    def add(self, solid: Solid) -> Solid:
        solid.stage = self.stage
        self.solids.append(solid)
        return solid

    def board(self, name: str, extent: BoundingBox, facing: Facing, seen_from: str, part: str = "") -> Solid:
        """Add a plywood board. `part` is its name in the cut list, if that differs from `name`."""
        return self.add(
            Solid(name, SolidKind.PLYWOOD, extent, facing, part=part or name, seen_from=seen_from)
        )

    def block(self, name: str, extent: BoundingBox, color: Color = BLACK, part: str = "") -> Solid:
        """Add a bought item, or a piece of one, modeled as a block."""
        return self.add(Solid(name, SolidKind.BOUGHT, extent, Facing.UP, color, part=part))

    def space(self, name: str, extent: BoundingBox) -> Solid:
        """Reserve room that must stay empty, such as for a plug."""
        return self.add(Solid(name, SolidKind.SPACE, extent, Facing.UP))

    def cylinder(
        self, name: str, on: Solid, hole: Hole, diameter: float, depth: Span, color: Color = BLACK
    ) -> Solid:
        """Add a round bought item, centered on a hole."""
        extent = on.region(around(hole.u, diameter), around(hole.v, diameter), depth)
        return self.add(Solid(name, SolidKind.BOUGHT, extent, on.facing, color, is_round=True))

    def join(self, through: Solid, *boards: Solid) -> None:
        """Screw through one board into the edge of each of the others, and mark where each meets it."""
        for into in boards:
            left, bottom, right, top = through.box_on_face(into.box)
            # A wall that carries a hinge is lower than the boards that meet it.
            mark = rectangle(left, bottom, right, min(top, through.size[1]))
            through.marks.append(PencilMark(mark, into.part))
            lengthwise = right - left > top - bottom
            start, end = (left, right) if lengthwise else (bottom, top)
            from_face = through.local(into.middle)[2] > 0
            diameter, length = self.screw_mm
            thickness = through.size[2]
            depth = (0.0, length) if from_face else (thickness - length, thickness)
            joint = Joint(through, into, [])
            self.joints.append(joint)
            for choices in _screw_places(start, end):
                across = (bottom + top) / 2 if lengthwise else (left + right) / 2
                places = [(along, across) if lengthwise else (across, along) for along in choices]
                free = (
                    at for at in places if self._is_free(_shank(through, at, diameter, depth), through, into)
                )
                # If no place is free, use the first, and the checks will report what it hits.
                best = next(free, places[0])
                side = "this side" if from_face else "far side"
                through.holes.append(Hole(*best, diameter + 0.5, HoleUse.JOINT, countersink=side))
                joint.screws.append(_shank(through, best, diameter, depth))

    def _is_free(self, shank: BoundingBox, through: Solid, into: Solid) -> bool:
        """Whether a screw here would keep clear of both boards' holes and of the other screws."""
        others = (screw for joint in self.joints for screw in joint.screws)
        wood = min(wood_beside(shank, through), wood_beside(shank, into))
        return wood >= 5 and all(apart(shank, other, 4) for other in others)

    def parts(self) -> list[CutPart]:
        """The cut list. Boards with the same part name share a letter.

        If a spec makes such boards differ, they become K1, K2 and so on. The letters in hardware/README.md
        therefore hold for every spec.
        """
        by_name: dict[str, list[Solid]] = {}
        for solid in (*self.test_fit_pieces, *self.solids):
            if solid.is_cut:
                by_name.setdefault(solid.part, []).append(solid)
        letters = (letter for letter in ascii_uppercase if letter not in "IO")
        parts = []
        for name, solids in by_name.items():
            shapes = {(s.size, s.outline, frozenset(s.holes), tuple(s.openings)) for s in solids}
            if name in self.lettered_separately:
                parts += [CutPart(next(letters), solid.name, [solid]) for solid in solids]
            elif len(shapes) == 1:
                parts.append(CutPart(next(letters), name, solids))
            else:
                letter = next(letters)
                parts += [CutPart(f"{letter}{n}", one.name, [one]) for n, one in enumerate(solids, start=1)]
        return parts


def drill(board: Solid, place: Point3D, diameter: float, use: HoleUse, depth: float | None = None) -> Hole:
    """Add a hole to a board, in line with a point in the build's coordinates."""
    hole = Hole(*board.local(place)[:2], diameter, use, depth)
    board.holes.append(hole)
    return hole


def pilot(board: Solid, place: Point3D, use: HoleUse) -> Hole:
    """Add a 2 mm pilot hole that does not go through."""
    return drill(board, place, 2, use, depth=min(10, math.floor(board.size[2]) - 3))


def overlaps_mm(a: BoundingBox, b: BoundingBox) -> list[float]:
    """How far two boxes overlap along each axis; a gap is negative."""
    return [min(p[1], q[1]) - max(p[0], q[0]) for p, q in zip(a, b, strict=True)]


def apart(a: BoundingBox, b: BoundingBox, gap: float = 0) -> bool:
    """Whether two boxes are at least `gap` apart along some axis."""
    for axis in (0, 1, 2):  # noqa: SIM110  # quicker than `any`, and every pair of solids comes here
        if a[axis][0] - b[axis][1] >= gap or b[axis][0] - a[axis][1] >= gap:
            return True
    return False


def wood_beside(shank: BoundingBox, into: Solid) -> float:
    """The least wood between a screw and any hole in a board that it enters."""
    path = box(*into.box_on_face(shank))
    gaps = (float(path.distance(Point(hole.u, hole.v))) - hole.diameter / 2 for hole in into.holes)
    return min(gaps, default=math.inf)


def _shank(through: Solid, at: tuple[float, float], diameter: float, depth: Span) -> BoundingBox:
    return through.region(around(at[0], diameter), around(at[1], diameter), depth)


def _screw_places(start: float, end: float) -> Iterator[list[float]]:
    """For each screw along a joint, its preferred position followed by the alternatives."""
    middle = (start + end) / 2
    inset = min(45, (end - start) / 4)
    reach = (end - start) / 2 - inset
    gaps = math.ceil(2 * reach / _SCREW_PITCH_MM)
    for index in range(gaps + 1):
        offset = round(reach * (2 * index / gaps - 1))
        inward = -1 if offset > 0 else 1
        yield [
            round(middle + offset + inward * m, 4)
            for m in _SCREW_MOVES_MM
            if abs(offset + inward * m) < reach + inset - 12
        ]
