"""Pads through the real SDL."""

import pygame
import pytest

from cabinet.panel import Button, Key
from tests.view.devices import controller_list
from tests.view.devices.hands import XBOX, panel
from tests.view.devices.virtual_pads import VirtualPad

ON_AXES = "a:b1,b:b0,x:b3,y:b2,leftshoulder:b4,rightshoulder:b5,dpleft:-a3,dpright:+a3,dpup:-a4,dpdown:+a4"
NO_HAT = (
    "a:b0,b:b1,x:b2,y:b3,back:b4,guide:b5,start:b6,leftshoulder:b9,rightshoulder:b10,"
    "dpup:b11,dpdown:b12,dpleft:b13,dpright:b14"
)
TWO_BUTTONS = "a:b0,b:b1,back:b2,start:b3,guide:b4,leftx:a0,lefty:a1"


@pytest.fixture
def cabinet(sdl, new_cabinet):
    cabinet = new_cabinet(size=(320, 240))
    cabinet.loop.devices.look_for_pads()
    return cabinet


def down(cabinet):
    for _ in range(2):
        cabinet.clock.now_us += 20_000
        cabinet.loop.run_frame()
    return " ".join(sorted(map(str, cabinet.machine.down))) or "-"


def tap(cabinet, pad, controls):
    pressed = []
    for control in controls.split():
        down(cabinet)
        pad.set(control, True)
        pressed.append(down(cabinet))
        pad.set(control, False)
        assert down(cabinet) == "-"
    return " ".join(pressed)


@pytest.mark.parametrize(
    ("layout", "controls"),
    [
        (XBOX, "h0.8 h0.2 b3 b0 b1 b6 b7"),
        (XBOX, "-a0 +a0 b3 b4 b1 +a5 +a4"),
        (ON_AXES, "-a3 +a3 b3 b1 b0 b4 b5"),
        (NO_HAT, "b13 b14 b2 b0 b1 b9 b10"),
        (TWO_BUTTONS, "-a0 -a1 +a1 +a0 b2 b0 b1"),
        ("", "b0 b1 b2 b3 b4 b5 b6"),
        ("", "b0 b1 b7 b3 b4 h0.8 +a0"),
    ],
)
def test_a_pad_reaches_all_seven_buttons(cabinet, sdl, layout, controls):
    assert tap(cabinet, VirtualPad(sdl, "Pad", layout), controls) == panel("p3")


def test_home_presses_nothing(cabinet, sdl):
    assert tap(cabinet, VirtualPad(sdl, "Pad", NO_HAT), "b0 b5") == "p3.hand4 -"


def test_a_pad_lets_go_when_it_is_pulled_out(cabinet, sdl):
    pad = VirtualPad(sdl, "Pad", XBOX)
    down(cabinet)
    pad.set("b0", True)
    pad.set("h0.8", True)
    assert down(cabinet) == "p3.hand1 p3.hand4"
    pad.unplug()
    assert down(cabinet) == "-"


@pytest.mark.parametrize("buttons", [0, 4])
def test_a_sensor_takes_no_seat(cabinet, sdl, buttons):
    sensor = VirtualPad(sdl, "Accelerometer", buttons=buttons, hats=0)
    assert tap(cabinet, sensor, "+a0 -a0 +a1") == "- - -"
    assert cabinet.screen == "attract"
    assert tap(cabinet, VirtualPad(sdl, "Pad", XBOX), "b1") == "p3.hand5"


def test_a_stick_that_trembles_at_the_threshold_is_one_press(cabinet, sdl):
    pad = VirtualPad(sdl, "Pad", XBOX)
    seen = []
    for value in (0, 0.45, 0.55, 0.45, 0.55, 0.3):
        pad.move_axis(0, value)
        seen.append(down(cabinet))
    assert seen == ["-", "-", "p3.hand2", "p3.hand2", "p3.hand2", "-"]


def test_a_trigger_is_mapped_by_its_pull_and_not_by_its_rest(cabinet, sdl):
    pad = VirtualPad(sdl, "Pad", XBOX)
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_F5))
    tap(cabinet, pad, "+a5 +a4 b0")
    assert [control.mark for control in cabinet.scene.found.values()] == ["LT", "RT", "A"]


def test_a_pads_marks_are_its_makers(cabinet, sdl):
    tap(cabinet, VirtualPad(sdl, "Pad", NO_HAT, vendor=0x054C), "b0")
    assert (
        " ".join(cabinet.controls.marks().by_button[Button(2, key)] for key in list(Key)[:7])
        == "← → □ ✕ ○ L1 R1"
    )


def test_a_name_that_is_not_text_does_not_stop_a_pad(cabinet, sdl):
    assert tap(cabinet, VirtualPad(sdl, b"Pad \xff\xfe"), "b1") == "p3.hand2"


def test_the_checker_of_the_community_list_finds_a_layout_that_falls_short(cabinet, sdl):
    devices = cabinet.loop.devices
    assert controller_list.faults_of(sdl, devices, XBOX, 1) == []
    assert controller_list.faults_of(sdl, devices, "a:b0,b:b1,x:b2,y:b3,back:b4,start:b5,guide:b6", 2) == [
        "nothing reaches hand5"
    ]
