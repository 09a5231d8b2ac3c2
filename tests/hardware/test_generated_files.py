"""The committed files are what the generator makes today. They are compared by what a reader gets from them,
so that a newer library's way of writing the same thing does not count as a change."""

import re
from io import BytesIO, StringIO
from xml.etree import ElementTree

import ezdxf
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageChops

from cabinet.settings.pins import PinSettings
from hardware.command import GENERATED
from hardware.design.plans import plan_builds
from hardware.draw.illustrations import coin_box, illustrations
from hardware.output_files import INDEX
from hardware.spec import read_spec
from tests.hardware.readback import UNCOMMITTED, default_builds, default_makers

STALE = "is stale: run ./run hardware, and commit hardware/generated"
GUIDE = GENERATED.with_name("README.md")


def text(data):
    return data.decode().splitlines()


def labels(data):
    return " ".join(ElementTree.fromstring(data).itertext()).split()


def geometry(data):
    facts = []
    for entity in ezdxf.read(StringIO(data.decode(), newline=None)).modelspace():
        match entity.dxftype():
            case "CIRCLE":
                numbers = [*entity.dxf.center, entity.dxf.radius]
            case "LWPOLYLINE":
                numbers = [n for point in entity.get_points("xyb") for n in point]
            case _:
                numbers = [*entity.dxf.insert, *entity.dxf.text.encode()]
        facts.append((entity.dxf.layer, [round(n, 4) for n in numbers]))
    return facts


def pages(data):
    return [
        (page.get_textpage().get_text_bounded(), hash(bytes(page.render(scale=0.5).buffer)))
        for page in pdfium.PdfDocument(data)
    ]


@pytest.mark.parametrize(
    ("pattern", "read"),
    [
        (r"\.(csv|md)$|(?<!schematic)\.svg$", text),
        ("schematic", labels),
        (r"\.dxf$", geometry),
        (r"\.pdf$", pages),
    ],
)
def test_the_in_gits_are_current(pattern, read):
    names = [name for name in default_makers() if re.search(pattern, name)]
    assert names
    for name in names:
        made, in_git = default_makers()[name](), (GENERATED / name).read_bytes()
        made = made.encode() if isinstance(made, str) else made
        is_current = made == in_git or read(made) == read(in_git)
        assert is_current, f"{name} {STALE}"


def test_the_committed_pictures_are_of_todays_design():
    pictures = {"coin-box": coin_box(default_builds()[0].spec)}
    for build in default_builds():
        pictures |= {f"{build.name}/{name}": picture for name, picture in illustrations(build).items()}
    for name, illustration in pictures.items():
        with Image.open(BytesIO((GENERATED / f"{name}.png").read_bytes())) as picture:
            assert picture.info["scene"] == illustration.fingerprint(), f"{name}.png {STALE}"


def test_a_picture_that_is_drawn_again_looks_the_same():
    name = "table/exploded.png"
    made, in_git = (
        Image.open(file).convert("RGB") for file in (BytesIO(default_makers()[name]()), GENERATED / name)
    )
    levels = ImageChops.difference(made, in_git).convert("L").histogram()
    assert sum(levels[48:]) / sum(levels) < 0.003, f"{name} {STALE}"


def test_nothing_is_missing_and_nothing_is_left_over():
    there = {path.relative_to(GENERATED).as_posix() for path in GENERATED.rglob("[!.]*.*")}
    assert {name for name in there if not UNCOMMITTED.search(name)} == {*default_makers(), INDEX}


def test_the_guide_shows_every_step_and_its_links_lead_somewhere():
    links = set(re.findall(r"\]\(([^)#]+)", GUIDE.read_text("utf-8")))
    assert [link for link in links if not (GUIDE.parent / link).exists()] == []
    assert {f"generated/{name}" for name in default_makers() if "/parts/" not in name} <= links


def test_the_guide_runs_the_tables_leads_before_the_monitor_covers_their_openings():
    pictures = re.findall(r"table/step-(\d)-(\w+)", GUIDE.read_text("utf-8"))
    assert pictures == sorted(pictures)
    order = [name for _, name in pictures]
    assert order.index("leads") < order.index("monitor")


def test_the_guide_calls_each_part_by_its_letter():
    guide = " ".join(GUIDE.read_text("utf-8").split())
    sections = re.split(r"## 4a\.|## 4b\.|## 5\.", guide)[1:3]
    for build, section in zip(default_builds(), sections, strict=True):
        names = {part.letter: part.name for part in build.parts()}
        mentions = re.findall(r"(\w+) \(([A-Z](?:, [A-Z])*)\)", section)
        assert len(mentions) > 5
        for word, letters in mentions:
            assert all(names[letter].endswith(word.removesuffix("s")) for letter in letters.split(", ")), word


@pytest.mark.parametrize("pins", [PinSettings(), PinSettings(start=None, coin=None, service=None)])
def test_the_guides_letters_hold_for_a_makers_own_spec(tmp_path, pins):
    def letters(build):
        return {solid.name: part.letter[0] for part in build.parts() for solid in part.solids}

    spec = tmp_path / "spec.toml"
    spec.write_text('[sheet]\nthickness_mm = 17.5\n[buttons]\ntype = "snap-in"\n[panels]\nchild = "p1"')
    desk, table = plan_builds(read_spec(spec), pins).builds
    assert [letters(desk), letters(table)] == [letters(build) for build in default_builds()]
    assert {"K1", "K2"} <= {part.letter for part in desk.parts()}
