import pytest

from cabinet.settings import Settings
from cabinet.system.os_files import System
from cabinet.system.pin_conflicts import pin_conflicts
from tests.system.scratch import PI_4, PI_5, make_pi, put

# What Raspberry Pi OS ships with, less the comments.
STOCK = """dtparam=audio=on
camera_auto_detect=1
dtoverlay=vc4-kms-v3d
#dtparam=spi=on
[cm5]
dtoverlay=dwc2,dr_mode=host
[all]
"""


def conflicts(root, config, model=PI_4):
    put(make_pi(root, model), "/boot/firmware/config.txt", config)
    return pin_conflicts(System(root), Settings().pins.buttons())


@pytest.mark.parametrize(
    ("config", "pins"),
    [
        (STOCK, []),
        ("dtparam=i2c_arm=on,i2s=on\nenable_uart=1\ndtoverlay=hifiberry-dac\ndtoverlay=gpio-shutdown", []),
        ("dtparam=spi=on", [7, 9, 10, 11]),
        ("dtparam=audio=on,spi\r\n", [7, 9, 10, 11]),
        ("dtparam=spi=on\ndtparam=spi=off", []),
        ("dtparam=spi=on\ndtoverlay=spi0-1cs", [9, 10, 11]),
        ("[pi5]\ndtparam=spi=on", []),
        ("[pi5]\n[pi4]\ndtparam=spi=on", [7, 9, 10, 11]),
        ("[none]\n[pi4]\ndtparam=spi=on", []),
        ("dtoverlay=w1-gpio", [4]),
        ("dtoverlay=w1-gpio,gpiopin=8", []),
        ("dtoverlay=w1-gpio\ndtparam=gpiopin=17", [17]),
        ("dtoverlay=gpio-fan,temp=55000", [12]),
        ("dtoverlay=gpio-ir,gpio_pin=27,gpio_pull=4", [27]),
        ("dtoverlay=max98357a", [4]),
        ("dtoverlay=max98357a,no-sdmode", []),
        ("dtoverlay=audremap", [12, 13]),
        ("dtoverlay=audremap,pins_18_19", []),
        ("dtoverlay=pwm,pin=12,func=4", [12]),
        ("dtoverlay=uart3", [4, 5]),
        ("dtoverlay=made-up,reset_pin=25,pin_func=4", [25]),
        ("gpio=5-6,16=op,dh", [5, 6, 16]),
        ("gpio=4-27=ip,pu", []),
    ],
)
def test_the_pins_that_config_txt_takes_from_the_standard_wiring(tmp_path, config, pins):
    assert [pin for conflict in conflicts(tmp_path, config) for pin in conflict.buttons] == pins


def test_a_conflict_names_its_file_its_line_and_its_button(tmp_path):
    put(tmp_path, "/boot/firmware/extra.txt", "\n[pi5]\ndtoverlay=gpio-fan\n[gpio2=1]\ndtoverlay=w1-gpio\n")
    certain, possible = map(str, conflicts(tmp_path, "include extra.txt", PI_5))
    assert certain == (
        "/boot/firmware/extra.txt, line 3 (dtoverlay=gpio-fan) takes GPIO12 (player 2's hand button 4)."
    )
    assert "line 5 (dtoverlay=w1-gpio) may take GPIO4" in possible
