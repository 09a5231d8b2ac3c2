import threading

import pytest

from cabinet.clock import MS, SECOND, VirtualClock, monotonic_us
from firmware_sim._contacts import IDEAL, WORN
from firmware_sim._header import Fault, VirtualHeader


def opened(clock, **options):
    header = VirtualHeader(clock, **options)
    header.open([17, 27])
    return header


def test_edges_come_only_as_the_clock_reaches_them_and_only_from_claimed_pins():
    clock = VirtualClock()
    header = opened(clock, contact=IDEAL)
    header.tap(17, 1_000, hold_us=5_000)
    header.tap(22, 1_000)

    clock.now_us = 5_999
    assert header.drain() == ([(1_000, 17, True)], 5_999, False)
    assert header.levels() == {17: True, 27: False}
    clock.now_us = 6_000
    assert header.drain().edges == [(6_000, 17, False)]


def test_the_edges_do_not_depend_on_how_often_they_are_read():
    def edges(step_us):
        clock = VirtualClock()
        header = opened(clock, seed=3, contact=WORN)
        header.set_noise(27, per_second=100)
        header.tap(17, 100 * MS)
        header.tap(17, 1 * MS)
        found = []
        for clock.now_us in range(0, 200 * MS + 1, step_us):
            found += header.drain().edges
        return found

    assert len(edges(200 * MS)) > 50
    assert edges(500) == edges(200 * MS)


def test_a_key_that_goes_down_and_up_in_one_frame_still_rests_on_its_contact():
    clock = VirtualClock()
    header = opened(clock, contact=IDEAL)
    header.press(17)
    header.release(17)
    clock.now_us = SECOND

    assert header.drain().edges == [(0, 17, True), (1_000, 17, False)]


def test_a_fault_overrides_the_finger_until_it_is_repaired():
    clock = VirtualClock()
    header = opened(clock, contact=IDEAL)
    header.set_fault(17, Fault.BROKEN)
    header.press(17, 100)
    header.set_fault(17, Fault.CHATTERING, 1_000)
    header.set_fault(17, Fault.STUCK, 1_700)
    header.release(17, 2_000)
    header.set_fault(17, None, 3_000)
    clock.now_us = SECOND

    assert header.drain().edges == [
        (1_000, 17, True),
        (1_500, 17, False),
        (1_700, 17, True),
        (3_000, 17, False),
    ]


def test_a_fault_may_be_given_as_text():
    clock = VirtualClock()
    header = opened(clock)
    header.set_fault(17, "stuck")
    header.set_fault(27, "chattering")
    clock.now_us = 500

    assert header.drain().edges == [(0, 17, True), (0, 27, True), (500, 27, False)]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda header: header.press(99), "no pin 99"),
        (lambda header: header.release(-1), "no pin -1"),
        (lambda header: header.tap("17"), "no pin '17'"),
        (lambda header: header.spike([17]), "BCM number"),
        (lambda header: header.set_fault(40, None), "even in BOARD mode"),
        (lambda header: header.set_contact(28, WORN), "no pin 28"),
        (lambda header: header.set_fault(17, "melted"), "stuck, broken, chattering"),
        (lambda header: header.press(17, contact="worn"), "WORN"),
        (lambda header: header.release(17, contact="worn"), "WORN"),
        (lambda header: header.tap(17, contact="worn"), "WORN"),
        (lambda header: header.set_contact(17, "worn"), "WORN"),
        (lambda header: header.press(17, WORN), "at_us"),
        (lambda header: header.tap(17, hold_us=float("nan")), "hold_us"),
        (lambda header: header.spike(17, width_us=-1), "width_us"),
        (lambda header: header.set_noise(17, "5"), "per_second"),
    ],
)
def test_a_mistake_is_named_at_once_and_leaves_the_header_working(mistake, message):
    clock = VirtualClock()
    header = opened(clock, contact=IDEAL)

    with pytest.raises(ValueError, match=message):
        mistake(header)

    header.press(27)
    clock.now_us = SECOND
    assert header.drain().edges == [(0, 27, True)]


def test_a_press_wakes_a_reader_on_another_thread():
    header = opened(monotonic_us, contact=IDEAL)
    edges = []

    def read():
        while not edges:
            header.wait(None)
            edges.extend(header.drain().edges)

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    header.press(17, monotonic_us() + 2 * MS)
    reader.join(10)

    assert [(edge.pin, edge.closed) for edge in edges] == [(17, True)]
