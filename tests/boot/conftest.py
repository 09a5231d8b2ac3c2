import contextlib

import pytest

from tests.boot import card
from tests.boot.machine import SCREEN


@pytest.fixture
def options(request):
    """The command line of `./run test --boot`."""
    return request.config.pluginmanager.get_plugin("boot-rig").options


@pytest.fixture
def stages(request):
    return request.config.pluginmanager.get_plugin("boot-rig").stages


@pytest.fixture
def boot(stages, request, tmp_path):
    """Powers on a machine with a copy of a card. Its evidence is kept under the test's name."""
    with contextlib.ExitStack() as stack:

        def boot(disk, extra_words="", *, screen_size=SCREEN, has_usb=False):
            copy = card.copy(disk, tmp_path / "card.qcow2")
            stack.callback(copy.unlink)
            machine = stack.enter_context(stages.machine(copy, request.node.name.removeprefix("test_")))
            stack.callback(machine.keep_last_state)
            machine.screen_size, machine.has_usb = screen_size, has_usb
            machine.power_on(extra_words)
            return machine

        yield boot
