"""Programs written for RPi.GPIO and for gpiozero run on the simulator."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from firmware_sim import IDEAL, gpio
from tests.waiting import until

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "simulator.md").read_text("utf-8").split("## RPi.GPIO without a Pi")[1]
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def gpiozero():
    library = pytest.importorskip("gpiozero")
    real_modules = {name: sys.modules[name] for name in ("RPi", "RPi.GPIO") if name in sys.modules}
    with gpio.pin_factory() as library.Device.pin_factory:
        yield library
    library.Device.pin_factory = None
    gpio.setwarnings(True)
    del sys.modules["RPi"], sys.modules["RPi.GPIO"]
    sys.modules.update(real_modules)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_manuals_examples_run_cleanly(example):
    if "gpiozero" in example:
        pytest.importorskip("gpiozero")
    done = subprocess.run(
        [sys.executable, "-c", example], cwd=ROOT, capture_output=True, text=True, timeout=60
    )

    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("pull_up", [True, False])
@pytest.mark.parametrize("bounce_time", [None, 0.005])
def test_a_button_lights_an_led(gpiozero, pull_up, bounce_time):
    with gpiozero.Button(6, pull_up=pull_up, bounce_time=bounce_time) as button, gpiozero.LED(18) as led:
        button.when_pressed, button.when_released = led.on, led.off
        assert (button.is_pressed, gpio.header.output_level(18)) == (False, 0)

        gpio.header.press(6, contact=IDEAL)
        until(lambda: gpio.header.output_level(18) == 1)
        assert button.is_pressed and led.is_lit

        gpio.header.release(6, contact=IDEAL)
        until(lambda: gpio.header.output_level(18) == 0)
    assert gpio.header.output_level(18) is None


def test_a_dimmed_led_reads_back(gpiozero):
    with gpiozero.PWMLED(18, frequency=200) as led:
        led.value = 0.25
        assert (gpio.header.output_level(18), gpio.header.pwm_frequency(18)) == (0.25, 200)
