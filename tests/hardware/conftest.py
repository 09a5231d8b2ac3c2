import pytest

from cabinet.settings.pins import PinSettings
from hardware.design.plans import plan
from hardware.outputs import outputs, save
from hardware.spec import read_spec
from tests.hardware.readback import SAMPLE_SPEC, Kit, committed

OTHER_PINS = PinSettings((2, 3, 4, 14, 15), (21, 20), (5, 6, 13, 19, 26), (7, 8), 18, None, 27)


@pytest.fixture(scope="session", params=["committed", "another maker's"])
def kit(request, tmp_path_factory):
    """The committed files; then a 19-inch monitor, thin sheets, a laser, snap-in buttons and other pins."""
    if request.param == "committed":
        return committed()
    folder, spec = tmp_path_factory.mktemp("kit"), read_spec(SAMPLE_SPEC)
    makers = outputs(*plan(spec, OTHER_PINS), OTHER_PINS)
    save({name: make() for name, make in makers.items() if not name.endswith((".png", ".step"))}, folder)
    return Kit(folder, spec, OTHER_PINS)
