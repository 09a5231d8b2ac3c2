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
    """A socket in systemd's place. `received` returns the messages since its last call."""
    name = f"speed-cabinet-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as listener:
        listener.bind(f"\0{name}")

        def received():
            messages = []
            with contextlib.suppress(BlockingIOError):
                while True:
                    messages += listener.recv(100).decode().split("\n")
            return messages

        with contextlib.closing(
            Watchdog({"NOTIFY_SOCKET": f"@{name}", "WATCHDOG_USEC": "15000000"})
        ) as watchdog:
            yield watchdog, received


def test_systemd_hears_ready_at_the_first_frame_and_then_a_feed_each_second(systemd):
    watchdog, received = systemd
    assert received() == []
    for now_us in range(0, 3500 * MS, 20 * MS):
        watchdog.feed(now_us)
    assert received() == ["READY=1", *["WATCHDOG=1"] * 4]
    watchdog.close()
    watchdog.feed(60 * SECOND)
    assert received() == ["STOPPING=1"]


def test_a_hung_frame_loop_stops_feeding_the_watchdog(systemd):
    watchdog, received = systemd
    watchdog.feed(0)
    received()
    assert received() == []
    watchdog.feed(60 * SECOND)
    watchdog.feed(60 * SECOND + MS)
    assert received() == ["WATCHDOG=1"]  # and the missed ones are not made up for


def test_a_systemd_that_is_not_listening_never_blocks_a_frame(systemd):
    watchdog, received = systemd
    for second in range(5000):
        watchdog.feed(second * SECOND)
    assert 0 < len(received()) < 5000


def test_ready_is_sent_again_until_it_gets_through(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    address = "/proc/self/cwd/notify"  # a socket's path must be short
    with contextlib.closing(Watchdog({"NOTIFY_SOCKET": address})) as watchdog:
        watchdog.feed(0)
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as listener:
            listener.bind(address)
            watchdog.feed(SECOND)
            assert listener.recv(100).startswith(b"READY=1")


def test_outside_systemd_it_opens_no_socket(monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("opened a socket"))
    with contextlib.closing(Watchdog({})) as watchdog:
        watchdog.feed(0)
