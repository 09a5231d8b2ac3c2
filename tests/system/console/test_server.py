"""The console's thread and the laptop's end, over real ptys."""

import contextlib
import errno
import io
import itertools
import json
import os
import random
import select
import sys
import threading

import pytest

from cabinet.cli.main import run
from cabinet.clock import SECOND, VirtualClock
from cabinet.errors import CabinetError
from cabinet.panel import Change, Signal
from cabinet.system.console import Console, server
from cabinet.system.console.client import Remote
from cabinet.system.console.session import PROMPT
from cabinet.system.console.transports import PtyTransport, SerialTransport
from tests.system.console.fake_context import HAND1, make_context
from tests.waiting import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs ptys")


class Cable:
    """A pty that the console opens through pyserial, by a name that stays the same, like an adapter's."""

    def __init__(self, link):
        self.link = link
        self.transport = None

    def plug_in(self):
        self.transport = PtyTransport()
        self.link.symlink_to(self.transport.path)

    def pull(self):
        self.link.unlink()
        self.transport.close()

    def send(self, data):
        while data:
            data = data[self.transport.write(data) :]

    def read_until(self, text):
        received = bytearray()
        until(lambda: received.extend(self.transport.read()) or text.encode() in received)
        return received.decode()


@pytest.fixture(autouse=True)
def _no_sleeping(monkeypatch):
    monkeypatch.setattr(server, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(server, "_SLEEP_RATIO", 0)


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "ttyUSB0")
    cable.plug_in()
    yield cable
    cable.pull()


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def console(cable, clock):
    with Console(make_context(), str(cable.link), 115_200, clock=clock) as console:
        cable.read_until(PROMPT)
        yield console


def press(t_us):
    return Signal(t_us, Change.PRESS, HAND1, 17)


def status(transport):
    with Remote(transport) as remote:
        return remote.ask("status")["result"]["scene"]


def test_with_no_port_there_is_no_thread():
    with Console(make_context(), "", 115_200) as console:
        console.note(press(0))
        assert "console" not in [thread.name for thread in threading.enumerate()]


def test_it_answers_after_garbage_and_an_overlong_line(console, cable):
    cable.send(random.Random(1).randbytes(1500) + b"\x03" + b"x" * 1500 + b"\r")
    cable.read_until("over 200 characters")
    assert status(cable.transport) == "attract"


def test_a_flood_of_commands_is_answered_in_full(console, cable):
    cable.send(b"races\r" * 300 + b"status\r")
    assert cable.read_until("attract").count("412") == 300


def test_the_monitor_shows_presses_only_from_when_it_was_asked(console, cable):
    console.note(press(1))
    with Remote(cable.transport) as remote:
        remote.ask("monitor")
        console.note(press(2))
        assert next(remote.events()) == {"event": "press", "t_us": 2, "pin": 17, "button": "p1.hand1"}


def test_a_stalled_reader_never_blocks_the_frame_loop_and_is_told_what_it_missed(console, cable):
    with Remote(cable.transport) as remote:
        remote.ask("monitor")
        for t_us in range(100_000):  # megabytes more than the pty holds, while nobody reads
            console.note(press(t_us))
        events = list(itertools.takewhile(lambda event: event.get("t_us") != 99_999, remote.events()))
    assert len(events) < 10_000
    assert sum(event.get("count", 1) for event in events) == 99_999


def test_a_key_stops_the_monitor_while_a_switch_never_rests(console, cable):
    cable.send(b"monitor\r")
    cable.read_until("Press a key")
    received = bytearray()

    def stopped():
        for t_us in range(300):
            console.note(press(t_us))
        received.extend(cable.transport.read())
        return PROMPT.encode() in received

    until(lambda: stopped() or b"press" in received)
    cable.send(b"q")
    until(stopped)


def test_answers_that_nobody_reads_are_dropped_and_the_console_comes_back(cable, clock):
    asked = []
    context = make_context(races=lambda: asked.append(1) or [])
    with Console(context, str(cable.link), 115_200, clock=clock):
        cable.read_until(PROMPT)
        cable.send(b"get\r" * 200)

        def caught_up():
            clock.now_us += SECOND
            cable.transport.write(b"\x03races\r")
            return asked

        until(caught_up)
        assert status(cable.transport) == "attract"


def test_closing_does_not_wait_for_a_stalled_reader(cable, clock):
    with Console(make_context(), str(cable.link), 115_200, clock=clock):
        cable.read_until(PROMPT)
        cable.send(b"get\r" * 200)
        with open(os.open(cable.link, os.O_WRONLY | os.O_NOCTTY), "wb") as port:  # noqa: PTH123
            until(lambda: not select.select([], [port], [], 0)[1])
    assert "console" not in [thread.name for thread in threading.enumerate()]


def test_a_pulled_cable_is_noticed_and_the_console_returns_with_it(console, cable):
    cable.send(b"json on\rhalf a li")
    cable.pull()
    until(lambda: "no such device" in (console.notice or ""))
    console.note(press(0))
    cable.plug_in()
    cable.read_until(PROMPT)
    assert console.notice is None
    assert status(cable.transport) == "attract"


@pytest.mark.parametrize("port", ["nonsense://x", "loop://?bad=1", "/dev/null", "a\0b"])
def test_a_port_that_cannot_be_opened_is_a_notice_and_not_a_crash(port):
    with Console(make_context(), port, 115_200) as console:
        assert until(lambda: console.notice).startswith("Cannot open the serial port")


def test_a_port_that_another_program_has_is_named_as_such(console, cable):
    with pytest.raises(CabinetError, match="another program"):
        SerialTransport(str(cable.link), 115_200)


def test_a_port_that_a_terminal_program_holds_alone_is_named_as_such(monkeypatch, tmp_path):
    def busy(*_arguments):  # TIOCEXCL would not stop root
        raise OSError(errno.EBUSY, "Device or resource busy")

    with monkeypatch.context() as patch, pytest.raises(CabinetError, match="another program"):
        patch.setattr(os, "open", busy)
        SerialTransport(str(tmp_path / "tty"), 115_200)


def test_the_laptop_runs_commands_from_its_arguments_or_a_pipe(capsys, monkeypatch, tmp_path):
    config = tmp_path / "cabinet.toml"
    config.touch()
    with Console.on_pty(make_context()) as console:

        def laptop(*arguments):
            return run(["console", console.port, *arguments, "--config", str(config)]), *capsys.readouterr()

        assert laptop("set", "sound.volume=30") == (0, "sound.volume  30\n", "")
        assert laptop("stats") == (1, "", 'There is no command "stats". Did you mean status?\n')
        monkeypatch.setattr(sys, "stdin", io.StringIO("get sound.volume\n\nstatus\n"))
        replies = [json.loads(line)["result"] for line in laptop("--json")[1].splitlines()]
        assert replies == [{"sound.volume": 30}, {"scene": "attract", "credits": 2}]


def test_the_laptop_says_what_to_check_when_nothing_answers():
    with contextlib.closing(PtyTransport()) as transport, pytest.raises(CabinetError, match="TX goes to"):
        Remote(transport, itertools.count(step=3 * SECOND).__next__).__enter__()
