"""Cards at each stage of an owner's set-up. Each is made by booting a copy of the one before, and kept."""

from tests.boot import card, network, owner
from tests.boot.machine import Machine
from tests.boot.target import GUEST_FILES
from tests.rig.host import RigError, fingerprint, once, say

FIRST_RELEASE = "9d5c159"


class Stages:
    """`commit` is the one under test."""

    def __init__(self, target, commit, evidence):
        self.target, self.commit, self.evidence = target, commit, evidence

    def machine(self, disk, name, commit=None):
        """A machine that is still off. `git pull` in it brings this commit, or else the one under test."""
        origin = network.origin(self.target.cache, commit or self.commit)
        return Machine(self.target, disk, origin, self.evidence / name)

    def new(self, *, desktop=False):
        """As an owner finds it at the first login."""
        recipe = fingerprint((GUEST_FILES / "prepare").read_text())
        return self._after(card.written(self.target, desktop=desktop), f"new-{recipe}", _prepare)

    def with_git(self):
        return self._after(self.new(), "git", _logged_in(owner.fetch_prerequisites))

    def installed(self, commit=None):
        """Installed and told to reboot, so that the game's first start is still to come."""
        commit = commit or self.commit
        return self._after(self.with_git(), f"installed-{commit[:12]}", _logged_in(owner.install), commit)

    def with_console(self):
        """The first release, upgraded: that is ready far sooner than a new install."""
        steps = _logged_in(owner.stop_game, owner.upgrade, owner.turn_console_on)
        return self._after(self.first_release(), f"console-{self.commit[:12]}", steps)

    def first_release(self):
        return self.installed(network.commit_of(FIRST_RELEASE))

    def first_release_in_use(self):
        """Rewired, and with a signed record."""
        return self._after(self.first_release(), "in-use", _use, network.commit_of(FIRST_RELEASE))

    def _after(self, disk, name, change, commit=None):
        def build(work, product):
            say(f"Making the card `{name}` for {self.target}.")
            with self.machine(card.copy(disk, product / "card.qcow2"), name, commit) as machine:
                try:
                    change(machine)
                finally:
                    machine.keep_last_state()

        return once(disk.parent / name, build) / "card.qcow2"


def _prepare(machine):
    machine.power_on("rig.prepare console=serial0")
    if machine.wait_until_off(owner.INSTALL_PATIENCE_S) != "guest-shutdown":
        raise RigError(f"The new card could not be prepared. See {machine.evidence / 'uart.log'}.")


def _logged_in(*steps):
    def change(machine):
        machine.power_on()
        owner.log_in(machine)
        for step in steps:
            step(machine)
        owner.reboot(machine)

    return change


def _use(machine):
    machine.power_on()
    panels = owner.wire(machine)
    panels.start_round()
    assert panels.play()
    panels.sign("OLD")
    owner.reboot(machine)
