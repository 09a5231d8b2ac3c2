import pygame
import pytest

from cabinet.clock import VirtualClock
from cabinet.inputs.reader import Reading
from cabinet.panel import PANEL_BUTTONS, Button, Change, Key, Signal
from cabinet.view.devices import keyboard
from cabinet.view.devices.controls import Controls
from cabinet.view.devices.window_events import FocusLost, KeyMoved, PadGone, PadMoved


def _signals_after(controls, *events):
    for event in events:
        controls.handle(event)
    return [(str(signal.button), signal.change.value) for signal in controls.merge(Reading([], 10**9))]


@pytest.fixture
def controls():
    return Controls(VirtualClock(1000))


def test_every_panel_button_has_its_own_key():
    assert set(keyboard.BUTTONS.values()) >= set(PANEL_BUTTONS)
    assert keyboard.BUTTONS[pygame.KSCAN_Q] == Button(0, Key.HAND1)


def test_losing_focus_releases_every_key(controls):
    signals = _signals_after(
        controls, KeyMoved(pygame.KSCAN_C, True), KeyMoved(pygame.KSCAN_U, True), FocusLost()
    )
    assert signals[2:] == [("p1.left", "release"), ("p2.hand1", "release")]


def test_a_button_held_by_a_key_and_a_pad_is_down_until_both_let_go(controls):
    assert _signals_after(controls, KeyMoved(pygame.KSCAN_Q, True), PadMoved(0, 0, True)) == [
        ("p1.hand1", "press")
    ]
    assert _signals_after(controls, KeyMoved(pygame.KSCAN_Q, False)) == []
    assert _signals_after(controls, PadGone(0)) == [("p1.hand1", "release")]


def test_two_keys_in_one_frame_keep_their_order_outside_a_dead_heat(controls):
    controls.handle(KeyMoved(pygame.KSCAN_LEFT, True))
    controls.handle(KeyMoved(pygame.KSCAN_C, True))
    first, second = controls.merge(Reading([], 10**9))
    assert first.button.seat == 1
    assert second.t_us - first.t_us > 250


def test_a_pad_waits_for_an_undecided_contact_and_takes_its_place_in_time(controls):
    early, late = (Signal(t_us, Change.PRESS, PANEL_BUTTONS[0]) for t_us in (900, 1100))
    controls.first_pad_seat = 2
    controls.handle(PadMoved(0, "right", True))
    assert controls.merge(Reading([], 900)) == []
    assert controls.merge(Reading([early, late], 2000)) == [
        early,
        Signal(1000, Change.PRESS, Button(2, Key.RIGHT)),
        late,
    ]


def test_a_pad_with_no_seat_left_does_nothing(controls):
    controls.first_pad_seat = 2
    assert _signals_after(controls, PadMoved(2, 0, True), PadMoved(0, 11, True)) == []


def test_people_on_pads_take_the_third_and_fourth_seats_and_play(cabinet):
    def tap(pad, control):
        for down in (True, False):
            cabinet.controls.handle(PadMoved(pad, control, down))
            cabinet.advance(ms=150)

    cabinet.controls.first_pad_seat = 2
    tap(0, 0)
    tap(1, 0)
    tap(1, 6)
    cabinet.wait_for(lambda: cabinet.screen == "round" and cabinet.scene.table.legal_presses(3))
    assert [occupant.player for occupant in cabinet.scene.table.seating] == ["easy", "easy", "human", "human"]

    hand, pile = (key.value for key in cabinet.scene.table.legal_presses(3)[0])
    tap(1, int(hand[-1]) - 1)
    tap(1, pile)
    assert cabinet.snapshot.seats[3].cards_left == 19
