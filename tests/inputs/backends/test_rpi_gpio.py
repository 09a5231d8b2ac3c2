"""The RPi.GPIO backend, including its child process, on `firmware_sim.gpio`."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cabinet.clock import MS, monotonic_us
from cabinet.errors import CabinetError
from cabinet.inputs.backends.rpi_gpio_source import RpiGpioSource
from cabinet.inputs.edges import PinsBusy
from cabinet.inputs.filter import SwitchFilter
from cabinet.inputs.reader import PanelReader
from cabinet.settings.pins import PinSettings
from cabinet.settings.switches import InputSettings
from tests.waiting import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="RPi.GPIO does not run on Windows")

# The simulated module, as the child imports it. On SIGUSR1 it runs the lines that the test gave it.
MODULE = """
import os, pathlib, signal
from firmware_sim import *
from firmware_sim.gpio import *

def fail(message):
    def call(*args, **kwargs):
        raise RuntimeError(message)
    return call

def act(*_):
{plan}

signal.signal(signal.SIGUSR1, act)
pathlib.Path(__file__).with_name("pid").write_text(str(os.getpid()))
{at_start}
"""


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Makes a source on a scripted GPIO module. `at_start` runs on import, and `plan` on each `act()`."""
    monkeypatch.syspath_prepend(tmp_path)
    sources = []

    def library(*plan, at_start=""):
        body = "\n".join(f"    {line}" for line in plan or ["pass"])
        (tmp_path / "planned_gpio.py").write_text(MODULE.format(plan=body, at_start=at_start))
        sources.append(RpiGpioSource("planned_gpio"))

        def pid():
            return int((tmp_path / "pid").read_text())

        return SimpleNamespace(source=sources[-1], pid=pid, act=lambda: os.kill(pid(), signal.SIGUSR1))

    yield library
    for source in sources:
        source.close()


def reader_on(source):
    return PanelReader(source, PinSettings().buttons(), InputSettings(), monotonic_us, threaded=True)


def next_signals(reader):
    return [(one.pin, one.change) for one in until(lambda: reader.read().signals)]


def test_a_worn_switch_is_one_press_and_leaving_ends_the_child(library):
    pins = library("header.press(17, contact=Contact(mean_bounce_us=3000, most_bounce_us=6200))")
    with reader_on(pins.source) as reader:
        assert (reader.name, reader.problem) == ("rpi-gpio", None)
        pins.act()
        assert next_signals(reader) == [(17, "press")]
    with pytest.raises(ProcessLookupError):
        os.kill(pins.pid(), 0)


def test_a_pulse_that_is_over_before_its_callback_is_kept_and_dated_on_our_clock(library):
    pins = library("header.spike(17, width_us=1)", at_start="header.press(27, contact=IDEAL); print('level')")
    pins.source.open([17, 27])
    assert pins.source.levels() == {17: False, 27: True}
    before_us = monotonic_us()
    pins.act()
    pins.source.wait(None)
    first = pins.source.drain().edges[0]
    assert (first.pin, first.closed) == (17, True)
    assert before_us <= first.t_us <= monotonic_us()


def test_a_pulse_is_never_split_into_a_press_however_slowly_the_childs_output_arrives(library, monkeypatch):
    # A callback that finds the line still open stands for a pulse that is already over.
    pins = library(
        "import threading; threading.Thread(target=callbacks[0], args=[17]).start()",
        at_start="callbacks = []; add_event_detect = lambda pin, edge, callback: callbacks.append(callback)",
    )
    pins.source.open([17])
    monkeypatch.setattr("cabinet.inputs.backends.rpi_gpio_source.PIPE_BYTES", 1)  # a byte for each drain
    switches = SwitchFilter(PinSettings().buttons(), InputSettings(), {}, start_us=0)
    pins.act()

    edges, decisions = [], []
    while len(edges) < 2:
        for edge in until(lambda: pins.source.drain().edges):
            edges.append(edge)
            switches.feed(edge)
        decisions += switches.advance(edges[-1].t_us + 5 * MS)  # as if the child were now delayed by 5 ms

    assert [edge.closed for edge in edges] == [True, False]
    assert decisions == []


def test_a_release_whose_callback_never_comes_is_still_noticed(library):
    pins = library(
        "if input(17): return header.press(17, contact=IDEAL)",
        "remove_event_detect(17)",
        "header.release(17)",
    )
    with reader_on(pins.source) as reader:
        pins.act()
        assert next_signals(reader) == [(17, "press")]
        pins.act()
        assert next_signals(reader) == [(17, "release")]


@pytest.mark.parametrize(
    ("failure", "message"),
    [("globals()['input'] = fail('bad GPIO read')", "chip has gone away"), ("os._exit(1)", "has stopped")],
)
def test_losing_the_chip_or_the_child_is_reported_until_a_new_child_starts(library, failure, message):
    pins = library(failure)
    with reader_on(pins.source) as reader:
        first = pins.pid()
        pins.act()
        assert message in until(lambda: reader.problem)
        until(lambda: reader.problem is None)
        assert pins.pid() != first


@pytest.mark.parametrize(
    ("at_start", "message"),
    [
        ("import RPi_is_missing", "not installed.*python3-rpi-lgpio"),
        ("fail('This module can only be run on a Raspberry Pi!')()", "only on a Raspberry Pi.*run sim"),
        ("setmode = fail(repr('can not open gpiochip'))", "usermod -aG gpio"),
        ("setup = fail('No access to /dev/mem.  Try running as root!')", "usermod -aG gpio"),
        ("setup = fail('Cannot determine SOC peripheral base address')", "original.*python3-rpi-lgpio"),
        ("add_event_detect = fail('Failed to add edge detection')", "original.*--backend gpiod"),
        ("setup = fail('something\\nnew')", "failed: something new"),
    ],
)
def test_each_way_of_failing_to_start_has_its_fix(library, monkeypatch, at_start, message):
    monkeypatch.setattr("cabinet.inputs.backends.rpi_gpio_source.on_a_pi", lambda: False)
    with pytest.raises(CabinetError, match=message):
        library(at_start=at_start).source.open([17])


def test_a_busy_pin_is_named(library):
    busy = (
        "setup = lambda pin, *args, real=setup, **kw: (fail('GPIO busy') if pin == 9 else real)(pin, *args)"
    )
    with pytest.raises(PinsBusy, match="GPIO9 is held") as raised:
        library(at_start=busy).source.open([17, 9, 27])
    assert raised.value.pins == {9}


def test_the_library_gets_a_working_folder_and_leaves_nothing_behind(library, tmp_path):
    note = "open('.lgd-nfy0', 'w'); pathlib.Path(__file__).with_name('cwd').write_text(os.getcwd())"
    library(at_start=note).source.open([17])
    assert not Path((tmp_path / "cwd").read_text()).exists()


def test_the_child_does_not_outlive_a_parent_that_is_killed(library, tmp_path):
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)
    library(at_start=f"fifo = open({str(fifo)!r}, 'w')")
    script = (
        "from cabinet.inputs.backends.rpi_gpio_source import RpiGpioSource;"
        "source = RpiGpioSource('planned_gpio'); source.open([17]); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        os.fdopen(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as read_end,
        subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, **pipes) as parent,
    ):
        assert parent.stdout.readline() == b"\n"
        assert read_end.read() is None  # no end of file yet, so the child is alive
        parent.kill()
        assert select.select([read_end], [], [], 20)[0]
        assert read_end.read() == b""
