"""The RPi.GPIO backend's child, run in this process on a virtual clock."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from cabinet.clock import MS, VirtualClock
from cabinet.inputs.backends import timestamp_process
from cabinet.inputs.backends.timestamp_process import Timestamper

PINS = [17, 27]


@pytest.fixture
def child(monkeypatch, tmp_path):
    """A started `Timestamper`. The test sets which pins are `closed`, and makes the library's callbacks."""
    clock, closed, output = VirtualClock(), set(), tmp_path / "output"
    gpio = Mock(input=lambda pin: pin not in closed)
    monkeypatch.setattr(timestamp_process, "_import_in_scratch_folder", lambda _name: gpio)
    monkeypatch.setattr(timestamp_process, "SETTLE_S", 0)
    # With its input at an end, `run` returns as soon as it is ready.
    monkeypatch.setattr(timestamp_process, "select", Mock(select=lambda *_: [True]))

    def callback(t_us, pin):
        clock.now_us = t_us
        gpio.add_event_detect.call_args.kwargs["callback"](pin)

    def levels(pin):
        lines = [line.split() for line in output.read_text().splitlines()[1:]]
        return [(int(t_us), level == "1") for _, t_us, its_pin, level in lines if its_pin == str(pin)]

    with output.open("wb") as file:
        Timestamper(file.fileno(), clock).run("gpio", PINS)
        yield SimpleNamespace(closed=closed, callback=callback, levels=levels)


def test_a_level_read_in_mid_bounce_is_corrected_while_its_callback_waits_behind_other_pins(child):
    child.closed.add(17)
    child.callback(0, 17)
    child.closed.remove(17)
    child.callback(1 * MS, 17)
    for t_us in range(1_100, 15 * MS, 100):
        if t_us == 4 * MS:  # the bounce ends
            child.closed.add(17)
        child.callback(t_us, 27)

    assert child.levels(17) == [(0, True), (1 * MS, False), (5 * MS, True)]


def test_a_settled_pin_is_left_to_its_own_callback_so_that_presses_keep_their_order(child):
    child.closed.add(17)
    child.callback(0, 17)
    child.closed.remove(17)
    child.callback(30 * MS, 17)

    child.closed.update(PINS)
    child.callback(60 * MS, 27)
    child.callback(61 * MS, 17)

    assert child.levels(17)[2:] == [(61 * MS, True)]
