"""Everything in a build is a flat shape with a thickness, square to the axes.

x runs to player 1's right, y away from player 1, and z up from the floor. A solid is drawn from one side,
its face, on which u runs right and v up from the lower left corner; `depth` runs into the face.
"""

from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import cached_property
from typing import NamedTuple

from shapely import Polygon

from cabinet.panel import Button, Color
from hardware.design.outline import Outline, Point, circle, flatten, rectangle

Span = tuple[float, float]
Box = tuple[Span, Span, Span]
Place = tuple[float, float, float]

PLYWOOD: Color = (226, 192, 142)
CLEAR: Color = (176, 216, 228)
FELT: Color = (15, 59, 51)
BLACK: Color = (58, 60, 66)
STEEL: Color = (176, 181, 188)


class Facing(Enum):
    """Where a face looks: the axis and direction of u, of v, and of the way out of the face."""

    UP = ((0, 1), (1, 1), (2, 1))
    UP_TURNED = ((0, -1), (1, -1), (2, 1))
    FRONT = ((0, 1), (2, 1), (1, -1))
    BACK = ((0, -1), (2, 1), (1, 1))
    RIGHT = ((1, 1), (2, 1), (0, 1))
    LEFT = ((1, -1), (2, 1), (0, -1))

    @property
    def axis(self) -> int:
        return int(self.value[2][0])


class Kind(StrEnum):
    PLYWOOD = "plywood"
    POLYCARBONATE = "polycarbonate"
    GLASS = "toughened glass or polycarbonate"
    BOUGHT = "bought"
    SPACE = "space"  # nothing to see: room that plugs, fingers or knees need


class Use(StrEnum):
    """What a hole is for. The parts list counts fasteners by these."""

    HAND = "hand button"
    PILE = "pile button"
    EXTRA = "start, coin or service button"
    CLEARANCE = "room for a snap-in button's clips"
    JOINT = "joint screw"
    PANEL = "panel cover screw"
    CARRIER = "carrier screw"
    VESA = "monitor screw"
    VESA_HEAD = "room for a monitor screw's head"
    PI = "Pi screw"
    VENT = "vent"
    CABLE = "cables"
    GROMMET = "mains cord grommet"
    SPEAKER = "speaker"
    LOCK = "lock"
    CLIP = "cover clip screw"
    TIE = "cable tie mount screw"


class Hole(NamedTuple):
    u: float
    v: float
    diameter: float
    use: Use
    depth: float | None = None  # a pilot hole's; None goes through
    countersink: str = ""  # "this side" or "far side"


class Mark(NamedTuple):
    """A pencil outline of what lands on a face."""

    outline: Outline
    label: str


@dataclass(eq=False)
class Solid:
    """A part to cut, a piece of a bought thing, or a space. Pieces of one thing share their name."""

    name: str
    kind: Kind
    box: Box
    facing: Facing
    color: Color = PLYWOOD
    stage: str = ""  # the step of the guide that adds it
    part: str = ""  # what it is called in the cut list or the parts list
    seen_from: str = ""  # which side its drawing shows
    button: Button | None = None
    is_round: bool = False
    shaped: Outline = ()
    holes: list[Hole] = field(default_factory=list)
    openings: list[Outline] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    @cached_property
    def size(self) -> Place:
        """Along u, along v, and the thickness."""
        u, v, depth = (round(self.box[axis][1] - self.box[axis][0], 4) for axis, _ in self.facing.value)
        return u, v, depth

    @property
    def middle(self) -> Place:
        x, y, z = ((low + high) / 2 for low, high in self.box)
        return x, y, z

    @property
    def is_cut(self) -> bool:
        return self.kind not in (Kind.BOUGHT, Kind.SPACE)

    @property
    def outline(self) -> Outline:
        return self.shaped or rectangle(0, 0, *self.size[:2])

    def local(self, place: Place) -> Place:
        """A place in the room as u, v and depth."""
        u, v, height = (
            place[axis] - self.box[axis][0] if way > 0 else self.box[axis][1] - place[axis]
            for axis, way in self.facing.value
        )
        return round(u, 4), round(v, 4), round(self.size[2] - height, 4)

    def world(self, u: float, v: float, depth: float = 0) -> Place:
        place = [0.0, 0.0, 0.0]
        for (axis, way), along in zip(self.facing.value, (u, v, self.size[2] - depth), strict=True):
            place[axis] = self.box[axis][0] + along if way > 0 else self.box[axis][1] - along
        return place[0], place[1], place[2]

    def region(self, u: Span, v: Span, depth: Span) -> Box:
        """A box in the room, given on this face. A negative depth stands out from the face."""
        ends = zip(self.world(u[0], v[0], depth[0]), self.world(u[1], v[1], depth[1]), strict=True)
        x, y, z = ((min(pair), max(pair)) for pair in ends)
        return x, y, z

    def shadow(self, box: Box) -> tuple[float, float, float, float]:
        """A box in the room as left, bottom, right and top on this face."""
        (u0, v0, _), (u1, v1, _) = (self.local((box[0][i], box[1][i], box[2][i])) for i in (0, 1))
        return min(u0, u1), min(v0, v1), max(u0, u1), max(v0, v1)

    def rings(self) -> list[list[Point]]:
        """The outline, then the edge of everything that goes right through."""
        width, height, _ = self.size
        outer = circle(width / 2, height / 2, width) if self.is_round else flatten(self.outline)
        through = [h for h in self.holes if h.depth is None]
        holes = [circle(h.u, h.v, h.diameter, 32 if h.diameter > 8 else 12) for h in through]
        return [outer, *map(flatten, self.openings), *holes]

    @cached_property
    def material(self) -> Polygon:
        """The face less its holes. Ask only once the build is finished."""
        outer, *inner = self.rings()
        whole = Polygon(outer, inner)
        # Holes that run into each other are a fault that the checks name, so they must not stop them.
        return whole if whole.is_valid else whole.buffer(0)


def around(middle: float, length: float) -> Span:
    return middle - length / 2, middle + length / 2


def sided(side: int, near: float, far: float) -> Span:
    """A span this far from the middle of the build, on its negative or its positive side."""
    return (near, far) if side > 0 else (-far, -near)
