"""A frozen game is started again, and the service menu switches the machine off."""

import contextlib

import pytest

from tests.boot import owner, screen
from tests.boot.lines import Closed
from tests.boot.panels import Panels

pytestmark = pytest.mark.boot


def test_the_watchdog_revives_a_frozen_game_and_the_service_menu_shuts_down(stages, boot):
    machine = boot(stages.installed(), "rig.real-watchdog")
    owner.wait_for_game(machine)
    panels = Panels(machine)
    restarts = "systemctl show speed-cabinet -P NRestarts"
    assert machine.run(restarts).strip() == "0"
    assert machine.run("systemctl show speed-cabinet -P WatchdogUSec").strip() == "15s"

    machine.run("sudo systemctl kill -s STOP speed-cabinet")
    machine.run(f'until [ "$({restarts})" = 1 ]; do sleep 3; done')
    assert "Watchdog timeout" in machine.run("journalctl --boot --unit speed-cabinet")
    owner.wait_for_game(machine)
    panels.open_service_menu()

    panels.tap("p1.hand1", "p1.right")  # up from the first row is the last
    screen.expect(machine, "switch its power off and on")
    with contextlib.suppress(Closed):
        panels.hold("p1.right", 3)
    assert machine.wait_until_off() == "guest-shutdown"
