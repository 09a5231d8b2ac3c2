"""Generated files as a stranger's software reads them. Nothing here comes from the generator's geometry."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import ezdxf
import ezdxf.path
from shapely import Point, Polygon

from cabinet.settings.pins import PinSettings
from hardware.command import GENERATED
from hardware.design.plans import plan
from hardware.outputs import outputs, save
from hardware.spec import DEFAULT_FILE, Spec, read_spec

SAMPLE_SPEC = Path(__file__).parents[1] / "fixtures" / "hardware" / "spec-1.toml"
BUILDS = ("desk", "table")


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@cache
def default_builds():
    return plan(read_spec(DEFAULT_FILE), PinSettings())


@cache
def default_makers():
    return outputs(*default_builds(), PinSettings())


class Bore(NamedTuple):
    """A circle in a DXF, at the size that the cut leaves, and what holes.csv says it is for."""

    x: float
    y: float
    diameter: float
    layer: str
    use: str

    @property
    def center(self):
        return Point(self.x, self.y)


@dataclass
class Piece:
    row: dict
    document: object
    outline: Polygon
    openings: list
    marks: list
    bores: list

    @property
    def size(self):
        return span(self.outline)

    @property
    def count(self):
        return int(self.row["quantity"])

    def holes(self, *uses):
        return sorted(bore for bore in self.bores if bore.use in uses)


def span(polygon):
    left, bottom, right, top = polygon.bounds
    return round(right - left, 2), round(top - bottom, 2)


@dataclass(frozen=True)
class Kit:
    """One run's folder, and what it was asked for."""

    folder: Path
    spec: Spec
    pins: PinSettings

    def pieces(self, build):
        return _pieces(self.folder / build, self.spec.sheet.kerf_mm)

    def every_piece(self):
        return [piece for build in BUILDS for piece in self.pieces(build).values()]

    def bom(self, build):
        return {row["item"]: row for row in rows(self.folder / build / "bom.csv")}


def committed():
    return Kit(GENERATED, read_spec(DEFAULT_FILE), PinSettings())


def make_kit(folder, pins, leave_out):
    spec = read_spec(SAMPLE_SPEC)
    makers = outputs(*plan(spec, pins), pins)
    save({name: make() for name, make in makers.items() if not name.endswith(leave_out)}, folder)
    return Kit(folder, spec, pins)


@cache
def _pieces(folder, kerf):
    listed = rows(folder / "holes.csv")
    return {row["part"]: _piece(folder, row, listed, kerf) for row in rows(folder / "cut-list.csv")}


def _piece(folder, row, listed, kerf):
    document = ezdxf.readfile(folder / row["file"])
    space = document.modelspace()

    def loops(layer):
        paths = map(ezdxf.path.make_path, space.query(f"LWPOLYLINE[layer=='{layer}']"))
        return [Polygon([(point.x, point.y) for point in path.flattening(0.01)]) for path in paths]

    def use_at(x, y):
        mine = (hole for hole in listed if hole["letter"] == row["letter"])
        return next(h["for"] for h in mine if abs(float(h["x_mm"]) - x) + abs(float(h["y_mm"]) - y) < 0.11)

    # The tool takes half its width from each side of the line.
    *openings, outline = sorted(loops("CUT"), key=lambda loop: loop.area)
    bores = []
    for circle in space.query("CIRCLE"):
        (x, y, _), layer = circle.dxf.center, circle.dxf.layer
        diameter = 2 * circle.dxf.radius + (kerf if layer == "CUT" else 0)
        bores.append(Bore(x, y, round(diameter, 3), layer, use_at(x, y)))
    return Piece(
        row,
        document,
        outline.buffer(-kerf / 2, join_style="mitre"),
        [opening.buffer(kerf / 2, join_style="mitre") for opening in openings],
        loops("MARK"),
        bores,
    )
