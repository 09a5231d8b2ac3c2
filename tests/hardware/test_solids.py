"""The STEP files, read into a solid modeler, whose booleans owe nothing to the generator's own checks."""

import subprocess
import sys
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat
from pytest import approx

from cabinet.settings.pins import PinSettings
from hardware.command import GENERATED
from tests.hardware.readback import BUILDS, committed, make_kit

pytestmark = pytest.mark.solids


def solids_by_name(path):
    import build123d

    return {child.label.replace("_", " "): child for child in build123d.import_step(path).children}


def extent(shape):
    box = shape.bounding_box()
    return (*box.min, *box.max)


def overlaps(shapes):
    solids = [(name, solid, extent(solid)) for name, shape in shapes.items() for solid in shape.solids()]
    found = set()
    for (first, a, p), (second, b, q) in combinations(solids, 2):
        if first != second and all(min(p[i + 3], q[i + 3]) - max(p[i], q[i]) > 0.01 for i in range(3)):
            common = a & b
            if common and sum(solid.volume for solid in common.solids()) > 0.5:
                found.add((first, second))
    return found


@pytest.fixture(scope="module", params=["committed", "another maker's"])
def whole_kit(request, tmp_path_factory):
    if request.param == "committed":
        return committed()
    return make_kit(tmp_path_factory.mktemp("kit"), PinSettings(), leave_out=(".png", ".pdf", ".svg"))


@pytest.fixture(scope="module", params=BUILDS)
def assembly(request, whole_kit):
    return request.param, solids_by_name(whole_kit.folder / request.param / "assembly.step")


def test_no_two_things_overlap(assembly):
    _, shapes = assembly
    assert sum(name.endswith("button") for name in shapes) == 17
    assert all(shape.is_valid for shape in shapes.values())
    assert overlaps(shapes) == set()


def test_a_monitor_out_of_place_would_be_found():
    shapes = solids_by_name(GENERATED / "table" / "assembly.step")
    moved = {"top": shapes["top"], "monitor": shapes["monitor"].translate((5, 0, 0))}
    assert overlaps(moved) == {("top", "monitor")}


def test_each_cut_part_is_in_the_assembly_with_the_wood_that_its_dxf_leaves(whole_kit, assembly):
    build, shapes = assembly
    for name, piece in whole_kit.pieces(build).items():
        if not name.startswith("test-fit"):
            holes = [
                dxf_hole.center.buffer(dxf_hole.diameter / 2)
                for dxf_hole in piece.dxf_holes
                if dxf_hole.layer != "PILOT"
            ]
            area = piece.outline.area - sum(gap.area for gap in (*holes, *piece.openings))
            volume = area * float(piece.row["thickness_mm"])
            assert (
                sum(shape.volume == approx(volume, rel=1e-3) for shape in shapes.values()) >= piece.count
            ), name


def test_knees_have_their_room_and_the_far_player_has_the_hand_buttons_on_their_left(whole_kit):
    import build123d

    shapes = solids_by_name(whole_kit.folder / "table" / "assembly.step")
    _, near, _, _, far, height = extent(shapes["top"])
    assert height == approx(whole_kit.spec.table.height_mm)
    for name, y in (("near knees", near + 147), ("far knees", far - 147)):
        shapes[name] = build123d.Box(500, 294, height - 120).translate((0, y, (height - 120) / 2))
    assert {pair for pair in overlaps(shapes) if "knees" in pair[1]} == set()
    x = {name: extent(shape)[0] for name, shape in shapes.items()}
    assert x["p1.hand1 button"] < x["p1.hand5 button"] < x["p1.left button"] < x["p1.right button"]
    assert x["p2.hand1 button"] > x["p2.hand5 button"] > x["p2.left button"] > x["p2.right button"]


def test_the_committed_assemblies_and_pictures_are_current(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hardware", "--out", tmp_path], check=True, cwd=GENERATED.parents[1]
    )
    for build in BUILDS:
        made, committed_file = (
            solids_by_name(folder / build / "assembly.step") for folder in (tmp_path, GENERATED)
        )
        assert made.keys() == committed_file.keys()
        for name, shape in made.items():
            assert extent(shape) == approx(extent(committed_file[name]), abs=0.01), name
            assert shape.volume == approx(committed_file[name].volume, rel=1e-5), name
    for path in tmp_path.rglob("*.png"):
        with Image.open(path) as made, Image.open(GENERATED / path.relative_to(tmp_path)) as committed_file:
            difference = ImageChops.difference(made.convert("L"), committed_file.convert("L"))
        assert ImageStat.Stat(difference).mean[0] < 2, path.name
