import threading
from queue import Queue

import pytest

from cabinet.clock import MS, SECOND, VirtualClock, monotonic_us
from cabinet.errors import CabinetError
from cabinet.inputs.edges import Edge, PinsBusy
from cabinet.inputs.reader import RETRY_US, PanelReader
from cabinet.panel import START
from cabinet.settings.pins import PinSettings
from cabinet.settings.switches import InputSettings
from firmware_sim import IDEAL, WORN, Fault, VirtualHeader
from tests.waiting import until

BUTTONS = PinSettings().buttons()
GONE = CabinetError("The chip has gone.")


class FailingHeader(VirtualHeader):
    """A header that can fail in the ways that real pins do."""

    def __init__(self, clock):
        super().__init__(clock, contact=IDEAL)
        self.error = None
        self.busy = set()
        self.drops_edges = self.reports_loss = False
        self.is_open = False
        self.opens = 0
        self.waits = []
        self.starved = threading.Lock()

    def open(self, pins):
        if pins:
            assert not self.is_open
            self.opens += 1
            if self.error:
                raise self.error
            if taken := self.busy & set(pins):
                raise PinsBusy(f"GPIO{min(taken)} is held.", [min(taken)])
        self.is_open = bool(pins)
        super().open(pins)

    def drain(self):
        if self.error:
            raise self.error
        drained = super().drain()
        return drained._replace(edges=[], lost=self.reports_loss) if self.drops_edges else drained

    def wait(self, timeout_us):
        self.waits.append(timeout_us)
        super().wait(timeout_us)
        with self.starved:
            pass


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def header(clock):
    return FailingHeader(clock)


@pytest.fixture
def reader(header, clock):
    with reader_on(header, clock) as reader:
        yield reader


@pytest.fixture
def after(reader, clock):
    """A function that advances the clock, and returns the signals that the game then reads."""

    def after(t_us):
        clock.now_us += t_us
        return read_signals(reader)

    return after


def reader_on(header, clock, threaded=False):
    return PanelReader(header, BUTTONS, InputSettings(), clock, threaded=threaded)


def read_signals(reader):
    """The new signals, as strings such as "17 press"."""
    return [f"{signal.pin} {signal.change}" for signal in reader.read().signals]


def test_a_tap_is_reported_once_and_counted(header, reader, after):
    header.tap(17, 1 * MS, contact=WORN)
    assert after(100 * MS) == ["17 press", "17 release"]
    assert after(100 * MS) == []
    assert reader.health()[17].presses == 1
    assert (reader.name, reader.problem) == ("sim", None)


def test_known_time_waits_at_an_undecided_contact_and_then_catches_up(header, reader, clock):
    header.spike(17, 5 * MS)
    clock.now_us = 6 * MS
    assert reader.read() == ([], 5 * MS)
    clock.now_us = SECOND
    assert reader.read() == ([], SECOND)


def test_a_button_that_is_down_at_the_start_is_no_press(header, clock):
    header.press(17)
    with reader_on(header, clock) as reader:
        clock.now_us = SECOND
        assert read_signals(reader) == []
        assert reader.health()[17].down


def test_pins_that_cannot_be_claimed_are_reported_and_retried_once_a_second(header, clock):
    header.error = GONE
    with reader_on(header, clock) as reader:
        for clock.now_us in range(0, 3 * RETRY_US, 10 * MS):
            assert reader.read() == ([], clock.now_us)
        assert (reader.problem, header.opens) == ("The chip has gone.", 3)


def test_losing_the_pins_releases_what_was_held_and_play_resumes_when_they_return(header, reader, after):
    header.press(17, 1 * MS)
    header.set_fault(27, Fault.CHATTERING, 1 * MS)
    assert after(SECOND) == ["17 press", "27 chattering"]

    header.error = GONE
    assert after(MS) == ["17 release", "27 recovered"]
    assert after(MS) == []
    assert reader.problem
    assert not header.is_open
    assert not reader.health()[17].down

    header.error = None
    header.set_fault(27, None)
    assert after(RETRY_US) == []
    assert reader.problem is None
    header.tap(22)
    assert after(100 * MS) == ["22 press", "22 release"]


def test_an_overflow_is_made_up_for_from_the_levels_at_once(header, after):
    header.press(17, 1 * MS)
    assert after(10 * MS) == ["17 press"]
    header.drops_edges = header.reports_loss = True
    header.release(17)
    header.press(27)
    after(MS)
    header.drops_edges = False
    assert after(20 * MS) == ["27 press", "17 release"]


def test_a_release_that_is_lost_without_a_sign_does_not_leave_the_button_down(header, after):
    header.press(17, 1 * MS)
    assert after(10 * MS) == ["17 press"]
    header.drops_edges = True
    header.release(17)
    assert after(200 * MS) + after(20 * MS) == ["17 release"]


def test_rewiring_releases_the_old_buttons_and_reads_the_new(header, reader, after, clock):
    header.press(17, 1 * MS)
    after(10 * MS)
    reader.rewire({8: START})
    header.press(8, clock() + MS)
    header.press(27, clock() + MS)
    clock.now_us += 10 * MS
    assert [signal[1:3] for signal in reader.read().signals] == [("release", BUTTONS[17]), ("press", START)]


def test_a_busy_pin_is_skipped_only_if_it_has_no_button(header, reader):
    header.busy = {7, 8}
    reader.rewire(dict.fromkeys((7, 8, 9)))
    assert (reader.problem, list(reader.health())) == (None, [9])
    reader.rewire({7: None, 8: START, 9: None})
    assert reader.problem == "GPIO8 is held."
    reader.rewire({7: None})
    assert reader.problem == "GPIO7 is held."


@pytest.mark.parametrize("early", [True, False])
def test_a_watcher_gets_the_levels_and_then_every_edge_and_decision(header, clock, early):
    edges, decisions = [], []

    def watcher(new_edges, new_decisions):
        edges.extend(new_edges)
        decisions.extend(new_decisions)

    header.press(27)
    reader = reader_on(header, clock)
    if early:
        reader.watch(watcher)
    with reader:
        if not early:
            reader.watch(watcher)
        header.press(17, 1 * MS)
        clock.now_us = 10 * MS
        reader.read()

    assert edges == [*(Edge(0, pin, pin == 27) for pin in BUTTONS), Edge(1 * MS, 17, True)]
    assert [(decision.signal.pin, decision.dated_us) for decision in decisions] == [(17, 1 * MS)]


def test_a_watcher_that_fails_is_logged_once_and_play_goes_on(header, reader, after, caplog):
    reader.watch(lambda edges, decisions: 1 / 0)
    header.tap(17, 1 * MS)
    assert after(10 * MS) + after(100 * MS) == ["17 press", "17 release"]
    assert caplog.text.count("ZeroDivisionError") == 1


def test_the_thread_reports_a_tap_unasked_and_then_sleeps_without_a_timer():
    header, heard = FailingHeader(monotonic_us), Queue()

    def watcher(edges, decisions):
        for decision in decisions:
            heard.put((decision.signal.change, threading.current_thread().name))

    with reader_on(header, monotonic_us, threaded=True) as reader:
        reader.watch(watcher)
        header.tap(17, hold_us=5 * MS)
        assert [heard.get(timeout=20), heard.get(timeout=20)] == [("press", "panel"), ("release", "panel")]
        until(lambda: header.waits[-1] is None)
    assert not header.is_open


def test_reading_an_idle_panel_keeps_time_without_waking_the_thread(header, clock):
    header.wake = lambda: pytest.fail("woken")
    with reader_on(header, clock, threaded=True) as reader:
        try:
            for clock.now_us in range(0, SECOND, 16 * MS):
                assert reader.read().known_us == clock.now_us
        finally:
            del header.wake


def test_a_starved_thread_neither_delays_a_press_nor_lets_time_pass_it(header, clock):
    with reader_on(header, clock, threaded=True) as reader, header.starved:
        header.press(17, 1 * MS)
        clock.now_us = 1 * MS + 100
        assert reader.read() == ([], 1 * MS)
        clock.now_us = 500 * MS
        assert read_signals(reader) == ["17 press"]


@pytest.mark.parametrize("where", ["wait", "drain"])
def test_the_thread_outlives_an_unexpected_error(header, clock, caplog, where):
    with reader_on(header, clock, threaded=True) as reader:
        setattr(header, where, lambda *_: 1 / 0)
        header.wake()
        until(lambda: reader.problem and not header.is_open)
        assert "ZeroDivisionError" in reader.problem
        assert "ZeroDivisionError" in caplog.text

        delattr(header, where)
        reader.rewire(BUTTONS)
        until(lambda: reader.problem is None)
        header.press(17)
        clock.now_us += 10 * MS
        assert read_signals(reader) == ["17 press"]
