import pytest

from cabinet.storage.records.store import RecordsStore
from tests.storage.records.samples import HARD, add_club
from tests.system.console.fake_context import make_context
from tests.system.console.test_session import answer, reply


@pytest.fixture
def context():
    context = make_context()
    add_club(context.records)
    return context


def test_players_are_listed_by_rating_with_the_unrated_last(context):
    rows = reply(context, "players")["result"]
    assert [row["place"] for row in rows] == [1, 2, 3, 4, 5, 6, None]
    assert [row["rating"] for row in rows[:6]] == sorted((row["rating"] for row in rows[:6]), reverse=True)
    assert answer(context, "players")[-1].split() == ["7", "-", "-", "-", "0", "0", "Grandma"]


def test_rivalries_are_everyones_or_one_players(context):
    assert answer(context, "rivalries")[1].split() == ["Ann", "Bob", "7", "5"]
    assert [line.split()[1:] for line in answer(context, "rivalries 1")[1:]] == [
        ["Bob", "7", "5"],
        ["hard", "CPU", "1", "0"],
    ]
    assert answer(context, "rivalries 7") == ["None yet."]


def test_a_new_name_may_have_spaces(context):
    assert answer(context, "rename 2 Big  Bob") == ["Bob is now Big Bob."]
    assert reply(context, "scores")["result"][-1]["by"] == "Big Bob"


@pytest.mark.parametrize(
    ("line", "confirmed", "done"),
    [
        ("delete 2", "delete 2 yes", "Bob was deleted."),
        ("merge 6 1", "merge 6 1 yes", "Jo Ann is now part of Ann."),
        ("scores strike 4", "scores strike 4 3", "Struck 3 levels by Bob (Ladder)."),
    ],
)
def test_what_cannot_be_undone_is_first_described(context, line, confirmed, done):
    before = context.records.totals
    assert reply(context, line)["error"].endswith(f"type: {confirmed}")
    assert context.records.totals is before
    assert answer(context, confirmed) == [done]
    assert context.records.totals != before


def test_a_strike_that_is_sent_twice_spares_the_next_score(context):
    assert [reply(context, "scores strike 1 28000000")["ok"] for _ in range(2)] == [True, False]
    assert len(context.records.boards()[HARD]) == 2


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("rename", "such as"),
        ("rename 1", "such as"),
        ("rename ann Anna", "Ann's id is 1"),
        ("rename 1 BOB", "Bob is taken"),
        ("rename 1 Christopher", "at most 10"),
        ("rename 1 Ren\xc3\xa9e", "only ASCII"),
        ("merge 1 yes", "such as"),
        ("merge 1 1", "two different"),
        ("merge 1 99 yes", "Type players"),
        ("delete yes", "such as"),
        ("delete -1 yes", "Type players"),
        ("delete 1 2 yes", "such as"),
        ("scores strike 0 3", "Type scores"),
        ("scores strike", "Type scores"),
    ],
)
def test_a_wrong_command_says_what_to_do_and_changes_nothing(context, line, error):
    before = context.records.totals
    assert error in reply(context, line)["error"]
    assert context.records.totals is before


def test_a_change_that_was_not_saved_says_so(tmp_path):
    with RecordsStore(tmp_path), RecordsStore(tmp_path) as second:
        second.add_player("Ann", "star")
        assert "not saved" in reply(make_context(records=second), "rename 1 Anna")["error"]
