"""The bill of materials. Every quantity is counted from the build's holes, solids and wires."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cabinet.panel import HAND_KEYS, cap_for
from hardware.design.build import Build
from hardware.design.buttons import ButtonModel, panel_layout
from hardware.design.cocktail_table import table_sizes
from hardware.design.fittings import PI_SPACER_MM, VENT_MM
from hardware.design.nesting import nest, sheet_size
from hardware.design.outline import mm
from hardware.design.solid import HoleUse, SolidKind
from hardware.design.wiring import WireBundle, length_m

_PLYWOOD_USD_PER_M2, _CLEAR_USD_PER_M2_MM = 22, 22


class BomItem(NamedTuple):
    """One line of the bill of materials."""

    name: str
    quantity: float
    look_for: str
    usd_each: float  # a rough guess at a shop price, not a quote
    unit: str = "each"


def bill_of_materials(build: Build, bundles: list[WireBundle]) -> list[BomItem]:
    bought = Counter(solid.part for solid in build.solids)
    holes = Counter(hole.use for solid in build.solids for hole in solid.holes if hole.depth is None)
    holes += Counter(
        hole.use for solid in build.solids for hole in solid.holes if hole.use in (HoleUse.CLIP, HoleUse.TIE)
    )
    items = [
        *_sheets(build),
        *_buttons(build),
        *_electronics(build, bought),
        *_wiring(build, bundles, holes),
        *_fasteners(build, holes),
        *_fittings(build, bought, holes),
    ]
    return [item for item in items if item.quantity]


def _sheets(build: Build) -> Iterator[BomItem]:
    length, width = sheet_size(build)
    size = f"{mm(length)} x {mm(width)} x {mm(build.spec.sheet.thickness_mm)} mm"
    price = round(length * width / 1e6 * _PLYWOOD_USD_PER_M2)
    look_for = (
        f"{size}; birch or poplar, flat, with no gaps in the edge. An offcut does if the layout fits it"
    )
    yield BomItem("plywood", len(nest(build)), look_for, price, "sheet")
    for part in build.parts():
        if part.shape.kind is not SolidKind.PLYWOOD:
            width, depth, thickness = part.shape.size
            price = math.ceil(width * depth * thickness / 1e6 * _CLEAR_USD_PER_M2_MM)
            glass = part.shape.kind is SolidKind.GLASS
            warning = (
                "smooth edges; never window glass" if glass else "not acrylic, which cracks at the screws"
            )
            look_for = f"{mm(width)} x {mm(depth)} x {mm(thickness)} mm clear {part.shape.kind}; {warning}"
            yield BomItem(part.name, len(part.solids), look_for, price)


def _buttons(build: Build) -> Iterator[BomItem]:
    panel, thickness = panel_layout(build.spec.buttons), build.spec.sheet.thickness_mm
    stack = thickness + build.spec.cover.panel_mm

    def wanted(model: ButtonModel, held_mm: float) -> str:
        fixing = "snap-in" if model.snaps_in else f"with a nut, and thread for {mm(held_mm)} mm of panel"
        return f"{mm(model.hole_mm)} mm hole, rim up to {mm(model.rim_mm)} mm, {fixing}; with its switch"

    counts: Counter[tuple[str, str, float]] = Counter()
    for seat, key in (solid.button for solid in build.solids if solid.button):
        if seat is None:
            counts[f"{key} button, white", wanted(panel.extra, thickness), 3] += 1
            continue
        color = cap_for(seat, key, build.pile_caps, facing=build.facing).color_name
        if key in HAND_KEYS:
            counts[f"hand button, {color}", wanted(panel.hand, stack), 3] += 1
        else:
            counts[f"pile button, {color}", wanted(panel.pile, stack), 5] += 1
    for (name, look_for, price), count in sorted(counts.items(), key=lambda pair: -pair[1]):
        yield BomItem(name, count, look_for, price)


def _electronics(build: Build, bought: Counter[str]) -> Iterator[BomItem]:
    monitor, pis = build.spec.monitor, bought["Pi"]
    yield BomItem("Raspberry Pi", pis, "a 4 or a 5, 2 GB or more, with a heat sink or its maker's cooler", 60)
    yield BomItem("Pi power supply", pis, "the official one for that model", 12)
    yield BomItem("microSD card", pis, "16 GB or more; a high-endurance one", 10)
    if bought["monitor"]:
        size = f"{mm(monitor.width_mm)} x {mm(monitor.height_mm)} x {mm(monitor.depth_mm)} mm"
        look_for = (
            f"{size}, VESA {mm(monitor.vesa_mm)}; flat IPS with HDMI; comes on by itself with the power"
        )
        yield BomItem("monitor", bought["monitor"], f"{look_for}; sockets that face sideways or down", 110)
    else:
        yield BomItem("monitor", 1, "any with HDMI and speakers; one that you have already will do", 0)
    yield BomItem("HDMI lead", pis, "micro-HDMI to HDMI, 1.5 m", 7)
    yield BomItem(
        "speaker", bought["speaker"], "for a 50 mm hole; 4 ohm, 3 W, with grille, screws and 1 m of lead", 5
    )
    yield BomItem(
        "amplifier",
        bought["amplifier"],
        "a USB sound board with 2 x 3 W outputs, its lead and sticky pads",
        12,
    )
    look_for = "ready-made and approved, switched, 3 or more sockets, up to 340 mm long, with 3 m of cord"
    yield BomItem("power strip", bought["power strip"], look_for, 15)


def _wiring(build: Build, bundles: list[WireBundle], holes: Counter[HoleUse]) -> Iterator[BomItem]:
    panel = panel_layout(build.spec.buttons)
    leads = [lead for bundle in bundles for lead in bundle.leads]
    lengths = [length_m(build, bundle) for bundle in bundles]
    cuts = ", ".join(
        f"{bundle.title.lower()} {length:g} m" for bundle, length in zip(bundles, lengths, strict=True)
    )
    yield BomItem("ribbon cable", sum(lengths), f"10-way rainbow, stranded, 26 AWG. Cut: {cuts}", 2, "m")
    chains = 0.15 * (len(leads) - len(bundles)) + (0.75 if len(bundles) > 2 else 0)
    yield BomItem("ground wire", math.ceil(sum(lengths) + chains), "black, stranded, 22 to 24 AWG", 0.5, "m")
    yield BomItem(
        "header socket", len(leads) + len(bundles), "2.54 mm crimp socket with its one-way housing", 0.1
    )
    tabs = Counter(2.8 if panel.hand.snaps_in and lead.button.seat is not None else 4.8 for lead in leads)
    for tab, switches in tabs.items():
        yield BomItem(
            f"quick connector, {tab} mm", 2 * switches, "insulated, female; measure your switches' tabs", 0.1
        )
    yield BomItem("cable tie mount", holes[HoleUse.TIE], "the screw-down kind", 0.1)
    yield BomItem("cable tie", holes[HoleUse.TIE], "300 mm", 0.05)


def _fasteners(build: Build, holes: Counter[HoleUse]) -> Iterator[BomItem]:
    t = build.spec.sheet.thickness_mm
    diameter, length = build.screw_mm
    yield BomItem(
        "joint screw", holes[HoleUse.JOINT], f"{diameter:g} x {length} mm countersunk wood screw", 0.05
    )
    look_for = f"{diameter:g} x {5 * math.floor((2 * t - 3) / 5)} mm countersunk wood screw"
    yield BomItem("carrier screw", holes[HoleUse.CARRIER], look_for, 0.05)
    small = holes[HoleUse.PANEL] + holes[HoleUse.CLIP] + holes[HoleUse.TIE]
    yield BomItem(
        "small screw", small, "3 x 12 mm pan-head wood screw, for covers, clips and tie mounts", 0.04
    )
    length = 5 * math.ceil((t + PI_SPACER_MM + 5) / 5)
    look_for = f"M2.5 x {length} mm, with a nut and a {PI_SPACER_MM} mm nylon spacer"
    yield BomItem("Pi screw", holes[HoleUse.PI], look_for, 0.3)
    if holes[HoleUse.VESA]:
        spacer = table_sizes(build.spec).spacer
        # One washer, then 5 to 8 mm of thread in the monitor; more washers take up what would be too much.
        length = 5 * math.ceil((t + spacer + 6) / 5)
        washers = max(1, math.ceil(length - t - spacer - 8))
        enters = mm(length - t - spacer - washers)
        look_for = f"M4 x {length} mm pan-head, with {washers} mm of washers; {enters} mm enters the monitor"
        yield BomItem("monitor screw", holes[HoleUse.VESA], look_for, 0.3)
        yield BomItem(
            "monitor spacer",
            holes[HoleUse.VESA],
            f"{spacer} mm long, for M4; may be stacked from shorter ones",
            0.5,
        )


def _fittings(build: Build, bought: Counter[str], holes: Counter[HoleUse]) -> Iterator[BomItem]:
    yield BomItem(
        "vent",
        holes[HoleUse.VENT],
        f"round push-in mesh vent for a {VENT_MM} mm hole, no deeper than the plywood",
        0.5,
    )
    yield BomItem("grommet", holes[HoleUse.GROMMET], "desk grommet with a cap, for a 60 mm hole", 2)
    yield BomItem(
        "hinge", bought["hinge"], "50 mm butt hinge, with screws shorter than the plywood is thick", 2
    )
    look_for = f"keyed cam lock for a 19 mm hole in {mm(build.spec.sheet.thickness_mm)} mm plywood; 42 mm cam"
    yield BomItem("lock", bought["lock"], look_for, 6)
    look_for = f"offset mirror clip for {mm(build.spec.cover.screen_mm)} mm glass, padded, with round corners"
    yield BomItem("clip", bought["clip"], look_for, 1)
    around_covers = sum(2 * sum(solid.size[:2]) for solid in build.solids if solid.kind is SolidKind.GLASS)
    yield BomItem(
        "foam tape", math.ceil(around_covers / 1000), "10 x 1 mm, closed-cell, sticky on one side", 1, "m"
    )
    yield BomItem("rubber foot", bought["foot"], "self-adhesive, 20 mm across and 10 mm high", 0.3)
    yield BomItem("wood glue", 1, "PVA", 5, "bottle")
    yield BomItem("varnish or paint", 1, "water-based, and sold as safe for toys", 15, "can")
