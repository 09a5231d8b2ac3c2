"""What the table's design works out to: its weight, its steadiness, and the gap under its cover."""

from hardware.design.build import Build
from hardware.design.solid import Kind
from hardware.design.table import sizes_for

_PLYWOOD_KG_PER_MM3 = 550e-9  # poplar is lighter and birch heavier


def plywood_kg(build: Build) -> float:
    boards = (solid for solid in build.solids if solid.kind is Kind.PLYWOOD)
    return float(sum(board.material.area * board.size[2] for board in boards)) * _PLYWOOD_KG_PER_MM3


def tipping_n(table: Build) -> float:
    """The level push on the top that lifts two feet, the easier way, counting only the plywood's weight."""
    sizes = sizes_for(table.spec)
    return plywood_kg(table) * 9.81 * min(sizes.width / 2 + sizes.t, sizes.depth / 2) / sizes.height


def under_cover_mm(table: Build) -> float:
    face = max(solid.box[2][1] for solid in table.solids if solid.name == "monitor")
    return table["screen cover"].box[2][0] - face
