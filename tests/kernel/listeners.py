"""The GPIO libraries that `measure_peers` compares, each used as its own manual suggests.

Each is a context manager that takes a debounce time, and calls `on_change(pin, pressed)` as early as it can.
"""

import threading
from contextlib import ExitStack, contextmanager
from datetime import timedelta

import gpiod
import lgpio
from gpiozero import Button
from gpiozero.pins.lgpio import LGPIOFactory
from RPi import GPIO

from cabinet.clock import MS, SECOND
from cabinet.inputs.backends.chip import find_chip
from cabinet.panel import Change
from tests.kernel.presses import PINS
from tests.kernel.readers import reader_on


@contextmanager
def ours(backend, _debounce_us, on_change):
    def watcher(_edges, decisions):
        for decision in decisions:
            on_change(decision.signal.pin, decision.signal.change is Change.PRESS)

    with reader_on(backend) as reader:
        reader.watch(watcher)
        yield


@contextmanager
def gpiozero(debounce_us, on_change):
    with ExitStack() as stack:
        # gpiozero leaves callbacks with lgpio when it closes, and the next edge would crash them.
        stack.callback(lgpio._notify_thread.callbacks.clear)
        factory = stack.enter_context(LGPIOFactory())
        for pin in PINS:
            button = stack.enter_context(Button(pin, bounce_time=debounce_us / SECOND, pin_factory=factory))
            button.when_pressed = lambda button: on_change(button.pin._number, True)
            button.when_released = lambda button: on_change(button.pin._number, False)
        yield


@contextmanager
def rpi_lgpio(debounce_us, on_change):
    """Listens to both edges. With falling edges alone, a bouncing release would count as a press."""
    GPIO.setmode(GPIO.BCM)
    try:
        GPIO.setup(PINS, GPIO.IN, pull_up_down=GPIO.PUD_UP)
        for pin in PINS:
            GPIO.add_event_detect(
                pin, GPIO.BOTH, lambda pin: on_change(pin, not GPIO.input(pin)), debounce_us // MS
            )
        yield
    finally:
        GPIO.cleanup()


@contextmanager
def kernel(debounce_us, on_change):
    settings = gpiod.LineSettings(
        edge_detection=gpiod.line.Edge.BOTH,
        bias=gpiod.line.Bias.PULL_UP,
        debounce_period=timedelta(microseconds=debounce_us),
    )
    done = threading.Event()

    def listen():
        while not done.is_set():
            for event in request.read_edge_events() if request.wait_edge_events(1) else ():
                on_change(event.line_offset, event.event_type is event.Type.FALLING_EDGE)

    with gpiod.request_lines(str(find_chip().path), {tuple(PINS): settings}) as request:
        thread = threading.Thread(target=listen)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
