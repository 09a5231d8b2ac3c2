import pytest

from cabinet.clock import SECOND, VirtualClock
from firmware_sim import IDEAL, Fault
from firmware_sim._gpio_header import GpioHeader


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def header(clock):
    header = GpioHeader(clock)
    header.open([17])
    return header


def test_a_resistor_to_ground_turns_the_switch_over_unless_the_program_pulls_up(header):
    header.set_pull_down(17)
    assert not header.is_high(17)
    header.press(17, contact=IDEAL)
    assert header.is_high(17)
    header.set_internal_pull(17, down=False)
    assert not header.is_high(17)


@pytest.mark.parametrize(("fault", "high"), [(Fault.STUCK, True), (Fault.BROKEN, False)])
def test_on_a_pulled_down_pin_stuck_is_still_pressed_and_broken_released(header, fault, high):
    header.set_internal_pull(17, down=True)
    header.set_fault(17, fault)
    assert header.is_high(17) == high


def test_a_jumper_carries_pwm_from_the_middle_of_a_cycle_until_it_is_removed(header, clock):
    header.drive(18, 0.25, frequency=1_000)
    clock.now_us = 400
    header.connect(18, 17)
    clock.now_us = 2_100
    assert header.drain().edges == [
        (400, 17, True),
        (1_000, 17, False),
        (1_250, 17, True),
        (2_000, 17, False),
    ]
    assert header.is_high(18)

    clock.now_us = 2_300
    assert not header.is_high(18)
    header.connect(None, 17)
    clock.now_us = SECOND
    assert header.drain().edges == [(2_250, 17, True), (2_300, 17, False)]


def test_a_jumper_from_a_pin_that_is_no_longer_an_output_drives_nothing(header):
    header.connect(18, 17)
    header.drive(18, 0.0)
    assert not header.is_high(17)
    header.drive(18, None)
    assert header.is_high(17)
