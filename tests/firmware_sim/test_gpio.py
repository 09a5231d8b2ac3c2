import sys
import threading
from queue import Queue

import pytest

import firmware_sim.gpio
from cabinet.clock import MS, monotonic_us
from firmware_sim import IDEAL, Fault
from tests.firmware_sim.gpio_habits import TAP, TIMEOUT_SECONDS, Habits
from tests.waiting import until


@pytest.fixture
def gpio():
    return firmware_sim.gpio


@pytest.fixture
def play(gpio):
    header = gpio.header
    touched = set()

    def play(pin, edges):
        touched.add(pin)
        # Under its lock the header cannot be read, so no stall of ours can push an edge into the past.
        with header._changed:
            start_us = monotonic_us()
            for t_ms, closed in edges:
                header.set_fault(pin, Fault.STUCK if closed else None, start_us + t_ms * MS)
        until(lambda: monotonic_us() > start_us + edges[-1][0] * MS)

    yield play
    for pin in touched:
        header.set_fault(pin, None)


class TestTheSimulatedModule(Habits):
    def test_the_header_presses_its_buttons(self, gpio):
        gpio.add_event_detect(17, gpio.RISING)
        gpio.header.tap(17, hold_us=5 * MS, contact=IDEAL)
        until(lambda: gpio.event_detected(17))
        assert gpio.input(17) == gpio.HIGH

    def test_a_press_on_a_pulled_down_pin_is_a_rising_edge_and_reads_high(self, gpio, play, settle):
        gpio.setup(22, gpio.IN, pull_up_down=gpio.PUD_DOWN)
        gpio.add_event_detect(22, gpio.RISING)
        settle()
        assert (gpio.input(22), gpio.event_detected(22)) == (gpio.LOW, False)
        play(22, [(0, True)])
        settle()
        assert (gpio.input(22), gpio.event_detected(22)) == (gpio.HIGH, True)

    def test_both_libraries_keywords_and_defaults_are_taken(self, gpio):
        gpio.setup(channel=22, direction=gpio.IN, initial=-1)
        gpio.add_event_detect(gpio=22, edge=gpio.BOTH, bouncetime=-666)
        gpio.add_event_callback(gpio=22, callback=print)
        gpio.cleanup(channel=22)
        with pytest.raises(RuntimeError, match="channel first"):
            gpio.input(22)

    def test_waiting_may_follow_the_same_detection_which_then_goes_on(self, gpio, play, settle):
        gpio.add_event_detect(17, gpio.FALLING)
        assert gpio.wait_for_edge(17, gpio.FALLING, timeout=1) is None
        results = []
        waiter = threading.Thread(target=lambda: results.append(gpio.wait_for_edge(17, gpio.FALLING)))
        waiter.start()
        while waiter.is_alive():
            play(17, TAP)
        assert results == [17]
        settle()
        gpio.event_detected(17)
        play(17, TAP)
        until(lambda: gpio.event_detected(17))

    @pytest.mark.parametrize("other", [{"edge": 31}, {"bouncetime": 5}, {"callback": print}])
    def test_waiting_conflicts_with_any_other_detection(self, gpio, other):
        gpio.add_event_detect(17, **{"edge": gpio.FALLING, **other})
        with pytest.raises(RuntimeError, match="Conflicting"):
            gpio.wait_for_edge(17, gpio.FALLING, timeout=1)

    @pytest.mark.parametrize(
        ("callback", "message"),
        [
            (sys.exit, "ends only that callback"),
            (lambda _: pytest.fail("not an Exception"), "not an Exception"),
            (lambda _: firmware_sim.gpio.wait_for_edge(22, firmware_sim.gpio.BOTH), "inside a callback"),
        ],
    )
    def test_no_callback_stops_the_other_pins(self, gpio, play, settle, capsys, callback, message):
        gpio.setup(22, gpio.IN)
        gpio.add_event_detect(17, gpio.FALLING, callback)
        play(17, TAP)
        settle()
        assert message in capsys.readouterr().err

    def test_an_output_calls_back_through_a_jumper(self, gpio):
        calls = Queue()
        gpio.setup(20, gpio.OUT)
        gpio.header.connect(20, 17)
        try:
            gpio.add_event_detect(17, gpio.RISING, calls.put)
            gpio.output(20, gpio.HIGH)
            assert calls.get(timeout=TIMEOUT_SECONDS) == 17
        finally:
            gpio.header.connect(None, 17)

    def test_outputs_and_pwm_are_read_back(self, gpio):
        def read():
            return gpio.header.output_level(18), gpio.header.pwm_frequency(18)

        assert read() == (None, None)
        gpio.setup(18, gpio.OUT, initial=gpio.HIGH)
        pwm = gpio.PWM(18, 50)
        assert read() == (1, None)
        pwm.start(25)
        gpio.output(18, gpio.LOW)
        assert read() == (0.25, 50)
        pwm.ChangeDutyCycle(100)
        pwm.ChangeFrequency(440)
        assert (read(), gpio.input(18)) == ((1, 440), gpio.HIGH)
        pwm.stop()
        assert (read(), gpio.input(18)) == ((0, None), gpio.LOW)
        pwm.start(10)
        gpio.cleanup(18)
        pwm.ChangeDutyCycle(20)
        assert read() == (None, None)

    def test_a_pin_has_one_pwm_which_stops_when_it_is_dropped(self, gpio):
        gpio.setup(18, gpio.OUT)
        pwm = gpio.PWM(18, 50)
        pwm.start(50)
        with pytest.raises(RuntimeError, match="already exists"):
            gpio.PWM(18, 60)
        assert gpio.header.output_level(18) == 0.5
        del pwm
        assert gpio.header.output_level(18) == 0

    @pytest.mark.parametrize(
        ("mistake", "error", "message"),
        [
            (lambda g: g.PWM(17, 50), RuntimeError, "as an output first"),
            (lambda g: g.PWM(18, 0), ValueError, "frequency"),
            (lambda g: g.PWM(18, 50).start(101), ValueError, "dutycycle"),
            (lambda g: g.output(18, "0"), ValueError, "Value must be"),
            (lambda g: g.output([18, 19], [1]), RuntimeError, "Number of channels"),
            (lambda g: g.setup("18", g.OUT), ValueError, "must be an integer"),
            (lambda g: g.header.connect(99, 17), ValueError, "no pin 99"),
        ],
    )
    def test_a_mistake_with_an_output_raises(self, gpio, mistake, error, message):
        gpio.setup([18, 19], gpio.OUT)
        with pytest.raises(error, match=message):
            mistake(gpio)

    def test_cleaning_up_twice_is_warned_of_at_the_callers_line(self, gpio):
        gpio.cleanup()
        with pytest.warns(RuntimeWarning, match="nothing to clean up") as warned:
            gpio.cleanup()
        assert warned[0].filename == __file__
