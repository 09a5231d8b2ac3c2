import codecs
import re
from dataclasses import fields

import pytest

from cabinet.errors import BadInput
from hardware.spec import (
    DEFAULT_FILE,
    ButtonSpec,
    CocktailTableSpec,
    CoinSpec,
    CoverSpec,
    MonitorSpec,
    PanelSpec,
    SheetSpec,
    Spec,
    WiringSpec,
    parse_spec,
    read_spec,
)
from tests.hardware.readback import OPTIONS_SPEC, SAMPLE_SPEC

SAMPLE = Spec(
    MonitorSpec(410, 335, 42, (75, 75), -30),
    SheetSpec(12, 1525, 1525, 0.2),
    ButtonSpec("snap-in", 38, 24, 30, 34),
    CoverSpec(8, 2),
    CocktailTableSpec(640),
)


def test_a_version_1_spec_reads_as_it_always_did():
    assert read_spec(SAMPLE_SPEC) == SAMPLE


def test_a_version_2_spec_reads_as_it_always_did():
    assert read_spec(OPTIONS_SPEC) == Spec(
        MonitorSpec(730.25, 430, 63.5, (200, 100), 0, 6),
        SheetSpec(19.05, 2438.4, 1219.2, 6.35),
        ButtonSpec(thread_mm=32, lit=True),
        CoverSpec(8, 3, 2),
        panels=PanelSpec((1,), (0,), 24, 34),
        wiring=WiringSpec(board=True),
        coin=CoinSpec(True, (45, 105), (56, 116), 140),
    )


@pytest.mark.parametrize(
    ("typed", "length_mm"),
    [
        *((typed, 19.05) for typed in ('"3/4 in"', "'3/4\"'", '"0.75 in"', '".75in."', '"¾″"', '"3/4-inch"')),
        *((typed, 19.05) for typed in ('3/4"', '"3/4""', "“3/4””", "3/4 in  # birch")),  # not valid TOML
        *((typed, 28.575) for typed in ('"1 1/8 in"', '"1-1/8 Inches"', '"1⅛ in"')),
        *((typed, 18) for typed in ('"1.8 cm"', '"1,8 CM"', "18mm", '"0.018 m"')),
        *((typed, 279.4) for typed in ('"11 in"', '"0 ft 11 in"', "0'11\"")),
        ('"-3/4 in"', -19.05),
        ("17,5", 17.5),
    ],
)
def test_a_length_is_read_as_people_type_it(typed, length_mm):
    assert parse_spec(f"[monitor]\nvesa_offset_mm = {typed}").monitor.vesa_offset_mm == length_mm


def test_every_length_in_the_spec_takes_a_unit():
    lines = re.findall(r"(?m)^\[(\w+)\]|^(?:# )?(\w+_mm) = \"?([\d.]+)", DEFAULT_FILE.read_text("utf-8"))
    seen, section = set(), ""
    for heading, key, number in lines:
        section = heading or section
        if key:
            seen.add((section, key))
            in_cm = parse_spec(f"{section}.{key} = '{float(number) / 10:g} cm'")
            assert in_cm == parse_spec(f"{section}.{key} = {number}")
    assert seen == {
        (s.name, key.name) for s in fields(Spec) for key in fields(s.type) if key.name.endswith("_mm")
    }


@pytest.mark.parametrize(
    ("typed", "pattern", "screw"),
    [
        ("75", (75, 75), 4),
        ("'200x100'", (200, 100), 4),
        ("[200, 100]", (200, 100), 4),
        ("200", (200, 200), 6),
        ("'20 × 20 cm'", (200, 200), 6),
        ("400 X 200mm", (400, 200), 8),
    ],
)
def test_any_vesa_pattern_is_read_and_has_its_usual_screw(typed, pattern, screw):
    monitor = parse_spec(f"monitor.vesa_mm = {typed}").monitor
    assert (monitor.vesa_mm, monitor.screw_mm) == (pattern, screw)


def test_a_line_left_out_keeps_the_value_that_the_shipped_spec_shows():
    assert parse_spec("sheet.kerf_mm = 0") == read_spec(DEFAULT_FILE)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace('"snap-in"', "“Snap In”").encode("cp1252"),
        lambda text: text.replace('"snap-in"', "„snap-in“\u200b").encode(),
        lambda text: (
            text.replace("[sheet]", "[Sheet]").replace("kerf_mm = 0.2", 'Kerf-MM = "0,2 mm"').encode()
        ),
    ],
)
def test_a_spec_reads_the_same_however_it_was_saved_or_typed(tmp_path, save):
    (tmp_path / "spec.toml").write_bytes(save(SAMPLE_SPEC.read_text()))
    assert read_spec(tmp_path / "spec.toml") == SAMPLE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[sheet]\nthicknes_mm = 12", "Did you mean sheet.thickness_mm?"),
        ("", "gives no measurement"),
        ("# Only a comment\nversion = 1", "gives no measurement"),
        ("kerf_mm = 1", "Did you mean sheet.kerf_mm?"),
        ("[sheet]\nthickness_mm 17.5", "line 2, `thickness_mm 17.5`"),
        ("sheet.kerf_mm = '1/8'", 'Give another unit as "3/4 in"'),
        ("sheet.kerf_mm = '1/0 in'", "sheet.kerf_mm is '1/0 in'"),
        ("sheet.thickness_mm = '18 kg'", "sheet.thickness_mm is '18 kg'"),
        ("sheet.thickness_mm = '18 in'", "millimeters from 3 to 30"),
        ("sheet.length_mm = '8 ft 5 cm'", "sheet.length_mm is '8 ft 5 cm'"),
        ("monitor.vesa_screw = 'M7'", "must be 'M4' or 'M5'"),
        ("panels.child = 'p3'", "must be 'none' or 'p1' or 'p2' or 'both'"),
        ("buttons.lit = 'maybe'", "must be true or false"),
        ("[sheet]\nkerf_mm = 1\nkerf_mm = 2", "given twice"),
        ("[sheet]\nkerf_mm = 1\nKERF_MM = 2", "given twice"),
        ("sheet.thickness_mm = 0.75", "millimeters from 3 to 30"),
        ("sheet.thickness_mm = nan", "millimeters from 3 to 30"),
        ("sheet.kerf_mm = true", "sheet.kerf_mm is True"),
        ("sheet.length_mm = '2,440'", "sheet.length_mm is '2,440'"),
        ("monitor.width_mm = [540]", "monitor.width_mm is [540]"),
        ("monitor.vesa_mm = '200 x'", 'Give two as "200 x 100"'),
        ("buttons.type = 'clicky'", "must be 'nut' or 'snap-in'"),
        ("version = 3\nnew_key = 1", "reads specs up to version 2, not 3"),
        ("new_key = 1\nversion = 3", "reads specs up to version 2, not 3"),
    ],
)
def test_a_slip_is_named_with_its_fix(text, message):
    with pytest.raises(BadInput) as refusal:
        parse_spec(text)
    assert message in str(refusal.value)
