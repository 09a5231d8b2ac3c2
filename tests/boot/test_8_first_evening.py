"""What an owner may plug in, and what they see when the game cannot start."""

import time

import pytest

from tests.boot import owner, screen
from tests.boot.console import Console
from tests.boot.panels import SERVICE_MENU, Panels
from tests.boot.sound import Recorder

pytestmark = pytest.mark.boot


def test_a_4k_screen_that_boots_at_30_hz_gets_1080p_at_60(stages, boot):
    machine = boot(stages.installed(), "video=Virtual-1:3840x2160M@30", screen_size=(3840, 2160))
    owner.wait_for_game(machine)
    machine.keep(machine.photograph(), "first page")
    in_the_game = screen.display_state(machine)
    owner.stop_game(machine)
    without_it = screen.display_state(machine)
    assert (without_it["size"], without_it["hertz"]) == ((3840, 2160), 30)
    assert (in_the_game["size"], in_the_game["hertz"]) == ((1920, 1080), 60)


def test_a_usb_sound_card_and_a_keyboard_are_plugged_in_and_then_the_game_is_damaged(stages, boot):
    """One boot serves for all three, since a boot is most of the time that each would take."""
    machine = boot(stages.with_console(), has_usb=True)
    owner.wait_for_game(machine)
    panels, console = Panels(machine), Console(machine).connect()
    panels.open_service_menu()
    _sound_follows_a_usb_card(machine, panels)
    _a_keyboard_gives_a_login_and_no_coin(machine, panels, console)
    _a_game_that_cannot_start_says_why(machine)


def _sound_follows_a_usb_card(machine, panels):
    built_in, usb = Recorder(machine.sound_file), Recorder(machine.usb_sound_file)
    _wait_for_sound(panels, built_in)
    machine.plug_in_usb_sound()
    _wait_for_sound(panels, usb)
    built_in.take()
    _wait_for_sound(panels, usb)
    assert built_in.take().audible_s == 0
    machine.pull_out_usb_sound()
    _wait_for_sound(panels, built_in)


def _wait_for_sound(panels, recorder):
    recorder.take()
    for _ in range(60):
        panels.tap("p1.hand2", "p1.hand1", gap_s=1)  # a menu ticks as its cursor moves
        if recorder.take().audible_s:
            return
    pytest.fail("No sound came.")


def _a_keyboard_gives_a_login_and_no_coin(machine, panels, console):
    panels.tap("service")
    assert screen.stops_showing(machine, SERVICE_MENU)
    machine.type_keys("f1")
    time.sleep(1)
    machine.type_keys("f2")
    screen.expect(machine, SERVICE_MENU)
    assert console.ask("export json")["audits"]["coins_ever"] == 0

    panels.tap("p1.hand1", "p1.hand1", "p1.right")  # the last row but one
    screen.expect(machine, "the game stops")
    panels.hold("p1.right", 3)
    screen.expect(machine, "raspberrypi login")
    for key in "owner":
        machine.type_keys(key)
    screen.expect(machine, "login owner")


def _a_game_that_cannot_start_says_why(machine):
    owner.in_clone(machine, "rm -r .venv/lib/*/site-packages/pygame")
    machine.run("sudo systemctl --no-block start speed-cabinet")
    screen.expect(machine, "files are missing or damaged", within_s=300)
    for _ in range(60):  # Enter works from the second failure on
        machine.type_keys("ret")
        if screen.shows(machine, "raspberrypi login", within_s=3):
            break
    screen.expect(machine, "raspberrypi login", within_s=0)
