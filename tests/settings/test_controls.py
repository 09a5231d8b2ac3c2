import pytest

from cabinet.errors import BadInput
from cabinet.panel import COIN, Button, Key
from cabinet.settings.build import build, parse_all
from cabinet.settings.controls import device_name
from cabinet.storage.settings.store import SettingsStore


def mapped(raw):
    return build(parse_all({"controls.mapped": raw})).controls.by_device()


@pytest.mark.parametrize(
    "typed",
    [
        "keyboard: p1.hand1=LeftCtrl coin=5",
        ["Keyboard : P1.Hand1 = leftctrl, coin = 5"],
        '["keyboard: hand1=Key224 coin=5"]',
    ],
)
def test_a_mapping_is_read_as_people_type_it(typed):
    assert mapped(typed) == {"keyboard": {"LeftCtrl": Button(0, Key.HAND1), "5": COIN}}


@pytest.mark.parametrize(
    ("raw", "advice"),
    [
        ("keyboard", "needs a device, a colon"),
        ("keyboard: p1.hand9=A", '"p1.hand9" is not a button'),
        ("keyboard: p1.hand1=Strg", '"Strg" is not a key'),
        ("keyboard: p1.hand1=F5", "F5 has a job of its own"),
        ("Pad: hand1=b0 hand2=b0", "given twice"),
        ("Pad: hand1=\x1b[2J", r'"\\x1b\[2J" is not a pad'),
        (["Pad: hand1=b0", "Pad: hand2=b1"], "has two lines"),
        ([3], "a list of lines of text"),
    ],
)
def test_a_bad_mapping_is_refused_with_its_cause(raw, advice):
    with pytest.raises(BadInput, match=advice):
        mapped(raw)


def test_whatever_a_device_calls_itself_comes_back_from_the_file(tmp_path):
    name = device_name('Pad: "2\\1" \u201cü\u201d #3 [x]\n\x00')
    (tmp_path / "cabinet.toml").write_text("version = 1\n")
    with SettingsStore(tmp_path / "cabinet.toml", tmp_path, None) as store:
        store.change({"controls.mapped": (f"{name}: hand1=b0", "keyboard: coin=5")})
    with SettingsStore(tmp_path / "cabinet.toml", tmp_path, None) as store:
        assert list(store.settings.controls.by_device()) == [name, "keyboard"]
