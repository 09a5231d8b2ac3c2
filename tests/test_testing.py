"""`VirtualCabinet`, through its public names only."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from cabinet.cli.main import run
from cabinet.scenes.setup.page import Setup
from cabinet.testing import VirtualCabinet
from firmware_sim import Fault

ROOT = Path(__file__).parents[1]


def tap(cabinet, *buttons):
    for button in buttons:
        cabinet.tap(button)
        cabinet.advance(ms=300)


def deal(cabinet):
    tap(cabinet, "p1.hand3", "p1.right")
    for _ in range(200):
        if cabinet.table is None:
            cabinet.advance(ms=100)


def test_the_manuals_example_passes():
    manual = (ROOT / "docs" / "simulator.md").read_text(encoding="utf-8")
    example = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], example)
    [test] = [function for name, function in example.items() if name.startswith("test_")]
    test()


def test_it_starts_in_attract_mode_at_time_zero_and_only_advance_moves_time():
    with VirtualCabinet() as cabinet:
        cabinet.tap("p1.hand1", at_ms=100)
        assert (cabinet.screen, cabinet.now_ms, cabinet.table, cabinet.labels) == ("attract", 0, None, {})
        cabinet.advance(ms=99.5)
        assert (cabinet.screen, cabinet.now_ms) == ("attract", 99.5)
        cabinet.advance(ms=20)
        assert cabinet.screen == "setup"


@pytest.mark.parametrize("game", ["speed", "california", "spit"])
def test_the_table_is_as_in_the_selfplay_log_and_each_move_changes_it(game, tmp_path):
    log = tmp_path / "log.jsonl"
    run(
        [
            "selfplay",
            "--players",
            "easy,easy",
            "--rounds",
            "1",
            "--set",
            f"rules.game={game}",
            "--log",
            str(log),
        ]
    )
    logged = json.loads(log.read_text().splitlines()[0])["table"]

    with VirtualCabinet({"rules.game": game}, seed=2) as cabinet:
        deal(cabinet)
        assert {zone: len(piles) for zone, piles in cabinet.table.items()} == {
            z: len(p) for z, p in logged.items()
        }
        assert len(set(re.findall(r'"(\w[SHDC])"', json.dumps(cabinet.table)))) == 52
        while not cabinet.moves("p1"):
            cabinet.advance(ms=20)
        before = cabinet.table
        for button in cabinet.moves("p1")[0]:
            cabinet.tap(button)
            cabinet.advance(ms=20)
        assert cabinet.table != before


def test_the_same_seed_gives_the_same_deal():
    def table(seed):
        with VirtualCabinet(seed=seed) as cabinet:
            deal(cabinet)
            return cabinet.table

    assert table(1) == table(1) != table(2)


def test_scores_are_on_the_disk_as_the_command_prints_them_and_survive_a_restart(tmp_path, capsys):
    with VirtualCabinet(data_dir=str(tmp_path)) as cabinet:
        tap(cabinet, "coin")
        scores = cabinet.scores()
        assert run(["scores", "--json", "--data-dir", str(tmp_path)]) == 0
        assert json.loads(capsys.readouterr().out) == scores
    with VirtualCabinet(data_dir=tmp_path) as cabinet:
        assert cabinet.scores()["audits"]["coins"] == 1


def test_a_fault_becomes_a_notice():
    with VirtualCabinet() as cabinet:
        cabinet.set_fault("p2.left", Fault.CHATTERING)
        cabinet.advance(ms=1000)
        assert cabinet.notices[0].startswith("Player 2's left pile button is chattering.")


def test_an_exception_in_a_scene_is_raised_by_advance(monkeypatch):
    monkeypatch.setattr(Setup, "advance", lambda *_: 1 / 0)
    with VirtualCabinet() as cabinet, pytest.raises(ZeroDivisionError):
        tap(cabinet, "p1.left")


def test_two_cabinets_take_screenshots_at_once(tmp_path):
    with VirtualCabinet(size=(640, 480)) as one, VirtualCabinet() as other:
        deal(one)
        one.screenshot(tmp_path / "one.png")
        other.screenshot(str(tmp_path / "other.png"))
    one, other = (Image.open(tmp_path / name) for name in ("one.png", "other.png"))
    assert (one.size, other.size) == ((640, 480), (800, 480))
    assert sum(one.convert("L").histogram()[240:]) > 30_000  # twelve white faces


def test_it_needs_no_display_and_writes_nothing_in_the_home_folder(tmp_path):
    script = """
from cabinet.testing import VirtualCabinet
with VirtualCabinet() as cabinet:
    for button in ("coin", "service", *["p1.hand2"] * 4, "p1.hand4"):
        cabinet.tap(button)
        cabinet.advance(ms=300)
    cabinet.screenshot("menu.png")
"""
    environment = os.environ | {"HOME": str(tmp_path), "SDL_VIDEODRIVER": "none", "PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert [path.name for path in tmp_path.iterdir()] == ["menu.png"]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: VirtualCabinet({"coins.freeplay": False}), "Did you mean coins.free_play?"),
        (lambda: VirtualCabinet(size=(0, 0)), "size must be"),
        (lambda: VirtualCabinet({"pins.coin": "none"}).tap("coin"), "There is no button 'coin'"),
        (lambda: VirtualCabinet().moves("p3"), "There is no player 'p3'"),
        (lambda: VirtualCabinet().advance(ms=-1), "0 or more"),
    ],
)
def test_a_mistake_is_a_value_error_that_names_it(mistake, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        mistake()
