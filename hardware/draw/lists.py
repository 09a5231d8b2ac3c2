"""The wiring, parts, cuts and holes as CSV, and a Markdown page of the figures computed for a spec."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO

from hardware.design.bom import bill_of_materials
from hardware.design.build import Build
from hardware.design.cocktail_table import LEAN_N, table_sizes
from hardware.design.figures import plywood_kg, tipping_n, under_cover_mm
from hardware.design.outline import mm
from hardware.design.wiring import WireBundle
from hardware.spec import Spec


def wiring_csv(bundles: list[WireBundle]) -> str:
    return _csv(
        ("button", "bcm", "header_pin", "wire"), (lead for bundle in bundles for lead in bundle.leads)
    )


def bom_csv(build: Build, bundles: list[WireBundle]) -> str:
    rows = (
        (name, f"{quantity:g}", unit, look_for, f"{price:.2f}", f"{quantity * price:.2f}")
        for name, quantity, look_for, price, unit in bill_of_materials(build, bundles)
    )
    return _csv(("item", "quantity", "unit", "look_for", "estimated_usd_each", "estimated_usd"), rows)


def cut_list_csv(build: Build) -> str:
    rows = (
        (
            part.letter,
            part.name,
            len(part.solids),
            *map(mm, part.shape.size),
            part.shape.kind,
            f"parts/{part.file}.dxf",
        )
        for part in build.parts()
    )
    return _csv(
        ("letter", "part", "quantity", "width_mm", "height_mm", "thickness_mm", "material", "file"), rows
    )


def holes_csv(build: Build) -> str:
    rows = (
        (part.letter, mm(u), mm(v), mm(diameter), mm(depth) if depth else "through", countersink, use)
        for part in build.parts()
        for u, v, diameter, use, depth, countersink in part.shape.holes
    )
    return _csv(("letter", "x_mm", "y_mm", "diameter_mm", "depth_mm", "countersink", "for"), rows)


def figures_md(desk: Build, table: Build, bundles: list[WireBundle]) -> str:
    table_size, top, builds = table_sizes(table.spec), table["top"], (desk, table)
    box = (*desk["p1 top"].size[:2], desk["p1 top"].box[2][1])
    sizes = f"two of {' × '.join(map(mm, box))}", " × ".join(map(mm, (*top.size[:2], table_size.height)))
    knee_depth = table["door wall"].box[1][0] - top.box[1][0]
    costs = (
        sum(item.quantity * item.usd_each for item in bill_of_materials(build, bundles)) for build in builds
    )
    lines = [
        "# The figures for this spec",
        "",
        _made_for(table.spec),
        "The figures are computed from the design. None was measured on a real cabinet.",
        "",
        "| | desk set | cocktail table |",
        "|---|---|---|",
        _row("width × depth × height, mm", *sizes),
        _row("plywood, at 550 kg/m³", *(f"{plywood_kg(build):.0f} kg" for build in builds)),
        _row("drill sizes, mm", *(_drill_sizes(build) for build in builds)),
        _row("parts, estimated", *(f"US${round(cost, -1):.0f}" for cost in costs)),
        "",
        "| the table | figure | method |",
        "|---|---|---|",
        _row(
            "room for knees",
            f"{mm(table_size.knees)} mm high, {mm(table_size.width)} wide, {mm(knee_depth)} deep",
            "floor to tray, end to end, and the top's edge to the spine",
        ),
        _row(
            "level push that tips it",
            f"{tipping_n(table):.0f} N",
            "at the top, the easier way, with feet that cannot slide; the plywood's weight alone",
        ),
        _row("gap under the screen cover", f"{mm(under_cover_mm(table))} mm", "cover to the monitor's face"),
        _row(
            f"the cover's sag under {LEAN_N} N",
            f"{mm(table_size.sag)} mm",
            "a polycarbonate plate on four supported edges, loaded in the middle",
        ),
    ]
    return "\n".join(lines) + "\n"


def _made_for(spec: Spec) -> str:
    monitor, sheet = spec.monitor, spec.sheet
    size = " × ".join(map(mm, (monitor.width_mm, monitor.height_mm, monitor.depth_mm)))
    return (
        f"Made for a monitor of {size} mm with VESA {mm(monitor.vesa_mm)}, {mm(sheet.thickness_mm)} mm "
        f"plywood, {spec.buttons.type} buttons, and a kerf of {sheet.kerf_mm:g} mm."
    )


def _drill_sizes(build: Build) -> str:
    sizes = {hole.diameter for solid in build.solids for hole in solid.holes} | {build.screw_mm[0] - 1.5}
    return ", ".join(map(mm, sorted(sizes)))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *rows])
    return text.getvalue()
