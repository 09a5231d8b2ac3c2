import pytest

from cabinet.storage.records.leaderboards import LADDER
from tests.scenes.service_menu.navigation import go, hold
from tests.storage.records.samples import HARD, NAMES, add_club

MENU = "Players and scores"


@pytest.fixture
def club(cabinet):
    add_club(cabinet.records)
    return cabinet


def chosen(cabinet):
    return cabinet.scene.items[cabinet.scene.cursor].label


def pick(cabinet, label):
    for _ in cabinet.scene.items:
        if chosen(cabinet) != label:
            cabinet.tap_each("p1.hand2", gap_ms=100)
    assert chosen(cabinet) == label
    cabinet.tap_each("p1.right")


def names(cabinet):
    return [player.name for player in cabinet.records.roster.players.values()]


def test_a_player_is_renamed_but_not_to_a_name_that_is_taken(club):
    club.records.add_player("Boa", "sun")
    go(club, MENU, "Rename a player")
    pick(club, "Bob")
    club.tap_each("p1.left", "p1.hand1", "p1.hand1", "p1.right")
    assert "Boa is taken" in club.scene.error
    club.tap_each("p1.left", "p1.right")
    assert club.scene.text == "Bob is now Bo."
    assert club.scores()["records"][-1]["player"] == "Bo"


def test_the_service_button_leaves_a_renaming_undone(club):
    go(club, MENU, "Rename a player")
    club.tap_each("p1.right", "p1.left", "service")
    assert (club.screen, names(club)) == ("attract", list(NAMES))


def test_a_deletion_takes_a_hold_and_the_list_then_stays_where_it_was(club):
    go(club, MENU, "Delete a player")
    pick(club, "Zoë")
    club.tap_each("p1.right", "p1.right", "p1.left")
    assert "Zoë" in names(club)
    club.tap_each("p1.right")
    hold(club, "p1.right", 2.1)
    club.tap_each("p1.right")
    assert ("Zoë" in names(club), chosen(club)) == (False, "WWWWWWWWWW")


def test_a_merge_keeps_the_name_that_is_picked_second(club):
    go(club, MENU, "Merge two players")
    pick(club, "Ann")
    assert "Ann" not in [item.label for item in club.scene.items]
    pick(club, "Jo Ann")
    hold(club, "p1.right", 2.1)
    assert "Ann" not in names(club)
    assert club.records.totals.holder(club.records.boards()[HARD][0]) == "Jo Ann"


def test_a_player_whom_the_console_deletes_meanwhile_gives_a_message(club):
    go(club, MENU, "Delete a player")
    pick(club, "Ann")
    club.records.delete_player(1)
    hold(club, "p1.right", 2.1)
    assert (club.scene.good, club.scene.text) == (
        False,
        "That player has been deleted, or merged into another.",
    )


def test_one_score_is_struck_and_the_rest_stay(club):
    go(club, MENU, "Strike a score")
    pick(club, "WWWWWWWWWW")
    hold(club, "p1.right", 2.1)
    boards = club.records.boards()
    assert ([score.value for score in boards[HARD]], len(boards[LADDER])) == ([28_000_000, 33_000_000], 1)


@pytest.mark.parametrize("row", ["Rename a player", "Merge two players", "Delete a player", "Strike a score"])
def test_an_empty_list_says_so(cabinet, row):
    go(cabinet, MENU, row)
    assert cabinet.scene.text in ("There are no players.", "The boards are empty.")


def test_a_list_of_200_turns_by_the_page_and_runs_on_while_a_button_is_held(cabinet):
    for number in range(200):
        cabinet.records.add_player(f"P{number:03}", "star")
    go(cabinet, MENU, "Rename a player")
    cabinet.tap_each("p1.hand3", "p1.hand1")
    assert (chosen(cabinet), cabinet.scene.shown) == ("P189", range(180, 190))
    hold(cabinet, "p1.hand4", 1.02)
    cabinet.advance(ms=1000)
    assert chosen(cabinet) == "P050"
