"""What each 3D picture shows: the build assembled, exploded, and at each step of the guide."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from cabinet.panel import SEAT_CAPS, Color
from hardware.design.build import Build, apart
from hardware.design.solid import FELT, BoundingBox, Facing, Point3D, Solid, SolidKind, around
from hardware.draw.render_png import IllustratedSolid, Illustration

_EARLIER_PLYWOOD: Color = (244, 240, 232)  # plywood that an earlier step put in
_CARD: Color = (251, 247, 236)
_NO_SHIFT: Point3D = (0, 0, 0)
_NAMED = {"Pi", "monitor", "amplifier", "power strip", "speaker"}


def illustrations(build: Build) -> dict[str, Illustration]:
    """The build's illustrations, by file name."""
    return _table(build) if build.facing else _desk(build)


def _table(build: Build) -> dict[str, Illustration]:
    spine = {"door wall": (0, -330, 0), "back wall": (0, 130, 0), "door stop": (0, 0, 50)}
    ends = {"left end": (-220, 0, 0), "right end": (220, 0, 0)}
    tray = {"tray floor": (0, 0, 110), "p1 apron": (0, 0, 190), "p2 apron": (0, 0, 190)}
    covers = ("p1 panel cover", "p2 panel cover")
    exploded = {
        **{
            "left end": (-380, 0, 0),
            "right end": (480, 0, 0),
            "door wall": (0, -260, -110),
            "door": (0, -520, -190),
        },
        **{
            "spine bottom": (0, 0, -60),
            "tray floor": (0, 0, 230),
            "p1 apron": (0, -70, 270),
            "p2 apron": (0, 70, 270),
        },
        **{"carrier": (0, 0, 370), "monitor": (0, 0, 540), "top": (0, 0, 780), "screen cover": (0, 0, 1130)},
        **dict.fromkeys(covers, (0, 0, 920)),
    }
    inside = _view(build, {}, "door", lambda s: s.stage not in ("tray", "ends") and "speaker" not in s.name)
    opened = [
        p
        for p in inside.pieces
        if _mounting_board(build, p.solid).name not in ("door", "door wall", "right end")
    ]
    return {
        "assembled": replace(_in_use(build), size_px=(1100, 1000), tilt_degrees=26),
        "exploded": replace(_view(build, exploded), size_px=(1300, 1500), turn_degrees=32, tilt_degrees=20),
        "step-1-spine": replace(_view(build, spine, "spine"), turn_degrees=52),
        "step-2-tray": _view(build, tray, "tray"),
        "step-3-ends": replace(_view(build, ends, "ends"), turn_degrees=24, tilt_degrees=16),
        "step-4-inside": Illustration(tuple(opened), 14, 18),
        "step-5-door": replace(
            _view(build, {"door": (0, -160, -30)}, "door", labeled={"door", "p1 speaker", "start button"}),
            turn_degrees=28,
            tilt_degrees=6,
        ),
        "step-6-monitor": _view(build, {"carrier": (0, 0, 210), "monitor": (0, 0, 440)}, "monitor"),
        "step-7-top": replace(
            _view(build, {"top": (0, 0, 330), **dict.fromkeys(covers, (0, 0, 470))}, "top"),
            size_px=(1000, 1000),
        ),
        "step-8-cover": _view(build, {"screen cover": (0, 0, 200)}, "cover"),
    }


def _desk(build: Build) -> dict[str, Illustration]:
    walls: dict[str, Point3D] = {}
    lids: dict[str, Point3D] = {}
    for player in ("p1", "p2"):
        walls |= {f"{player} front": (0, -50, 50), f"{player} back": (0, 50, 50)}
        walls |= {f"{player} left side": (-30, 0, 50), f"{player} right side": (30, 0, 50)}
        lids |= {f"{player} top": (0, 0, 270), f"{player} panel cover": (0, 0, 400)}

    def first(solid: Solid) -> bool:
        return solid.middle[0] < 0

    return {
        "assembled": replace(_in_use(build), size_px=(1300, 620), turn_degrees=-16, tilt_degrees=36),
        "exploded": replace(_view(build, walls | lids), size_px=(1400, 1000), turn_degrees=-16),
        "step-1-box": replace(_view(build, walls, "box", first), size_px=(1000, 620), tilt_degrees=36),
        "step-2-inside": replace(
            _view(build, {}, "inside", first), size_px=(1000, 660), turn_degrees=-14, tilt_degrees=58
        ),
        "step-3-top": replace(_view(build, lids, "top", first), turn_degrees=24),
    }


def _view(
    build: Build,
    shifts: Mapping[str, Point3D] | None = None,
    stage: str = "",
    wanted: Callable[[Solid], bool] = lambda _: True,
    labeled: set[str] | None = None,
) -> Illustration:
    """The build up to an assembly stage, or all of it.

    `shifts` moves solids by name, and bought items move with the board that holds them.
    """
    stages = list(dict.fromkeys(solid.stage for solid in build.solids))
    so_far = stages[: stages.index(stage) + 1] if stage else stages
    letters = {solid: part.letter for part in build.parts() for solid in part.solids}
    pieces = []
    for solid in build.solids:
        if solid.kind is SolidKind.SPACE or solid.stage not in so_far or not wanted(solid):
            continue
        is_new = solid.stage == stage or not stage
        label = letters.get(solid, solid.part if stage and solid.part in _NAMED else "")
        if stage and solid.button and solid.button.seat is None:
            label = str(solid.button)
        if shifts is None or not is_new or (labeled and solid.name not in labeled):
            label = ""
        shift = (
            (shifts.get(solid.name) or shifts.get(_mounting_board(build, solid).name, _NO_SHIFT))
            if shifts
            else _NO_SHIFT
        )
        color = _EARLIER_PLYWOOD if solid.kind is SolidKind.PLYWOOD and not is_new else solid.color
        pieces.append(IllustratedSolid(solid, color, shift, label))
    return Illustration(tuple(pieces))


def _mounting_board(build: Build, solid: Solid) -> Solid:
    """The board that a bought item is fixed to: of those added before it, the last that it touches."""
    if solid.is_cut:
        return solid
    pieces = [
        piece.box for piece in build.solids if piece.name == solid.name and piece.kind is SolidKind.BOUGHT
    ]
    earlier = build.solids[: build.solids.index(solid)]
    boards = (board for board in reversed(earlier) if board.is_cut)
    return next(board for board in boards if any(not apart(board.box, piece, 0.01) for piece in pieces))


def _in_use(build: Build) -> Illustration:
    """The finished build, with the art under its panel covers and a game on its screen."""
    flats: list[tuple[BoundingBox, Color]] = []
    for seat in (0, 1):
        cover = build[f"p{seat + 1} panel cover"]
        width, depth, thickness = cover.size
        flats.append((cover.region((2, width - 2), (2, depth - 2), (thickness - 1.5, thickness)), FELT))
    if build.facing:
        screen = [solid for solid in build.solids if solid.name == "monitor"][-1]
        height = min(screen.size[1], 0.6 * screen.size[0])
        cards = [(0.2 * n, 0.33 * side, _CARD) for n in range(-2, 3) for side in (-1, 1)]
        cards += [(0.12 * side, 0, _CARD) for side in (-1, 1)]
        cards += [
            (0.66 * side, 0.33 * side, cap.color) for side, cap in zip((-1, 1), SEAT_CAPS, strict=False)
        ]
        for x, y, color in cards:
            z = screen.box[2][1]
            flats.append(
                ((around(x * height, 0.17 * height), around(y * height, 0.24 * height), (z, z + 1.5)), color)
            )
    shown = (IllustratedSolid(Solid("", SolidKind.BOUGHT, box, Facing.UP), color) for box, color in flats)
    return Illustration((*_view(build).pieces, *shown))
