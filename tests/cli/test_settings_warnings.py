"""Each place that shows a warning about the settings, and the limits on the screen's size."""

import json
import subprocess
import sys

import pytest

from cabinet.cli.main import run
from cabinet.settings.build import build
from cabinet.system.doctor import CheckContext, Status, computer
from cabinet.testing import VirtualCabinet
from tests.system.console.fake_context import make_context
from tests.system.console.test_session import reply

UNFAIR = {"input.confirm_us": 5000, "input.settle_us": 1000}
BOTH = "input.confirm_us = 5000 and input.settle_us = 1000"


def test_config_set_and_check_warn_but_succeed(capsys):
    assert run(["config", "set", "input.confirm_us=5000", "input.settle_us=1000"]) == 0
    assert BOTH in capsys.readouterr().err
    assert run(["config", "check"]) == 0
    out, error = capsys.readouterr()
    assert BOTH in error and "is good" not in out
    assert run(["config", "set", "input.confirm_us=550", "input.settle_us=7500"]) == 0
    assert capsys.readouterr().err == ""


def test_the_consoles_set_warns():
    context = make_context()
    reply(context, "set input.confirm_us=5000")
    answer = reply(context, "set input.settle_us=1000")
    assert (answer["ok"], answer["result"]["input.settle_us"]) == (True, 1000)
    assert BOTH in json.dumps(answer["result"]["warnings"])


def test_doctor_warns(tmp_path):
    finding = computer.settings(CheckContext(tmp_path / "cabinet.toml", tmp_path, build(UNFAIR)))
    assert finding.status is Status.WARNING
    assert BOTH in finding.detail and "Set input.confirm_us" in finding.fix


def test_the_cabinet_gives_a_notice():
    with VirtualCabinet(UNFAIR) as cabinet:
        (notice,) = cabinet.notices
    assert BOTH in notice


@pytest.mark.parametrize("size", ["9999x9999", "7681x240", "240x239"])
def test_the_option_and_the_setting_have_the_same_limits(size, capsys):
    demo = ["demo", "--headless", "--seconds", "0.1"]
    for command in (
        [*demo, "--size", size],
        [*demo, "--set", f"screen.size={size}"],
        ["config", "set", f"screen.size={size}"],
    ):
        assert run(command) == 2
        assert "a width and a height from 240 to 7680" in capsys.readouterr().err


def test_a_file_with_a_size_that_the_first_release_allowed_still_runs(tmp_path, capsys):
    config = tmp_path / "cabinet.toml"
    config.write_text('[screen]\nsize = "9999x9999"\n')
    assert (
        run(["demo", "--headless", "--seconds", "1", "--frames", str(tmp_path), "--config", str(config)]) == 0
    )
    assert (tmp_path / "frame-0001.png").read_bytes()[16:24] == (1280).to_bytes(4) + (720).to_bytes(4)


# Allows the screen's own 236 MB and too little more, beyond what the program needs to start.
WITH_LITTLE_MEMORY = """
import resource, sys, cabinet.cli.demo, cabinet.cli.main
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + int(sys.argv.pop(1)) * 1_000_000,) * 2)
cabinet.cli.main.main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space as Linux does")
@pytest.mark.parametrize(("renderer", "spare_mb"), [("software", "350"), ("software", "600"), ("gpu", "550")])
def test_running_out_of_memory_gives_one_line(renderer, spare_mb):
    arguments = [spare_mb, "demo", "--headless", "--seconds", "0.1", "--size", "7680x7680"]
    arguments += ["--set", f"screen.renderer={renderer}"]
    done = subprocess.run(
        [sys.executable, "-c", WITH_LITTLE_MEMORY, *arguments], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "not enough memory" in done.stderr
