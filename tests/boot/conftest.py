import contextlib

import pytest

from tests.boot import card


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

        def boot(disk):
            copy = card.copy(disk, tmp_path / "card.qcow2")
            stack.callback(copy.unlink)
            machine = stack.enter_context(stages.machine(copy, request.node.name.removeprefix("test_")))
            stack.callback(machine.keep_last_state)
            machine.power_on()
            return machine

        yield boot
