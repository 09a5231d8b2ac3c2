"""Every file that a spec makes, by name, and how they are put in a folder."""

import contextlib
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from cabinet.settings.pins import PinSettings
from hardware.design.build import Build
from hardware.design.wiring import Loom, looms
from hardware.draw import art, lists
from hardware.draw.cut_files import cut_svg, dxf
from hardware.draw.harness import harness, header
from hardware.draw.overview import section, sheet_layout
from hardware.draw.pdf import PAPERS, pdf
from hardware.draw.picture import svg
from hardware.draw.render import png
from hardware.draw.scenes import scenes
from hardware.draw.schematic import schematic
from hardware.draw.shop import shop_pages
from hardware.draw.templates import template_pages, tiled

Maker = Callable[[], str | bytes]
INDEX = "files.txt"
# The only files that one run makes and the next may not.
_OURS = re.compile(r"(desk|table)/(parts/[A-Z]\d?-[\w-]+\.(dxf|svg)|assembly\.step)")


def outputs(desk: Build, table: Build, pins: PinSettings) -> dict[str, Maker]:
    """Nothing is drawn until its maker is called."""
    wiring = looms(pins)
    files: dict[str, Maker] = {
        "figures.md": lambda: lists.figures_md(desk, table, wiring),
        "wiring.csv": lambda: lists.wiring_csv(wiring),
        "harness.svg": lambda: svg(harness(wiring)),
        "header.svg": lambda: svg(header(wiring)),
        "schematic.svg": lambda: schematic(pins),
        "how-to-play.svg": lambda: svg(art.how_to_play()),
        "how-to-play.pdf": lambda: pdf("How to play Speed", [art.how_to_play()]),
        "table/section.svg": lambda: svg(section(table)),
    }
    for build in (desk, table):
        files |= {f"{build.name}/{name}": maker for name, maker in _of_build(build, wiring).items()}
    return files


def _of_build(build: Build, wiring: list[Loom]) -> dict[str, Maker]:
    files: dict[str, Maker] = {
        "bom.csv": lambda: lists.bom_csv(build, wiring),
        "cut-list.csv": lambda: lists.cut_list_csv(build),
        "holes.csv": lambda: lists.holes_csv(build),
        "sheet-layout.svg": lambda: svg(sheet_layout(build)),
        "drawings.pdf": lambda: pdf(f"{build.title}: drawings", shop_pages(build)),
        "panel-art.svg": lambda: svg(art.both_panels(build)),
        "assembly.step": lambda: _step(build),
    }
    for part in build.parts():
        files[f"parts/{part.file}.dxf"] = partial(dxf, part, build.spec.sheet.kerf_mm)
        files[f"parts/{part.file}.svg"] = partial(cut_svg, part, build.spec.sheet.kerf_mm)
    for name, paper in PAPERS.items():
        files[f"templates-{name}.pdf"] = partial(_templates, build, paper)
        files[f"panel-art-{name}.pdf"] = partial(_printed_art, build, paper)
    for name, scene in scenes(build).items():
        files[f"{name}.png"] = partial(png, scene)
    return files


def _templates(build: Build, paper: tuple[float, float]) -> bytes:
    return pdf(f"{build.title}: templates", template_pages(build, paper))


def _printed_art(build: Build, paper: tuple[float, float]) -> bytes:
    pages = (
        page
        for seat in (0, 1)
        for page in tiled(art.panel_art(build, seat), f"Player {seat + 1}'s panel art", paper)
    )
    return pdf(f"{build.title}: panel art", pages)


def _step(build: Build) -> bytes:
    from hardware.draw.step import step

    return step(build)


def save(files: Mapping[str, str | bytes], folder: Path) -> None:
    """Write the files, and remove any that an earlier run listed and this one did not make. Raises OSError.

    A part left over from another spec would be cut by mistake. Files that no run listed are not ours.
    """
    index = folder / INDEX
    with contextlib.suppress(FileNotFoundError):
        for name in index.read_text("utf-8", errors="replace").splitlines():
            if name not in files and _OURS.fullmatch(name):
                (folder / name).unlink(missing_ok=True)
    for name, content in {**files, INDEX: "".join(f"{name}\n" for name in sorted(files))}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
