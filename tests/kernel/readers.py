"""The cabinet's reader, as the rig's tests and measurements open it."""

from contextlib import contextmanager
from unittest.mock import patch

from cabinet.clock import monotonic_us
from cabinet.inputs.backends import hardware_source, rpi_gpio_source
from cabinet.inputs.reader import PanelReader
from cabinet.settings.switches import InputSettings
from tests.kernel.presses import BUTTONS

# While the guest waits for one of the host's files, its clock leaps from timer to timer. On a busy host
# that can use up the time which the RPi.GPIO backend allows its child for starting.
_PATIENCE_S = 86_400


@contextmanager
def reader_on(backend, *, threaded=True, troubled=False):
    reader = PanelReader(hardware_source(backend), BUTTONS, InputSettings(), monotonic_us, threaded=threaded)
    with patch.object(rpi_gpio_source, "START_S", _PATIENCE_S), reader:
        assert bool(reader.trouble) == troubled, reader.trouble
        yield reader
