import pytest

from cabinet.scenes.service_menu import map_controls
from cabinet.view.devices.joysticks import PadGone
from tests.view.devices.hands import XBOX, move, panel, plug_in, tap

SEVEN = "b6 b5 b4 b3 b2 b1 b0"
OTHER_SEVEN = "b10 b11 b12 b13 b14 h1.8 +a3"


@pytest.fixture
def cabinet(new_cabinet):
    cabinet = new_cabinet({"play.gamepads": "p1"})
    plug_in(cabinet, 0, "Encoder")
    cabinet.director.open_flow(map_controls)
    cabinet.wait_for("mapping")
    return cabinet


def leave(cabinet):
    cabinet.tap_each("p1.right")
    cabinet.wait_for("attract", seconds=1)
    return cabinet.settings_store.settings.controls


def test_one_encoder_serves_two_seats(cabinet):
    tap(cabinet, f"{SEVEN} {OTHER_SEVEN} b8 b9 b0 b0", 0)  # start, coin, no service, save
    (line,) = leave(cabinet).mapped
    assert line.startswith("Encoder: p1.hand1=b6 ")
    assert tap(cabinet, f"{SEVEN} {OTHER_SEVEN} b8 b9", 0) == f"{panel('p1')} {panel('p2')} start coin"


def test_a_pad_mapped_for_one_player_takes_any_seat_and_lends_its_mapping_to_its_twin(cabinet):
    tap(cabinet, f"{SEVEN} b0 b0 b0 b0 b0", 0)  # no player 2, start, coin or service; save
    leave(cabinet)
    plug_in(cabinet, 1, "Encoder")
    assert tap(cabinet, SEVEN, 1) == panel("p1")
    assert tap(cabinet, SEVEN, 0) == panel("p2")


def test_two_encoders_of_one_model_keep_a_mapping_each(cabinet):
    plug_in(cabinet, 1, "Encoder")
    tap(cabinet, SEVEN, 1)
    tap(cabinet, f"{OTHER_SEVEN} b10 b10 b10 +a3", 0)
    leave(cabinet)
    assert (tap(cabinet, SEVEN, 1), tap(cabinet, OTHER_SEVEN, 0)) == (panel("p1"), panel("p2"))


def test_a_mapping_goes_by_the_device_and_not_by_its_socket(cabinet):
    tap(cabinet, f"{SEVEN} b0 b0 b0 b0 b0", 0)
    leave(cabinet)
    cabinet.controls.handle(PadGone(0))
    plug_in(cabinet, 1, "Other", XBOX)
    plug_in(cabinet, 2, "Encoder")
    assert (tap(cabinet, "b6", 2), tap(cabinet, "b6", 1)) == ("p1.hand1", "p2.left")


def test_keys_can_be_mapped_and_the_other_player_keeps_the_standard_ones(cabinet):
    tap(cabinet, "1 2 3 4 5 LeftShift Enter 1 1 1 1 Enter")
    assert leave(cabinet).keyboard == "mapped"
    assert tap(cabinet, "1 2 3 4 5 LeftShift Enter") == panel("p1")
    assert tap(cabinet, "Q U") == "- p2.hand1"


@pytest.mark.parametrize(("key", "error"), [("A", "A is in use already"), ("F11", "F11 has a job")])
def test_a_key_that_will_not_do_is_refused_and_the_question_stands(cabinet, key, error):
    tap(cabinet, f"A {key}")
    assert cabinet.scene.error.startswith(error)
    assert str(cabinet.scene.wanted) == "p1.hand2"


def test_mames_keys_are_one_press_away(cabinet):
    tap(cabinet, "F6")
    leave(cabinet)
    assert tap(cabinet, "LeftCtrl J") == "p1.hand1 p2.right"


@pytest.mark.parametrize("way_out", ["escape", "hold", "wait"])
def test_leaving_early_changes_nothing(cabinet, way_out):
    before = cabinet.settings_store.settings
    tap(cabinet, SEVEN, 0)
    if way_out == "escape":
        tap(cabinet, "Esc")
    elif way_out == "hold":
        move(cabinet, "b9", True, 0)
    cabinet.wait_for("attract", seconds={"escape": 1, "hold": 4, "wait": 61}[way_out])
    assert cabinet.settings_store.settings == before


def test_a_cabinet_asks_for_its_code_first_since_a_key_could_be_made_a_coin(new_cabinet):
    cabinet = new_cabinet({"service.code": "123"})
    cabinet.director.open_flow(map_controls)
    cabinet.advance(ms=100)
    assert cabinet.screen == "service_code"
