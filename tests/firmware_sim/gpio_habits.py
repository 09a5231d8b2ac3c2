"""How RPi.GPIO behaves. These tests run on `firmware_sim.gpio`, and in the kernel rig on the real rpi-lgpio.

They need two fixtures: `gpio`, the module; and `play`, which takes `(t_ms, closed)` edges of a BCM pin and
returns once they have happened.
"""

import threading
from queue import Queue

import pytest

from cabinet.clock import MS, monotonic_us
from tests.waiting import until

TIMEOUT_SECONDS = 20
MARKER = 27
TAP = [(0, True), (5, False)]
BOUNCY_TAP = [(0, True), (1, False), (2, True), (60, False), (61, True), (62, False)]


class Habits:
    @pytest.fixture(autouse=True)
    def _two_buttons(self, gpio):
        gpio.setwarnings(True)
        gpio.setmode(gpio.BCM)
        gpio.setup([17, MARKER], gpio.IN, pull_up_down=gpio.PUD_UP)
        yield
        gpio.setwarnings(False)
        gpio.cleanup()

    @pytest.fixture
    def settle(self, gpio, play):
        """Waits for all pending callbacks, by queuing one more on another pin: they run in order."""

        def settle():
            marks = Queue()
            gpio.add_event_detect(MARKER, gpio.RISING, callback=marks.put)
            play(MARKER, [(50, True), (51, False)])
            marks.get(timeout=TIMEOUT_SECONDS)
            gpio.remove_event_detect(MARKER)

        return settle

    def test_the_constants_have_the_originals_values(self, gpio):
        assert (gpio.BOARD, gpio.BCM, gpio.OUT, gpio.IN, gpio.LOW, gpio.HIGH) == (10, 11, 0, 1, 0, 1)
        assert (gpio.PUD_OFF, gpio.PUD_DOWN, gpio.PUD_UP) == (20, 21, 22)
        assert (gpio.RISING, gpio.FALLING, gpio.BOTH) == (31, 32, 33)

    def test_the_names_that_gpiozero_needs_are_there(self, gpio):
        assert (gpio.UNKNOWN, gpio.SERIAL, gpio.SPI, gpio.I2C, gpio.HARD_PWM) == (-1, 40, 41, 42, 43)

    def test_a_pressed_button_reads_low(self, gpio, play):
        assert gpio.input(17) == gpio.HIGH
        play(17, [(0, True)])
        assert gpio.input(17) == gpio.LOW

    def test_a_pin_that_is_pulled_down_reads_low(self, gpio):
        gpio.setup(22, gpio.IN, pull_up_down=gpio.PUD_DOWN)
        assert gpio.input(22) == gpio.LOW

    @pytest.mark.parametrize(("edge", "count"), [("FALLING", 3), ("RISING", 3), ("BOTH", 6)])
    def test_every_bounce_calls_back_with_the_channel_alone(self, gpio, play, settle, edge, count):
        calls = []
        gpio.add_event_detect(17, getattr(gpio, edge), callback=lambda *given: calls.append(given))
        play(17, BOUNCY_TAP)
        settle()
        assert calls == [(17,)] * count

    @pytest.mark.parametrize(("edge", "seen"), [("FALLING", True), ("RISING", False)])
    def test_a_press_is_a_falling_edge(self, gpio, play, settle, edge, seen):
        gpio.add_event_detect(17, getattr(gpio, edge))
        play(17, [(0, True)])
        settle()
        assert [gpio.event_detected(17), gpio.event_detected(17)] == [seen, False]

    def test_a_slow_callback_holds_up_all_others_which_then_read_a_later_level(self, gpio, play):
        go_on, seen = threading.Event(), Queue()
        gpio.add_event_detect(MARKER, gpio.FALLING, callback=lambda _: go_on.wait(TIMEOUT_SECONDS))
        gpio.add_event_detect(17, gpio.FALLING, callback=lambda pin: seen.put(gpio.input(pin)))
        play(MARKER, TAP)
        play(17, TAP)
        go_on.set()
        assert seen.get(timeout=TIMEOUT_SECONDS) == gpio.HIGH

    def test_bouncetime_waits_for_quiet(self, gpio, play, settle):
        calls_us, start_us = [], monotonic_us()
        gpio.add_event_detect(17, gpio.BOTH, lambda _: calls_us.append(monotonic_us()), bouncetime=20)
        play(17, BOUNCY_TAP)
        until(lambda: len(calls_us) >= 2)
        settle()
        assert len(calls_us) == 2
        assert calls_us[0] - start_us >= 22 * MS

    def test_bouncetime_swallows_a_tap_shorter_than_itself(self, gpio, play, settle):
        calls = []
        gpio.add_event_detect(17, gpio.BOTH, calls.append, bouncetime=20)
        play(17, [(0, True), (40, False), (80, True), (85, False)])
        settle()
        assert len(calls) == 2

    def test_bouncetime_on_falling_edges_takes_a_bouncing_release_for_a_press(self, gpio, play, settle):
        calls = []
        gpio.add_event_detect(17, gpio.FALLING, calls.append, bouncetime=20)
        play(17, BOUNCY_TAP)
        until(lambda: len(calls) >= 2)
        settle()
        assert calls == [17, 17]

    def test_a_callback_that_raises_is_printed_and_the_next_still_runs(self, gpio, play, settle, capsys):
        calls = []
        gpio.add_event_detect(17, gpio.FALLING, callback=lambda _: 1 / 0)
        gpio.add_event_callback(17, calls.append)
        play(17, TAP)
        settle()
        assert calls == [17]
        assert "division by zero" in capsys.readouterr().err

    def test_removing_detection_ends_the_callbacks(self, gpio, play, settle):
        calls = []
        gpio.add_event_detect(17, gpio.BOTH, calls.append)
        gpio.remove_event_detect(17)
        play(17, TAP)
        settle()
        assert calls == []

    def test_waiting_for_an_edge_gives_the_channel_or_none(self, gpio, play):
        assert gpio.wait_for_edge(17, gpio.FALLING, timeout=5) is None
        results = []
        waiter = threading.Thread(
            target=lambda: results.append(
                gpio.wait_for_edge(17, gpio.FALLING, timeout=TIMEOUT_SECONDS * 1_000)
            )
        )
        waiter.start()
        while waiter.is_alive():
            play(17, TAP)
        assert results == [17]

    def test_board_mode_counts_the_headers_pins(self, gpio, play):
        gpio.cleanup()
        assert gpio.getmode() is None
        gpio.setmode(gpio.BOARD)
        calls = Queue()
        gpio.setup(11, gpio.IN, pull_up_down=gpio.PUD_UP)
        gpio.add_event_detect(11, gpio.FALLING, calls.put)
        play(17, TAP)
        assert calls.get(timeout=TIMEOUT_SECONDS) == 11
        for unusable in (1, 6, 27, 41):
            with pytest.raises(ValueError, match="channel sent is invalid"):
                gpio.setup(unusable, gpio.IN)

    def test_an_output_reads_back(self, gpio):
        gpio.setup([20, 21], gpio.OUT, initial=gpio.HIGH)
        gpio.output(21, False)
        assert [gpio.input(20), gpio.input(21)] == [1, 0]
        assert [gpio.gpio_function(20), gpio.gpio_function(17)] == [gpio.OUT, gpio.IN]

    def test_pulling_an_i2c_pin_is_warned_of(self, gpio):
        with pytest.warns(Warning, match="physical pull up"):
            gpio.setup(2, gpio.IN, pull_up_down=gpio.PUD_UP)

    @pytest.mark.parametrize(
        ("mistake", "error", "message"),
        [
            (lambda g: g.setmode(g.BOARD), ValueError, "different mode"),
            (lambda g: (g.cleanup(), g.setmode(0)), ValueError, "invalid mode"),
            (lambda g: (g.cleanup(), g.setup(17, g.IN)), RuntimeError, "set pin numbering mode"),
            (lambda g: g.setup(54, g.IN), ValueError, "channel sent is invalid"),
            (lambda g: g.setup(22, 7), ValueError, "invalid direction"),
            (lambda g: g.setup(22, g.IN, pull_up_down=1), ValueError, "Invalid value for pull_up_down"),
            (lambda g: g.setup(22, g.IN, initial=1), ValueError, "not valid for inputs"),
            (lambda g: g.setup(22, g.OUT, pull_up_down=g.PUD_UP), ValueError, "not valid for outputs"),
            (lambda g: g.input(22), RuntimeError, "the GPIO channel first"),
            (lambda g: (g.cleanup(17), g.input(17)), RuntimeError, "the GPIO channel first"),
            (lambda g: g.output(17, 1), RuntimeError, "not been set up as an OUTPUT"),
            (lambda g: g.output([20, 21], [1, 0, 1]), RuntimeError, "Number of channels"),
            (lambda g: g.add_event_detect(22, g.BOTH), RuntimeError, "as an input first"),
            (lambda g: g.add_event_detect(17, 0), ValueError, "RISING, FALLING or BOTH"),
            (lambda g: g.add_event_detect(17, g.BOTH, callback=1), TypeError, "must be callable"),
            (lambda g: g.add_event_detect(17, g.BOTH, bouncetime=0), ValueError, "greater than 0"),
            (lambda g: [g.add_event_detect(17, g.BOTH) for _ in "12"], RuntimeError, "Conflicting"),
            (lambda g: g.add_event_callback(17, print), RuntimeError, "add_event_detect first"),
            (lambda g: g.wait_for_edge(17, g.BOTH, timeout=0), ValueError, "greater than 0"),
        ],
    )
    def test_a_mistake_raises(self, gpio, mistake, error, message):
        with pytest.raises(error, match=message):
            mistake(gpio)
