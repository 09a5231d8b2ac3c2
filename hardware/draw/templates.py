"""Full-size pages to print at home: drilling templates, and anything else too wide for one sheet."""

import math
from collections.abc import Iterator
from statistics import fmean

from hardware.design.build import Build
from hardware.design.outline import flatten, mm
from hardware.design.solid import Hole, Solid, Use
from hardware.draw.picture import BLUE, GRAY, INK, RED, WHITE, Pen, Picture, solid

_TILE_MM = (250, 160)  # what both A4 and Letter can print, above the scale bar
_OVERLAP_MM = 20
_BORDER_MM = 3


def template_pages(build: Build, paper: tuple[float, float]) -> Iterator[Picture]:
    letters = {piece: part.letter for part in build.parts() for piece in part.solids}
    wood, clear = build.trials
    trial = _outlined(wood, clear.holes, wood.holes)
    trial.line([(clear.size[0], 0), clear.size[:2]], Pen(BLUE, 0.25, dashed=True))
    trial.text(clear.size[0] - 2, 4, f"{letters[clear]} ends here", 2.8, "end", BLUE)
    trial.text(wood.size[0] - 12, 21, f"slot {mm(wood.size[2])}", 2.8, "middle")
    yield from tiled(trial, f"Test-fit piece ({letters[wood]}) and its cover ({letters[clear]})", paper)

    cover = build["p1 panel cover"]
    top = build["top" if build.facing else "p1 top"]
    under = [hole for hole in top.holes if hole.use is Use.CLEARANCE]
    moved = [Hole(*cover.local(top.world(hole.u, hole.v))[:2], hole.diameter, hole.use) for hole in under]
    panel = _outlined(cover, cover.holes, [hole for hole in moved if 0 < hole.v < cover.size[1]])
    for u in (cover.size[0] / 4, 3 * cover.size[0] / 4):
        panel.text(u, 22, "The player sits on this side", 4, "middle", GRAY)
        panel.text(u, 16, "Corner and edge holes: Ø2 pilots in the plywood", 2.8, "middle", GRAY)
    yield from tiled(
        panel, f"Panel cover ({letters[cover]}), and the top under it: the same for both players", paper
    )

    for use, title in ((Use.PI, "The Pi's holes"), (Use.VESA, "The monitor's holes")):
        for board in build.solids:
            if holes := [hole for hole in board.holes if hole.use is use]:
                yield from tiled(_pattern(holes), f"{title}, in the {board.name} ({letters[board]})", paper)


def tiled(picture: Picture, title: str, paper: tuple[float, float]) -> Iterator[Picture]:
    """A picture at full size over as many pages as it takes, each with a scale bar."""
    sizes = (picture.width + 2 * _BORDER_MM, picture.height + 2 * _BORDER_MM)
    columns, rows = (
        max(1, math.ceil((size - _OVERLAP_MM) / (tile - _OVERLAP_MM)))
        for size, tile in zip(sizes, _TILE_MM, strict=True)
    )
    width, height = (
        (size - _OVERLAP_MM) / count + _OVERLAP_MM for size, count in zip(sizes, (columns, rows), strict=True)
    )
    left, bottom = (paper[0] - width) / 2, 33 + (_TILE_MM[1] - height) / 2
    for row in range(rows):
        for column in range(columns):
            page = Picture(*paper)
            x, y = column * (width - _OVERLAP_MM), row * (height - _OVERLAP_MM)
            page.inset(
                picture, left + _BORDER_MM - x, bottom + _BORDER_MM - y, window=(left, bottom, width, height)
            )
            seam = _OVERLAP_MM / 2
            for place, wanted in ((left + seam, column), (left + width - seam, column < columns - 1)):
                for end, way in ((bottom, -1), (bottom + height, 1)) if wanted else ():
                    page.line([(place, end - 2.5 * way), (place, end + 4 * way)], Pen(RED, 0.25))
            for place, wanted in ((bottom + seam, row), (bottom + height - seam, row < rows - 1)):
                for end, way in ((left, -1), (left + width, 1)) if wanted else ():
                    page.line([(end - 2.5 * way, place), (end + 4 * way, place)], Pen(RED, 0.25))
            count = rows * columns
            which = f", page {row * columns + column + 1} of {count}" if count > 1 else ""
            page.text(15, 200, title + which, 4, bold=True)
            _scale_bar(page, joined=count > 1)
            yield page


def _scale_bar(page: Picture, *, joined: bool) -> None:
    page.box(15, 17, 100, 3, Pen(INK, 0.15, WHITE))
    for start in range(0, 100, 20):
        page.box(15 + start, 17, 10, 3, solid(INK))
    page.text(15, 13.5, "0", 3, "middle")
    page.text(115, 13.5, "100 mm", 3, "middle")
    page.text(128, 20, "Print at 100%, never “fit to page”. The bar must measure 100 mm.", 3)
    if joined:
        page.text(128, 15, "Cut one page between its red marks, lay it on the next one's marks, and tape.", 3)


def _outlined(board: Solid, holes: list[Hole], in_plywood: list[Hole]) -> Picture:
    """A part's outline and holes. Where the plywood's hole differs from the cover's, both are shown."""
    picture = Picture(*board.size[:2])
    picture.polygon(flatten(board.outline), Pen(INK, 0.3))
    for hole in holes:
        _target(picture, hole)
    for hole in in_plywood:
        if hole.use is Use.CLEARANCE:
            picture.circle(hole.u, hole.v, hole.diameter, Pen(BLUE, 0.25, dashed=True))
            picture.text(hole.u, hole.v - 6, f"wood Ø{mm(hole.diameter)}", 2.6, "middle", BLUE)
        elif hole not in holes:
            _target(picture, hole)
    return picture


def _pattern(holes: list[Hole]) -> Picture:
    """Four holes round their middle, which is given from the board's corner."""
    u, v = fmean(hole.u for hole in holes), fmean(hole.v for hole in holes)
    picture = Picture(150, 140)
    picture.cross(75, 70, 68, Pen(GRAY, 0.2, dashed=True))
    for hole in holes:
        _target(picture, hole._replace(u=75 + hole.u - u, v=70 + hole.v - v))
    picture.text(77, 135, f"{mm(u)} from the left edge", 3.2)
    picture.text(77, 73, f"{mm(v)} from the bottom edge", 3.2)
    return picture


def _target(picture: Picture, hole: Hole) -> None:
    picture.circle(hole.u, hole.v, hole.diameter, Pen(INK, 0.25))
    picture.cross(hole.u, hole.v, 3.5, Pen(INK, 0.12))
    picture.text(hole.u, hole.v + 6, f"Ø{mm(hole.diameter)}", 2.8, "middle")
