import contextlib
import os
import socket
import sys

import pytest

from cabinet.clock import MS, SECOND
from cabinet.system.watchdog import Watchdog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture
def systemd():
    """A socket in systemd's place. `heard` gives what has come since it was last called."""
    name = f"speed-cabinet-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as listener:
        listener.bind(f"\0{name}")

        def heard():
            messages = []
            with contextlib.suppress(BlockingIOError):
                while True:
                    messages += listener.recv(100).decode().split("\n")
            return messages

        with contextlib.closing(Watchdog({"NOTIFY_SOCKET": f"@{name}", "WATCHDOG_USEC": "15000000"})) as dog:
            yield dog, heard


def test_systemd_hears_ready_at_the_first_frame_and_then_a_feed_each_second(systemd):
    dog, heard = systemd
    assert heard() == []
    for now_us in range(0, 3500 * MS, 20 * MS):
        dog.feed(now_us)
    assert heard() == ["READY=1", *["WATCHDOG=1"] * 4]
    dog.close()
    dog.feed(60 * SECOND)
    assert heard() == ["STOPPING=1"]


def test_a_hung_frame_loop_stops_feeding_the_watchdog(systemd):
    dog, heard = systemd
    dog.feed(0)
    heard()
    assert heard() == []
    dog.feed(60 * SECOND)
    dog.feed(60 * SECOND + MS)
    assert heard() == ["WATCHDOG=1"]  # and the missed ones are not made up for


def test_a_systemd_that_is_not_listening_never_blocks_a_frame(systemd):
    dog, heard = systemd
    for second in range(5000):
        dog.feed(second * SECOND)
    assert 0 < len(heard()) < 5000


def test_ready_is_sent_again_until_it_gets_through(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    address = "/proc/self/cwd/notify"  # a socket's path must be short
    with contextlib.closing(Watchdog({"NOTIFY_SOCKET": address})) as dog:
        dog.feed(0)
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as listener:
            listener.bind(address)
            dog.feed(SECOND)
            assert listener.recv(100).startswith(b"READY=1")


def test_outside_systemd_it_opens_no_socket(monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("opened a socket"))
    with contextlib.closing(Watchdog({})) as dog:
        dog.feed(0)
