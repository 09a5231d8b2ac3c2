import json

import pytest

from cabinet.cli.main import run
from cabinet.settings.catalog import DEFINITIONS


@pytest.fixture
def file(tmp_path):
    return tmp_path / "new folder" / "cabinet.toml"


@pytest.fixture
def config(file, tmp_path, capsys):
    def call(*words):
        status = run(["config", *words, "--config", str(file), "--data-dir", str(tmp_path / "data")])
        return status, *capsys.readouterr()

    return call


def test_what_is_set_is_shown_by_section(config):
    assert config("set", "sound.volume=30", "pins.start=GPIO8") == (
        0,
        "sound.volume = 30\npins.start = 8\n",
        "",
    )
    shown = json.loads(config("show", "--json", "--set", "pins.coin=none")[1])
    assert (shown["sound"]["volume"], shown["pins"]["start"], shown["pins"]["coin"]) == (30, 8, None)
    assert {f"{section}.{name}" for section in shown for name in shown[section]} == set(DEFINITIONS)


def test_show_prints_a_file_that_means_the_same(config, file):
    config("set", "pins.coin=none", 'console.port=C:\\odd "name" #1')
    before = config("show", "--json")
    file.write_text(config("show")[1], encoding="utf-8")
    assert config("show", "--json") == before


def test_two_pins_swap_in_one_call_and_a_bad_call_saves_nothing(config, file):
    assert config("set", "pins.start=4", "pins.coin=11")[0] == 0
    before = file.read_bytes()
    status, out, error = config("set", "sound.volume=10", "pins.start=11")
    assert (status, out, file.read_bytes()) == (2, "", before)
    assert "GPIO11" in error


def test_check_exits_2_with_the_line_of_a_fault(config, file):
    config("set", "sound.volume=30")
    assert config("check")[:2] == (0, f"{file} is good.\n")
    file.write_text("[sound]\nvolume = 300\n")
    assert config("check") == (
        2,
        "",
        f"{file}, line 2: sound.volume must be a whole number from 0 to 100, not 300.\n",
    )


def test_path_answers_before_there_is_a_file(config, file):
    assert config("path") == (0, f"{file}\n", "")
    assert not file.parent.exists()


def test_the_options_may_also_follow_the_word_config(file, capsys):
    assert run(["config", "--config", str(file), "path"]) == 0
    assert capsys.readouterr().out == f"{file}\n"
