import pytest

from cabinet.scenes.attract.pages import Title
from cabinet.settings.key_names import scancode_of
from cabinet.view.devices.joysticks import PadAdded, PadMoved
from cabinet.view.devices.window_events import KeyMoved, MouseButton, MouseMoved
from firmware_sim import Fault
from tests.view.devices.hands import XBOX

SOON = {"screen.dim_minutes": 1, "screen.sleep_minutes": 1}
SMALL = (320, 240)


def leave_alone(cabinet, minutes=3):
    for _ in range(minutes * 3):
        cabinet.stall(ms=20_000)
    return cabinet


def test_it_dims_then_sleeps_with_every_lamp_off_and_a_press_lights_them_again(new_cabinet):
    cabinet = leave_alone(new_cabinet({"screen.dim_minutes": 1, "screen.sleep_minutes": 2}), 2)
    assert (cabinet.screen, cabinet.director.describe().dimmed, cabinet.marquee > 0) == (
        "attract",
        True,
        True,
    )
    leave_alone(cabinet, 2)
    assert (cabinet.screen, cabinet.marquee, max(cabinet.lamps.values())) == ("asleep", 0, 0)
    cabinet.tap_each("p1.hand1")
    assert cabinet.marquee > 0.5


@pytest.mark.parametrize("button", ["p1.hand1", "p2.right", "start", "coin"])
def test_the_waking_press_only_shows_the_title_and_a_coin_still_counts(new_cabinet, button):
    cabinet = leave_alone(new_cabinet(SOON | {"coins.free_play": False}))
    cabinet.tap_each(button, gap_ms=1200)
    assert (type(cabinet.scene), cabinet.director.describe().dimmed) == (Title, False)
    assert cabinet.audits("credits", "coins") == ((1, 1) if button == "coin" else (0, 0))
    cabinet.tap_each("p1.hand1")
    assert cabinet.screen == "setup"


def test_hammering_a_dark_cabinet_spends_no_credit(new_cabinet):
    cabinet = leave_alone(new_cabinet(SOON | {"coins.free_play": False}))
    cabinet.tap_each("coin", *["p1.right"] * 12)
    assert (cabinet.screen, cabinet.audits("credits")) == ("attract", (1,))


def test_the_service_button_opens_its_menu_at_once(new_cabinet):
    cabinet = leave_alone(new_cabinet(SOON))
    cabinet.tap_each("service")
    assert cabinet.screen == "service"


def test_the_console_s_wizard_and_its_change_of_the_setting_wake_it(new_cabinet):
    cabinet = leave_alone(new_cabinet(SOON))
    cabinet.director.open_wizard()
    cabinet.next_frame()
    assert cabinet.screen == "service"
    assert leave_alone(cabinet, 5).screen == "asleep"
    cabinet.settings_store.change({"screen.sleep_minutes": 0})
    cabinet.next_frame()
    assert cabinet.screen == "attract"


def test_a_stuck_button_does_not_keep_it_awake(new_cabinet):
    cabinet = new_cabinet(SOON)
    cabinet.set_fault("coin", Fault.STUCK)
    assert leave_alone(cabinet, 4).screen == "asleep"


@pytest.mark.parametrize("never", ["screen.dim_minutes", "screen.sleep_minutes"])
def test_a_cabinet_that_is_set_never_to_dim_or_never_to_sleep_stays_awake(new_cabinet, never):
    assert leave_alone(new_cabinet(SOON | {never: 0})).screen == "attract"


def test_a_window_never_sleeps(new_cabinet):
    assert leave_alone(new_cabinet(SOON, size=SMALL, pc=True)).screen == "attract"


def test_a_cabinet_that_cannot_read_its_buttons_goes_on_saying_so(new_cabinet):
    cabinet = new_cabinet(SOON)
    cabinet.reader.problem = "The pins are busy."
    assert leave_alone(cabinet).screen == "attract"


def key(name):
    return [KeyMoved(scancode_of(name), down) for down in (True, False)]


@pytest.mark.parametrize(
    "events",
    [
        *(key(name) for name in ("Q", "Z", "Enter", "Esc", "F3", "F5")),
        [MouseButton(100, 100, 1, down, finger=7) for down in (True, False)],
        [PadMoved(1, "b0", down) for down in (True, False)],
        [PadMoved(1, "b12", down) for down in (True, False)],
    ],
)
def test_any_key_touch_or_pad_button_wakes_it_and_does_nothing_else(new_cabinet, events):
    cabinet = new_cabinet(SOON, size=SMALL)
    cabinet.loop.handle(PadAdded(1, "Pad", 0, 0, dict(pair.split(":") for pair in XBOX.split(","))))
    cabinet.loop.run_frame()
    leave_alone(cabinet).loop.handle(MouseMoved(5, 5))
    cabinet.next_frame()
    assert cabinet.screen == "asleep"
    for event in events:
        cabinet.loop.handle(event)
        cabinet.loop.step()
        cabinet.advance(ms=100)
    assert (type(cabinet.scene), cabinet.loop.running) == (Title, True)


def test_asleep_the_screen_is_black_nothing_is_drawn_and_the_sound_card_is_let_go(new_cabinet):
    cabinet = new_cabinet(SOON, size=SMALL)

    def frame():
        drew = cabinet.loop.run_frame()
        cabinet.loop.run_idle_tasks()
        is_lit = any(cabinet.display.screenshot().get_at((160, 120))[:3])
        return drew, is_lit, cabinet.machine.sound_output() is not None

    assert frame() == (True, True, True)
    leave_alone(cabinet)
    assert frame() == frame() == (False, False, False)
    cabinet.tap_each("p1.hand1")
    assert frame() == (True, True, True)
    assert cabinet.notices == []
