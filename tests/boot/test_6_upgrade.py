"""A cabinet that was installed from the first release, and has been played, is upgraded and uninstalled."""

import pytest

from tests.boot import card, owner, screen
from tests.boot.panels import JUMBLED, Panels

pytestmark = pytest.mark.boot


def test_an_upgrade_keeps_the_data_and_an_uninstall_brings_the_login_back(stages, boot, tmp_path):
    machine = boot(stages.first_release_in_use())
    panels = Panels(machine, JUMBLED)
    owner.wait_for_game(machine)
    panels.open_service_menu()
    before = owner.scores(machine)
    assert any(record["initials"] != "AAA" for record in before["records"])

    process = "systemctl show speed-cabinet -P MainPID"
    old_process = machine.run(process).strip()
    owner.upgrade(machine)
    assert owner.in_clone(machine, "git rev-parse HEAD").strip() == stages.commit
    machine.run(f'while [ "$({process})" = {old_process} ]; do sleep 3; done')
    owner.wait_for_game(machine)
    panels.open_service_menu()  # on a pin that the standard wiring gives to a card

    owner.reboot(machine)
    machine.power_on()
    owner.wait_for_game(machine)
    panels.open_service_menu()
    owner.in_clone(machine, "sudo ./run install --uninstall")
    owner.reboot(machine)
    for name in ("cmdline.txt", "config.txt"):
        assert card.read_boot_file(machine.disk, name, tmp_path) == card.read_boot_file(
            stages.new("stocked"), name, tmp_path
        )

    machine.power_on()
    owner.log_in(machine)
    assert not screen.is_colorful(screen.expect(machine, "raspberrypi login"))
    assert machine.run("sudo find /etc -name '*speed-cabinet*'") == ""
    after = owner.scores(machine)
    for now, then in zip(after["records"], before["records"], strict=True):
        assert now.items() >= then.items()  # a later release may say more of each
    assert after["audits"].items() >= before["audits"].items()
