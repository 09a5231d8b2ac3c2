"""The cabinet's reader, as the rig's tests and measurements open it."""

from contextlib import contextmanager
from unittest.mock import patch

from cabinet.clock import monotonic_us
from cabinet.inputs.backends import hardware_source, rpi_gpio_source
from cabinet.inputs.reader import PanelReader
from cabinet.settings.switches import InputSettings
from tests.kernel.presses import BUTTONS

# While the guest is idle, waiting for one of the host's files, its clock jumps ahead to each next timer. On a
# busy host, that can use up the time that the RPi.GPIO backend allows for its child to start.
_START_TIMEOUT_S = 86_400


@contextmanager
def reader_on(backend, *, threaded=True, expect_error=False):
    """An open reader of all 14 buttons. `expect_error` says whether claiming the pins should fail."""
    reader = PanelReader(hardware_source(backend), BUTTONS, InputSettings(), monotonic_us, threaded=threaded)
    with patch.object(rpi_gpio_source, "START_S", _START_TIMEOUT_S), reader:
        assert bool(reader.problem) == expect_error, reader.problem
        yield reader
