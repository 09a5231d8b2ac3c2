"""Each public name of `firmware_sim` and its `gpio` in release 1.0.0, with each documented argument."""

import queue
import threading

import pytest

import firmware_sim
from firmware_sim import IDEAL, NEW, TYPICAL, WORN, Contact, Event, Fault, Panels, VirtualHeader
from firmware_sim import gpio as GPIO
from tests.waiting import until

PINS = {
    **{"p1.hand1": 17, "p1.hand2": 27, "p1.hand3": 22, "p1.hand4": 10, "p1.hand5": 9},
    **{"p2.hand1": 25, "p2.hand2": 5, "p2.hand3": 6, "p2.hand4": 12, "p2.hand5": 13},
    **{"p1.left": 23, "p1.right": 24, "p2.left": 26, "p2.right": 16, "start": 11, "coin": 4, "service": 7},
}
GPIO_CONSTANTS = {
    **{"BOARD": 10, "BCM": 11, "OUT": 0, "IN": 1, "LOW": 0, "HIGH": 1},
    **{"PUD_OFF": 20, "PUD_DOWN": 21, "PUD_UP": 22, "RISING": 31, "FALLING": 32, "BOTH": 33},
}


def summary(events):
    return [(event.button, event.event) for event in events]


def test_a_star_import_gives_each_name():
    names = {"IDEAL", "NEW", "TYPICAL", "WORN", "Contact", "Event", "Fault", "Panels", "VirtualHeader"}
    functions = {
        *("setmode", "getmode", "setwarnings", "setup", "gpio_function", "cleanup", "input", "output"),
        *("add_event_detect", "add_event_callback", "remove_event_detect", "event_detected", "wait_for_edge"),
    }
    assert names <= set(firmware_sim.__all__)
    assert {*functions, *GPIO_CONSTANTS, "VERSION", "header"} <= set(GPIO.__all__)


def test_each_button_has_its_name_and_its_pin():
    for button, pin in PINS.items():
        panels = Panels()
        panels.tap(button)
        assert [(event.button, event.pin, event.event) for event in panels.advance(100)] == [
            (button, pin, "press"),
            (button, pin, "release"),
        ]


def test_presses_are_dated_by_first_contact():
    panels = Panels(seed=3, contact=TYPICAL)
    panels.press("p1.left", at_ms=1.0, contact=WORN)
    panels.press(button="p2.left", at_ms=1.4, contact=NEW)
    panels.release("p1.left", at_ms=50, contact=IDEAL)
    first, second = panels.advance(ms=20)
    assert isinstance(first, Event)
    assert first == Event(t_us=1000, at_us=first.at_us, pin=23, button="p1.left", event="press")
    assert (second.t_us, second.button, panels.now_ms) == (1400, "p2.left", 20)
    assert first.t_us < first.at_us <= second.at_us
    panels.release("p2.left")
    assert summary(panels.advance(100)) == [("p2.left", "release"), ("p1.left", "release")]


def test_a_tap_lasts_60_ms_unless_told():
    panels = Panels(contact=IDEAL)
    panels.tap("start")
    panels.tap("start", at_ms=100, hold_ms=25, contact=IDEAL)
    assert [event.t_us for event in panels.advance(200)] == [0, 60_000, 100_000, 125_000]


def test_only_a_long_spike_is_a_press():
    panels = Panels()
    panels.spike("coin")
    panels.spike("start", at_ms=10, width_ms=20)
    assert summary(panels.advance(100)) == [("start", "press"), ("start", "release")]


def test_each_fault_gives_its_events_and_none_ends_it():
    panels = Panels()
    panels.set_fault("p1.hand1", Fault.STUCK)
    panels.set_fault("p1.hand2", fault=Fault.BROKEN)
    panels.tap("p1.hand2", at_ms=10)
    panels.set_fault("p1.hand3", Fault.CHATTERING, at_ms=20)
    assert summary(panels.advance(1000)) == [("p1.hand1", "press"), ("p1.hand3", "chattering")]
    panels.set_fault("p1.hand3", None)
    assert {("p1.hand3", "recovered"), ("p1.hand1", "stuck")} <= set(summary(panels.advance(61_000)))
    assert (Fault.STUCK, Fault.BROKEN, Fault.CHATTERING) == ("stuck", "broken", "chattering")


def test_a_seed_repeats_the_bounces_of_your_own_contact():
    def events(seed):
        own = Contact(least_bounce_us=500, mean_bounce_us=2000, most_bounce_us=5000, dropouts_per_second=1)
        panels = Panels(seed=seed, contact=own)
        panels.tap("p1.left")
        return panels.advance(200)

    assert events(1) == events(1) != events(2)


def test_the_named_contacts_keep_their_figures():
    assert [
        (contact.least_bounce_us, contact.mean_bounce_us, contact.most_bounce_us, contact.dropouts_per_second)
        for contact in (IDEAL, NEW, TYPICAL, WORN)
    ] == [(0, 0, 0, 0), (20, 250, 600, 0), (0, 1560, 6200, 2), (3000, 4600, 6200, 10)]


def test_a_wrong_name_or_a_time_in_the_past_is_a_value_error():
    panels = Panels()
    panels.advance(10)
    with pytest.raises(ValueError):
        panels.press("p1.hand6")
    with pytest.raises(ValueError):
        panels.tap("start", at_ms=5)


@pytest.fixture
def pin():
    """GPIO17, set up as an input on a switch that is open. Afterward the switch is open again."""
    GPIO.setwarnings(False)
    GPIO.setmode(GPIO.BCM)
    GPIO.setup(17, GPIO.IN, pull_up_down=GPIO.PUD_UP)
    until(lambda: GPIO.input(17) == GPIO.HIGH)
    yield 17
    GPIO.header.set_fault(17, None)
    GPIO.header.release(17)
    GPIO.cleanup()
    GPIO.setwarnings(True)


def test_the_gpio_constants_are_those_of_rpi_gpio():
    assert {name: getattr(GPIO, name) for name in GPIO_CONSTANTS} == GPIO_CONSTANTS
    assert isinstance(GPIO.VERSION, str)
    assert isinstance(GPIO.header, VirtualHeader)


def test_gpio_outputs_read_back_in_board_numbering():
    GPIO.setmode(GPIO.BOARD)
    try:
        GPIO.setup([11, 13], GPIO.OUT, initial=GPIO.HIGH)
        GPIO.setup(chanlist=15, direction=GPIO.IN, pull_up_down=GPIO.PUD_OFF)
        GPIO.output(channel=13, value=GPIO.LOW)
        assert [GPIO.input(channel=channel) for channel in (11, 13, 15)] == [GPIO.HIGH, GPIO.LOW, GPIO.HIGH]
        assert [GPIO.gpio_function(channel) for channel in (11, 15)] == [GPIO.OUT, GPIO.IN]
        GPIO.setup(16, GPIO.IN, GPIO.PUD_DOWN)
        assert GPIO.input(16) == GPIO.LOW
        GPIO.cleanup(chanlist=11)
        assert GPIO.getmode() == GPIO.BOARD
        with pytest.raises(RuntimeError):
            GPIO.input(11)
    finally:
        GPIO.cleanup()
    assert GPIO.getmode() is None


def test_the_header_moves_a_gpio_input(pin):
    GPIO.header.press(pin)
    until(lambda: GPIO.input(pin) == GPIO.LOW)
    GPIO.header.release(pin)
    until(lambda: GPIO.input(pin) == GPIO.HIGH)
    GPIO.header.set_fault(pin=pin, fault=Fault.STUCK)
    until(lambda: GPIO.input(pin) == GPIO.LOW)


@pytest.mark.parametrize("edge", ["FALLING", "RISING", "BOTH"])
def test_gpio_callbacks_get_the_channel(pin, edge):
    first, second = queue.SimpleQueue(), queue.SimpleQueue()
    GPIO.add_event_detect(pin, edge=getattr(GPIO, edge), callback=first.put, bouncetime=1)
    GPIO.add_event_callback(pin, callback=second.put)
    GPIO.header.tap(pin, hold_us=30_000)
    assert (first.get(timeout=20), second.get(timeout=20)) == (pin, pin)
    assert GPIO.event_detected(pin)
    GPIO.remove_event_detect(pin)
    assert not GPIO.event_detected(pin)


def test_wait_for_edge_gives_the_channel_or_none(pin):
    GPIO.setup(22, GPIO.IN, pull_up_down=GPIO.PUD_UP)
    assert GPIO.wait_for_edge(22, GPIO.FALLING, bouncetime=1, timeout=1) is None
    seen = threading.Event()

    def spike_until_seen():
        while not seen.wait(0.002):
            GPIO.header.spike(pin, width_us=200)

    spiking = threading.Thread(target=spike_until_seen)
    spiking.start()
    try:
        assert GPIO.wait_for_edge(channel=pin, edge=GPIO.FALLING, timeout=20_000) == pin
    finally:
        seen.set()
        spiking.join()
