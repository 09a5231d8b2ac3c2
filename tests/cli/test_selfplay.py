import json
from itertools import pairwise

import pytest

from cabinet.cli.main import run


@pytest.fixture
def selfplay(tmp_path, capsys):
    config = tmp_path / "cabinet.toml"
    config.touch()

    def selfplay(words, status=0):
        places = ["--config", str(config), "--data-dir", str(tmp_path / "data")]
        assert run(["selfplay", *places, *(word.format(tmp=tmp_path) for word in words.split())]) == status
        out, err = capsys.readouterr()
        assert not (out if status else err)
        return err if status else out

    return selfplay


@pytest.fixture
def logged(selfplay, tmp_path):
    def logged(words):
        summary = json.loads(selfplay(f"--seed 1 --json --log {{tmp}}/log.jsonl {words}"))
        return summary, [json.loads(line) for line in (tmp_path / "log.jsonl").read_text().splitlines()]

    return logged


def count(piles):
    return 1 if isinstance(piles, str) else sum(map(count, piles))


def test_the_same_seed_gives_the_same_summary_and_it_adds_up(selfplay):
    first, again, other = (selfplay(f"--players hard,easy --rounds 3 --json --seed {n}") for n in (5, 5, 6))
    summary = json.loads(first)
    assert first == again != other
    assert (summary["rounds"], summary["wins"], summary["draws"]) == (3, [3, 0], 0)
    assert 15 < summary["mean_seconds"] < 90


def test_the_plain_report_has_a_row_for_each_seat(selfplay):
    rows = selfplay("--players Expert,first_fit,easy --rounds 1 --seed 2").splitlines()
    assert rows[0] == "Speed, 1 round, seed 2"
    assert [row.split()[:2] for row in rows[3:6]] == [["1", "expert"], ["2", "first-fit"], ["3", "easy"]]


def test_the_log_has_every_card_after_each_event(logged):
    summary, lines = logged("--players hard,hard --rounds 2")
    assert (lines[0]["event"], lines[0]["round"], lines[0]["t_ms"]) == ("deal", 1, 0)
    assert {name: list(map(len, piles)) for name, piles in lines[0]["table"].items()} == {
        "hands": [5, 5],
        "draw": [15, 15],
        "center": [1, 1],
        "side": [5, 5],
    }
    for before, line in pairwise(lines):
        assert count(line["table"].values()) == 52
        if line["event"] == "play":
            assert line["card"] in before["table"]["hands"][line["seat"]]
            assert line["table"]["center"][line["pile"]] == [
                *before["table"]["center"][line["pile"]],
                line["card"],
            ]
    ends = [line for line in lines if line["event"] == "end"]
    assert [(end["round"], end["reason"], end["table"]["hands"][end["winner"]]) for end in ends] == [
        (1, "out", []),
        (2, "out", []),
    ]
    assert summary["mean_seconds"] == pytest.approx(sum(end["t_ms"] for end in ends) / 2000, abs=0.01)
    assert {line["forced"] for line in lines if line["event"] == "flip"} == {False}


@pytest.mark.parametrize(
    ("setting", "piles", "kind"),
    [
        ("game=california", {"draw", "rows"}, "flip"),
        ("game=spit", {"stocks", "spit", "center"}, "slap"),
        ("auto_draw=false", {"hands", "draw", "side", "center"}, "draw"),
        ("call_speed=true", {"hands", "draw", "side", "center"}, "call"),
    ],
)
def test_each_game_names_its_own_piles_and_ends_once(logged, setting, piles, kind):
    _, lines = logged(f"--players hard,hard --rounds 1 --set rules.{setting}")
    assert all(set(line["table"]) == piles and count(line["table"].values()) == 52 for line in lines)
    kinds = [line["event"] for line in lines]
    assert (kind in kinds, kinds.index("end")) == (True, len(lines) - 1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--players easy,hrad", "Did you mean hard?"),
        ("--players human,easy", "Choose from easy"),
        ("--players easy", "2 to 4 names"),
        ("--players easy,easy,easy --set rules.game=spit", 'needs 2 names for rules.game = "spit"'),
        ("--players easy,easy --rounds 0", "--rounds"),
        ("--players easy,easy --set rules.game=spit --set rules.jokers=true", "rules.jokers = true"),
        ("--players easy,easy --log {tmp}/nowhere/log", "cannot write"),
        ("", "--players"),
    ],
)
def test_a_wrong_call_gets_one_line(selfplay, words, message):
    error = selfplay(words, status=2)
    assert message in error
    assert error.count("\n") == 1


def test_an_even_game_starts_level_and_carries_its_handicap_to_the_next_round(logged, selfplay):
    summary, lines = logged("--players easy,expert --rounds 2 --even")
    first, second = (list(map(len, line["table"]["draw"])) for line in lines if line["event"] == "deal")
    moved = summary["cards_moved"][1]
    assert (first, second) == ([15, 15], [15 - moved, 15 + moved])
    assert 7 <= moved <= 12
    assert f"by -{moved}, +{moved}." in selfplay("--players easy,expert --rounds 2 --even --seed 1")
