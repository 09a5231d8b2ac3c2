"""A build as a STEP assembly. The only module that needs build123d, which is large and slow to import."""

from io import BytesIO
from itertools import pairwise
from typing import Any

import build123d as cad

from hardware.design.build import Build
from hardware.design.outline import Outline, along_arc, trace
from hardware.design.solid import Solid, SolidKind


def step(build: Build) -> bytes:
    solids_by_name: dict[str, list[Solid]] = {}
    for solid in build.solids:
        if solid.kind is not SolidKind.SPACE:
            solids_by_name.setdefault(solid.name, []).append(solid)
    children = []
    for name, pieces in solids_by_name.items():
        child = cad.Compound([shape(piece) for piece in pieces]) if pieces[1:] else shape(pieces[0])
        child.label = name
        children.append(child)
    file = BytesIO()
    assembly = cad.Compound(label=f"Speed Cabinet {build.title.lower()}", children=children)
    # So that a rerun changes nothing: a fixed date, and no colors, which are written in a random order.
    cad.export_step(assembly, file, write_pcurves=False, timestamp="2000-01-01T00:00:00")
    return file.getvalue()


def shape(solid: Solid) -> Any:
    """One solid in build123d: extruded from its face, and then moved to its place in the build."""
    width, height, thickness = solid.size
    outer = _circle(width / 2, height / 2, width) if solid.is_round else _wire(solid.outline)
    through = [_circle(hole.u, hole.v, hole.diameter) for hole in solid.holes if hole.depth is None]
    body = cad.Solid.extrude(cad.Face(outer, [*map(_wire, solid.openings), *through]), (0, 0, -thickness))
    pilots = [
        cad.Solid.make_cylinder(hole.diameter / 2, hole.depth, cad.Plane((hole.u, hole.v, -hole.depth)))
        for hole in solid.holes
        if hole.depth
    ]
    if pilots:
        body = body.cut(*pilots).solid()
    origin = cad.Vector(solid.world(0, 0))
    face = cad.Plane(
        origin, cad.Vector(solid.world(1, 0)) - origin, cad.Vector(solid.world(0, 0, -1)) - origin
    )
    return body.transform_shape(face.reverse_transform)


def _circle(u: float, v: float, diameter: float) -> Any:
    return cad.Wire.make_circle(diameter / 2, cad.Plane((u, v, 0)))


def _wire(outline: Outline) -> Any:
    vertices = trace(outline)
    return cad.Wire(
        [
            cad.Edge.make_three_point_arc(start[:2], along_arc(start, end, 0.5), end[:2])
            if start.bulge
            else cad.Edge.make_line(start[:2], end[:2])
            for start, end in pairwise([*vertices, vertices[0]])
        ]
    )
