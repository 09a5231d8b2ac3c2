from random import Random

import pytest

from cabinet.panel import WIRED_BUTTONS
from cabinet.settings.pins import PinSettings
from cabinet.storage.settings.file import load_settings
from cabinet.storage.settings.store import SettingsStore
from tests.scenes.service_menu.navigation import go, hold, press_every_panel_button


def miswire(cabinet):
    """Every wire on some other pin, and the first on one that the standard map does not use."""
    pins = [8, *Random(4).sample([pin for pin in range(2, 28) if pin != 8], 16)]
    cabinet.pins = dict(zip(map(str, WIRED_BUTTONS), pins, strict=True))


def wiring(settings):
    return {str(button): pin for pin, button in settings.pins.buttons().items()}


def test_a_miswired_cabinet_is_set_up_from_its_own_buttons_at_the_first_start_only(arcade, tmp_path):
    cabinet = arcade(store=SettingsStore(None, tmp_path, []))
    miswire(cabinet)
    assert cabinet.showing == "Offer"
    hold(cabinet, "p1.hand1", 2.1)
    press_every_panel_button(cabinet)
    cabinet.tap("start", "coin", "service", "p2.right")
    cabinet.store.flush()
    assert wiring(load_settings(None, None, None)) == cabinet.pins
    cabinet.tap("p1.right", "service")
    assert cabinet.scene.title == "Service"
    assert arcade(store=SettingsStore(None, tmp_path, [])).scene.attracting


@pytest.mark.parametrize("tapped", [True, False])
def test_the_offer_gives_way_to_a_tap_or_to_time_and_is_not_made_again(arcade, tmp_path, tapped):
    cabinet = arcade(store=SettingsStore(None, tmp_path, []), fps=10)
    cabinet.tap("p2.left") if tapped else cabinet.wait(20.1)
    assert cabinet.scene.attracting
    cabinet.tap("p1.hand1")
    assert cabinet.showing == "Setup"
    cabinet.store.flush()
    assert arcade(store=SettingsStore(None, tmp_path, [])).scene.attracting


def test_only_the_wizard_takes_the_pins_that_other_hardware_may_want(arcade):
    cabinet = arcade({"console.port": "/dev/serial0"}, first_start=True)
    standard = set(cabinet.pins.values())
    assert set(cabinet.reader.health()) == standard | {8}
    hold(cabinet, "p1.hand1", 2.1)
    assert set(cabinet.reader.health()) == set(range(2, 28)) - {14, 15}
    cabinet.director.open_wizard()
    cabinet.frame()
    hold(cabinet, "p1.hand1", 3.1)
    assert set(cabinet.reader.health()) == standard


def test_a_known_pin_and_two_shorted_wires_are_refused_by_name(cabinet):
    go(cabinet, "Wiring wizard")
    cabinet.tap("p1.hand1", "p1.hand1")
    assert cabinet.scene.complaint == "GPIO17 is already player 1's hand button 1."
    cabinet.hold("p1.hand2", "p1.hand3")
    cabinet.release("p1.hand2", "p1.hand3")
    assert cabinet.scene.complaint.startswith("GPIO22 and GPIO27 closed together.")
    assert str(cabinet.scene.wanted) == "p1.hand2"


def test_buttons_that_are_not_fitted_are_skipped_and_a_redo_starts_over(cabinet):
    go(cabinet, "Wiring wizard")
    press_every_panel_button(cabinet)
    cabinet.tap("start", "coin", "service", "p1.left")
    press_every_panel_button(cabinet)
    cabinet.tap("p1.hand1", "p2.left", "service", "p1.right")
    assert cabinet.store.settings.pins == PinSettings(start=None, coin=None)
    assert cabinet.records.audits().coins == 0


def test_calling_the_wizard_off_at_the_last_step_changes_nothing(cabinet):
    go(cabinet, "Wiring wizard")
    standard = cabinet.pins
    miswire(cabinet)
    press_every_panel_button(cabinet)
    cabinet.tap("start", "coin", "service")
    hold(cabinet, "p1.right", 3.1)
    assert wiring(cabinet.store.settings) == standard
    assert not cabinet.scene.good


def test_a_coin_at_the_first_start_is_counted_once_and_ends_the_offer(arcade):
    cabinet = arcade({"coins.free_play": False}, first_start=True)
    cabinet.tap("coin")
    assert (cabinet.records.credits, cabinet.scene.attracting) == (1, True)


@pytest.mark.parametrize("ending", ["held", "left alone", "opened again"])
def test_coins_are_counted_however_the_wizard_is_called_off(arcade, ending):
    cabinet = arcade(fps=20)
    go(cabinet, "Wiring wizard")
    cabinet.tap("coin", "p1.hand2", "coin")
    if ending == "opened again":
        cabinet.director.open_wizard()
    hold(cabinet, "p1.hand1", 3.2) if ending == "held" else cabinet.wait(61)
    assert cabinet.records.audits().coins == 2


def test_coins_in_the_wizard_go_by_the_new_wiring(arcade):
    cabinet = arcade(first_start=True)
    pins = cabinet.pins
    pins["coin"], pins["p1.hand1"] = pins["p1.hand1"], pins["coin"]
    hold(cabinet, "p1.hand1", 2.1)
    press_every_panel_button(cabinet)
    cabinet.tap("p1.hand1", "coin", "coin", "service", "p1.hand1", "p1.hand1", "p1.right")
    assert cabinet.store.settings.pins.coin == 17
    assert cabinet.records.audits().coins == 2
