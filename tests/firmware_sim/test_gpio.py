import pytest

import firmware_sim.gpio
from cabinet.clock import MS, monotonic_us
from firmware_sim import IDEAL, Fault
from tests.firmware_sim.gpio_habits import Habits
from tests.waiting import until


@pytest.fixture
def gpio():
    return firmware_sim.gpio


@pytest.fixture
def play(gpio):
    header = gpio.header
    touched = set()

    def play(pin, edges):
        touched.add(pin)
        # Under its lock the header cannot be read, so no stall of ours can push an edge into the past.
        with header._changed:
            start_us = monotonic_us()
            for t_ms, closed in edges:
                header.set_fault(pin, Fault.STUCK if closed else None, start_us + t_ms * MS)
        until(lambda: monotonic_us() > start_us + edges[-1][0] * MS)

    yield play
    for pin in touched:
        header.set_fault(pin, None)


class TestTheSimulatedModule(Habits):
    def test_the_header_presses_its_buttons(self, gpio):
        gpio.add_event_detect(17, gpio.RISING)
        gpio.header.tap(17, hold_us=5 * MS, contact=IDEAL)
        until(lambda: gpio.event_detected(17))
        assert gpio.input(17) == gpio.HIGH
