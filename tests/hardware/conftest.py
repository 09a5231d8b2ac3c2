import pytest

from cabinet.settings.pins import PinSettings
from tests.hardware.readback import committed, make_kit

OTHER_PINS = PinSettings((2, 3, 4, 14, 15), (21, 20), (5, 6, 13, 19, 26), (7, 8), 18, None, 27)


@pytest.fixture(scope="session", params=["committed", "another maker's"])
def kit(request, tmp_path_factory):
    """The committed files; then a 19-inch monitor, thin sheets, a laser, snap-in buttons and other pins."""
    if request.param == "committed":
        return committed()
    return make_kit(tmp_path_factory.mktemp("kit"), OTHER_PINS, leave_out=(".png", ".step"))
