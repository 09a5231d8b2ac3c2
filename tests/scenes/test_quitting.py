"""What the question before quitting says, and that it is true."""

from pathlib import Path

import pytest

from cabinet.scenes.party.saving import saved_party
from cabinet.scenes.table.replay_viewer import ReplayViewer
from cabinet.storage.replays import replay_file
from tests.scenes.party.steps import start_party
from tests.view.pictures import Camera


def ask(cabinet):
    """Press Esc, and give the words on the screen."""
    assert not cabinet.director.ask_to_quit()
    cabinet.advance(ms=600)
    return Camera(cabinet).shoot().words


def quit_now(cabinet):
    assert cabinet.director.ask_to_quit()
    cabinet.machine.quitting = True
    cabinet.director.close()


def test_a_known_player_is_warned_of_the_loss_that_follows(cabinet):
    ann = cabinet.records.add_player("Ann", "star")
    cabinet.tap_each("p1.hand1")
    for label in ("Name", "Ann", "Play"):
        cabinet.choose("p1", label)
    cabinet.wait_for_go()
    cabinet.wait_for(lambda: cabinet.plays("p1"))
    cabinet.play_or_pick("p1")
    assert "It counts as a loss for Ann, whose rating may fall" in ask(cabinet)
    quit_now(cabinet)
    assert cabinet.records.roster.get(ann.id).rating.points < ann.rating.points


def test_two_people_are_told_that_nobody_wins(cabinet):
    cabinet.start_match("p1", "p2")
    assert "The match ends with no winner" in ask(cabinet)
    quit_now(cabinet)
    assert not any(cabinet.records.audits().wins_by_seat)


@pytest.mark.parametrize(("paused", "warning"), [(False, "The party is kept"), (True, "a loss for Guest")])
def test_a_party_s_match_is_offered_again_unless_a_player_had_paused_it(cabinet, paused, warning):
    start_party(cabinet, "Knock-out", guests=4)
    up = cabinet.scene.up
    cabinet.choose("p1", "Play")
    cabinet.wait_for_go()
    if paused:
        cabinet.pause_from("p1")
    assert warning in ask(cabinet)
    quit_now(cabinet)
    assert (saved_party(cabinet.records).order.up == up) is not paused


def test_the_service_menu_asks_first_and_the_press_that_goes_back_does_nothing_else(cabinet):
    cabinet.tap_each("service")
    menu = cabinet.scene
    assert "Quit Speed Cabinet?" in ask(cabinet)
    cabinet.tap_each("p1.right")
    assert (cabinet.scene, cabinet.director.describe().asking_to_quit) == (menu, False)


def test_a_replay_has_nothing_to_lose_and_quits_without_a_question(new_cabinet):
    def watch(machine):
        yield ReplayViewer(
            machine, replay_file.read(Path(__file__).parents[1] / "fixtures/replays/speed-v1.replay")
        )

    assert new_cabinet(opening=watch).director.ask_to_quit()
