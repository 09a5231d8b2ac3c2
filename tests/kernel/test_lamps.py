"""The lamp driver on the real smbus2 and i2c-dev, with the kernel's i2c-stub in place of the chip.

The stub only stores registers. They are read back here, and given to the chip's model to say what is lit.
"""

import os
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from smbus2 import SMBus

from cabinet.assemble import Parts, open_engine
from cabinet.clock import monotonic_us
from cabinet.outputs.i2c import BUS_DEVICE, open_header_bus
from cabinet.outputs.lamp_writer import DARK, Hookup, LampWriter
from cabinet.scenes.service_menu import service_menu
from cabinet.settings.build import build
from cabinet.storage.settings.store import SettingsStore
from firmware_sim import VirtualHeader
from firmware_sim._lamp_chip import LampBoard
from tests.waiting import until

pytestmark = pytest.mark.kernel

HOOKUP = Hookup(0x40, "direct")
RAMP = tuple(round(channel / 15, 2) for channel in range(16))
FUNCTIONS = Path("/sys/module/i2c_stub/parameters/functionality")


def load_stub(address=0x40):
    """The stub is the guest's only bus, and so is number 0. The header's bus is number 1."""
    subprocess.run(["insmod", "/rig/modules/i2c-stub.ko", f"chip_addr={address}"], check=True)
    Path(BUS_DEVICE).symlink_to("i2c-0")


def unload_stub():
    Path(BUS_DEVICE).unlink(missing_ok=True)
    if FUNCTIONS.exists():
        subprocess.run(["rmmod", "i2c_stub"], check=True)  # this fails if the driver has left the bus open


@pytest.fixture
def writer():
    with closing(LampWriter(open_header_bus, monotonic_us, threaded=True)) as writer:
        yield writer


@pytest.fixture(autouse=True)
def _no_stub_afterward():
    yield
    unload_stub()


def lamps():
    board = LampBoard()
    with SMBus(BUS_DEVICE) as bus:
        board.chip.registers[:70] = [bus.read_byte_data(0x40, register) for register in range(70)]
    return board.levels()


def test_the_registers_light_the_lamps_and_put_them_out_on_closing(writer):
    load_stub()
    writer.show(HOOKUP, RAMP)
    until(lambda: lamps() == RAMP)
    with SMBus(BUS_DEVICE) as bus:
        assert [bus.read_byte_data(0x40, register) for register in (0x00, 0x01, 0xFE)] == [0x20, 0x10, 30]
    writer.close()
    assert (lamps(), writer.problem) == (DARK, None)


def test_no_bus_then_no_board_is_explained_with_no_file_left_open_and_the_board_is_found(writer):
    open_files = len(os.listdir("/proc/self/fd"))  # noqa: PTH208
    writer.show(HOOKUP, RAMP)
    until(lambda: "bus is off" in (writer.problem or ""))
    load_stub(address=0x41)
    until(lambda: "No lamp board answers" in writer.problem)
    time.sleep(3)
    assert len(os.listdir("/proc/self/fd")) == open_files  # noqa: PTH208
    unload_stub()
    load_stub()
    until(lambda: writer.problem is None)
    assert lamps() == RAMP


def test_a_chip_that_loses_its_registers_is_set_up_again(writer):
    load_stub()
    writer.show(HOOKUP, RAMP)
    until(lambda: lamps() == RAMP)
    with SMBus(BUS_DEVICE) as bus:
        for register, value in enumerate(LampBoard().chip.registers[:70]):
            bus.write_byte_data(0x40, register, value)
    assert lamps() != RAMP
    until(lambda: lamps() == RAMP)


def test_a_running_game_lights_its_menus_buttons_and_leaves_them_dark():
    load_stub()
    with SettingsStore.in_memory(build({"lamps.fitted": True})) as store:
        parts = Parts(store, VirtualHeader(monotonic_us), "headless", opening=service_menu)
        with open_engine(parts) as engine:
            engine.step()
            until(lambda: lamps() == (0.6, 0.6, 0, 0, 0, 0.6, 0.6, *[0] * 8, 1))
            assert engine.director.machine.notices() == []
    assert lamps() == DARK
