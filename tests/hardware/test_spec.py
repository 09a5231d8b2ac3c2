import codecs

import pytest

from cabinet.errors import BadInput
from hardware.spec import (
    DEFAULT_FILE,
    ButtonSpec,
    CocktailTableSpec,
    CoverSpec,
    MonitorSpec,
    SheetSpec,
    Spec,
    parse_spec,
    read_spec,
)
from tests.hardware.readback import SAMPLE_SPEC

SAMPLE = Spec(
    MonitorSpec(410, 335, 42, 75, -30),
    SheetSpec(12, 1525, 1525, 0.2),
    ButtonSpec("snap-in", 38, 24, 30, 34),
    CoverSpec(8, 2),
    CocktailTableSpec(640),
)


def test_a_version_1_spec_reads_as_it_always_did():
    assert read_spec(SAMPLE_SPEC) == SAMPLE


def test_a_line_left_out_keeps_the_value_that_the_shipped_spec_shows():
    assert parse_spec("sheet.kerf_mm = 0") == read_spec(DEFAULT_FILE)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace('"snap-in"', "“Snap In”").encode("cp1252"),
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
        ("[sheet]\nthickness_mm = 17,5", "line 2, `thickness_mm = 17,5`"),
        ("[sheet]\nkerf_mm = 1\nkerf_mm = 2", "given twice"),
        ("[sheet]\nkerf_mm = 1\nKERF_MM = 2", "given twice"),
        ("sheet.thickness_mm = 0.75", "millimeters from 3 to 30"),
        ("sheet.thickness_mm = nan", "millimeters from 3 to 30"),
        ("sheet.kerf_mm = true", "sheet.kerf_mm is True"),
        ("sheet.length_mm = '2,440'", "sheet.length_mm is '2,440'"),
        ("monitor.width_mm = [540]", "monitor.width_mm is [540]"),
        ("monitor.vesa_mm = 200", "must be 100 or 75"),
        ("buttons.type = 'clicky'", "must be 'nut' or 'snap-in'"),
        ("version = 2\nnew_key = 1", "reads version 1 of the spec, not 2"),
        ("new_key = 1\nversion = 2", "reads version 1 of the spec, not 2"),
    ],
)
def test_a_slip_is_named_with_its_fix(text, message):
    with pytest.raises(BadInput) as refusal:
        parse_spec(text)
    assert message in str(refusal.value)
