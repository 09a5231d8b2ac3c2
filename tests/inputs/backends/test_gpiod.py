"""The gpiod backend, with gpiod's real types and a fake kernel. tests/kernel uses a real kernel."""

import errno
import os
import sys
from collections import Counter, deque
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from cabinet.clock import MS, VirtualClock
from cabinet.errors import CabinetError
from cabinet.inputs.backends import hardware_source
from cabinet.inputs.backends.chip import find_chip
from cabinet.inputs.backends.gpiod_source import GpiodSource
from cabinet.inputs.edges import Edge, PinsBusy
from cabinet.inputs.reader import RETRY_US, PanelReader
from cabinet.settings.pins import PinSettings
from cabinet.settings.switches import InputSettings

gpiod = pytest.importorskip("gpiod", reason="gpiod is for Linux")


class FakeKernel:
    """Stands in for gpiod's chips and its line request. Each chip is a file that holds its label."""

    def __init__(self, devices):
        self.devices = devices
        self.clock = VirtualClock()
        self.holders = {}
        self.closed = set()
        self.claimed = None
        self.gone = False
        self.fd, self.fd_in = os.pipe()

    def plug(self, number, label):
        (self.devices / f"gpiochip{number}").write_text(label)

    def edge(self, pin, closed):
        (self.closed.add if closed else self.closed.discard)(pin)
        self._seqnos[pin] += 1
        kind = gpiod.EdgeEvent.Type.FALLING_EDGE if closed else gpiod.EdgeEvent.Type.RISING_EDGE
        self.queue.append(gpiod.EdgeEvent(kind.value, self.clock() * 1_000, pin, 0, self._seqnos[pin]))

    def chip(self, path):
        label = (self.devices / path).read_text()
        if label == "forbidden":
            raise PermissionError(errno.EACCES, "Permission denied")
        return nullcontext(
            SimpleNamespace(get_info=lambda: SimpleNamespace(label=label), get_line_info=self.line_info)
        )

    def line_info(self, pin):
        holder = self.holders.get(pin)
        if isinstance(holder, bytes):
            holder = holder[:31].decode()  # the kernel keeps 31 bytes, and gpiod decodes them strictly
        return SimpleNamespace(used=pin in self.holders, consumer=holder)

    def request_lines(self, path, config, consumer, event_buffer_size):
        self.claimed = path, config
        self.queue, self._seqnos = deque(maxlen=event_buffer_size), Counter()
        return self

    def wait_edge_events(self, timeout):
        return self.gone or bool(self.queue)

    def read_edge_events(self, max_events=64):
        if self.gone:
            raise OSError(errno.ENODEV, "No such device")
        assert self.queue, "this would block"
        return [self.queue.popleft() for _ in range(min(max_events, len(self.queue)))]

    def get_values(self, pins):
        return [gpiod.line.Value(pin not in self.closed) for pin in pins]

    def release(self):
        self.claimed = None


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    kernel = FakeKernel(tmp_path)
    kernel.plug(0, "pinctrl-bcm2711")
    monkeypatch.setattr(gpiod, "Chip", kernel.chip)
    monkeypatch.setattr(gpiod, "request_lines", kernel.request_lines)
    yield kernel
    os.close(kernel.fd)
    os.close(kernel.fd_in)


@pytest.fixture
def source(kernel):
    source = GpiodSource(kernel.devices, kernel.clock)
    source.open([17, 27])
    return source


def test_all_pins_are_claimed_at_once_pulled_up_and_undebounced(kernel, source):
    ((pins, settings),) = kernel.claimed[1].items()
    assert pins == (17, 27)
    assert (settings.bias.name, settings.edge_detection.name) == ("PULL_UP", "BOTH")
    assert (settings.event_clock.name, bool(settings.debounce_period)) == ("MONOTONIC", False)
    source.close()
    assert kernel.claimed is None


def test_a_low_line_is_a_closed_contact(kernel, source):
    kernel.clock.now_us = 7
    kernel.edge(27, True)
    assert source.drain().edges == [Edge(7, 27, True)]
    assert source.levels() == {17: False, 27: True}


def test_a_contact_that_was_over_before_the_kernel_read_it_is_kept(kernel, source):
    kernel.edge(17, False)
    assert source.drain().edges == [Edge(0, 17, True), Edge(0, 17, False)]


def test_one_drain_empties_a_long_queue_and_allows_for_edges_on_their_way(kernel, source):
    for number in range(1_000):
        kernel.edge(17, number % 2 == 0)
    kernel.clock.now_us = 5 * MS
    edges, complete_us, lost = source.drain()
    assert (len(edges), lost) == (1_000, False)
    assert 4 * MS < complete_us < 5 * MS
    assert source.drain().edges == []


def test_a_gap_in_a_lines_sequence_numbers_is_a_loss(kernel, source):
    kernel.edge(17, True)
    kernel.edge(17, False)
    kernel.queue.popleft()
    assert source.drain().lost
    kernel.edge(17, True)
    assert not source.drain().lost


def test_a_full_queue_is_a_loss_though_no_sequence_number_shows_it(kernel, source):
    kernel.edge(27, True)
    for number in range(1_024):
        kernel.edge(17, number % 2 == 0)
    assert source.drain().lost


def test_a_wait_ends_on_an_edge_a_wake_or_its_timeout(kernel, source):
    source.wait(1)
    source.wake()
    source.wait(None)
    os.write(kernel.fd_in, b"edge")
    source.wait(None)
    assert os.read(kernel.fd, 9) == b"edge"  # waiting takes nothing from the queue


@pytest.mark.parametrize(
    ("number", "label"),
    [(1, "pinctrl-bcm2835"), (4, "pinctrl-rp1"), (15, "pinctrl-rp1"), (2, "pinctrl-bcm2711")],
)
def test_the_chip_is_found_by_its_label(kernel, number, label):
    kernel.plug(0, "gpio-brcmstb@107d508500")
    kernel.plug(10, "forbidden")
    kernel.plug(number, label)
    GpiodSource(kernel.devices).open([17])
    assert kernel.claimed[0] == str(kernel.devices / f"gpiochip{number}")


@pytest.mark.parametrize(
    ("label", "message"),
    [("forbidden", "may not open .*gpiochip0.*usermod"), ("INT34C5", "only INT34C5.*run sim")],
)
def test_a_chip_that_is_forbidden_or_not_a_pis_is_explained(kernel, label, message):
    kernel.plug(0, label)
    with pytest.raises(CabinetError, match=message):
        find_chip(devices=kernel.devices)


@pytest.mark.parametrize(
    ("holders", "message"),
    [
        ({7: "spi0 CS1", 9: None}, "^GPIO7, GPIO9 are held by SPI.*do_spi 1"),
        ({4: "onewire@0"}, "^GPIO4 is held by 1-Wire.*do_onewire 1"),
        ({17: "speed-cabinet"}, "another Speed Cabinet.*systemctl stop"),
        ({17: "kernel"}, "kernel driver.*config.txt"),
        ({17: "fan\x1b", 4: "w1"}, 'GPIO4 .* GPIO17 is held by "fan". Stop that program'),
    ],
)
def test_a_busy_pin_is_named_with_its_holder_and_the_fix(kernel, holders, message):
    kernel.holders = holders | {20: "holds a pin that was not requested"}
    with pytest.raises(PinsBusy, match=message) as raised:
        GpiodSource(kernel.devices).open([4, 7, 9, 17])
    assert raised.value.pins == set(holders)


def test_a_pin_is_busy_even_if_its_holders_name_is_not_valid_text(kernel):
    kernel.holders = {17: ("é" * 20).encode()}
    with pytest.raises(PinsBusy, match=r"GPIO17 is held by another program\. Stop"):
        GpiodSource(kernel.devices).open([17, 27])


# gpiod raises these two errors as something other than OSError.
@pytest.mark.parametrize(
    ("kind", "number"), [(ValueError, errno.EINVAL), (NotImplementedError, errno.EOPNOTSUPP)]
)
@pytest.mark.parametrize("call", ["request_lines", "get_values"])
def test_a_refusal_by_the_kernel_is_explained_and_leaves_no_pin_claimed(
    kernel, monkeypatch, call, kind, number
):
    def refuse(*_args, **_options):
        raise kind(number, os.strerror(number))

    monkeypatch.setattr(gpiod if call == "request_lines" else kernel, call, refuse)
    with pytest.raises(CabinetError, match=f"cannot be read: {os.strerror(number)}. Run `./run doctor`"):
        GpiodSource(kernel.devices).open([17])
    assert kernel.claimed is None


def test_the_chip_may_go_away_and_come_back_under_another_number(kernel):
    source = GpiodSource(kernel.devices, kernel.clock)
    with PanelReader(
        source, PinSettings().buttons(), InputSettings(), kernel.clock, threaded=False
    ) as reader:
        kernel.gone = True
        (kernel.devices / "gpiochip0").unlink()
        reader.read()
        assert "gone away" in reader.problem

        kernel.gone = False
        kernel.plug(4, "pinctrl-bcm2711")
        kernel.clock.now_us += RETRY_US
        reader.read()
        kernel.edge(17, True)
        kernel.clock.now_us += 5 * MS
        assert [signal.pin for signal in reader.read().signals] == [17]
        assert reader.problem is None


@pytest.mark.parametrize(("library", "message"), [(None, "not installed"), (SimpleNamespace(), "version 1")])
def test_without_gpiod_2_the_fix_is_named_or_auto_turns_to_rpi_gpio(monkeypatch, library, message):
    monkeypatch.setitem(sys.modules, "gpiod", library)
    monkeypatch.setattr("cabinet.inputs.backends.find_spec", lambda name: None)
    with pytest.raises(CabinetError, match=f"{message}.*pip install"):
        hardware_source("auto").open([17])

    monkeypatch.setattr("cabinet.inputs.backends.find_spec", lambda name: name == "RPi")
    assert hardware_source("auto").name == "rpi-gpio"
    assert hardware_source("gpiod").name == "gpiod"


def test_auto_prefers_gpiod(monkeypatch):
    monkeypatch.setattr("cabinet.inputs.backends.find_spec", lambda name: name == "RPi")
    assert hardware_source("auto").name == "gpiod"
    assert hardware_source("rpi-gpio").name == "rpi-gpio"
