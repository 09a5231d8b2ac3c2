"""Figures computed from the cocktail table's design: weight, stability, and the gap under the cover."""

from hardware.design.build import Build
from hardware.design.cocktail_table import table_sizes
from hardware.design.solid import SolidKind

_PLYWOOD_KG_PER_MM3 = 550e-9  # poplar is lighter and birch heavier


def plywood_kg(build: Build) -> float:
    boards = (solid for solid in build.solids if solid.kind is SolidKind.PLYWOOD)
    return float(sum(board.material.area * board.size[2] for board in boards)) * _PLYWOOD_KG_PER_MM3


def tipping_n(table: Build) -> float:
    """The least horizontal push on the top that lifts two feet, in newtons, counting only the plywood."""
    sizes = table_sizes(table.spec)
    return plywood_kg(table) * 9.81 * min(sizes.width / 2 + sizes.thickness, sizes.depth / 2) / sizes.height


def under_cover_mm(table: Build) -> float:
    face = max(solid.box[2][1] for solid in table.solids if solid.name == "monitor")
    return table["screen cover"].box[2][0] - face
