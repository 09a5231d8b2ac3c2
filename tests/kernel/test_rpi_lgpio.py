"""Runs the tests of `firmware_sim.gpio` on the real rpi-lgpio, to show that the two behave alike."""

from importlib import import_module

import pytest

from cabinet.clock import MS
from cabinet.inputs.edges import Edge
from tests.firmware_sim.gpio_habits import Habits

pytestmark = pytest.mark.kernel


@pytest.fixture
def gpio(chip):
    return import_module("RPi.GPIO")


@pytest.fixture
def play(fingers):
    return lambda pin, edges: fingers.play([Edge(t_ms * MS, pin, closed) for t_ms, closed in edges])


class TestRpiLgpio(Habits):
    pass
