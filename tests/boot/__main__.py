"""Installs the last commit on a whole Linux system under QEMU, and plays it. Other arguments go to pytest."""

import argparse
import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.boot import card, network, owner
from tests.boot.stages import Stages
from tests.boot.target import CACHE, MACHINES, PYTHONS, Target
from tests.rig.host import RigError, say


@dataclass(eq=False)
class Plugin:
    """Carries the command line to conftest.py."""

    options: argparse.Namespace
    stages: Stages
    __name__ = "boot-rig"


def parse_arguments():
    parser = argparse.ArgumentParser(prog="./run test --boot", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--release", choices=PYTHONS, default="trixie")
    add("--arch", choices=MACHINES, default="amd64")
    add("--commit", default="HEAD", help="what to install. Changes that are not committed are not tested")
    add("--quick", action="store_true", help="start from a card that has git, Mesa and polkit already")
    add("--cuts", type=int, default=20, help="how often to cut the power (default: %(default)s)")
    add("--boots", type=int, default=10, help="how often to boot the desktop system (default: %(default)s)")
    add("--shell", metavar="COMMAND", action="append", help="run this in the guest's clone, and no tests")
    add("--cache", type=Path, default=CACHE, help="where the rig is built (default: %(default)s)")
    return parser.parse_known_args()


def run_commands(stages, commands):
    """On a cabinet that is starting for the first time."""
    disk = stages.installed()
    with tempfile.TemporaryDirectory() as work:
        copy = card.copy(disk, Path(work) / "card.qcow2")
        with stages.machine(copy, "shell") as machine:
            machine.power_on()
            owner.log_in(machine)
            statuses = []
            for command in commands:
                status, output = machine.attempt(f"cd speed-cabinet; {command}")
                print(f"$ {command}\n{output}", end="", flush=True)
                machine.keep(machine.photograph(), "screen")
                statuses.append(status)
            machine.keep_last_state()
    return max(statuses)


def main():
    options, rest = parse_arguments()
    target = Target(options.release, options.arch, options.cache.resolve())
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that QEMU is stopped too
    try:
        target.check_host()
        commit = network.commit_of(options.commit)
        stages = Stages(target, commit, target.folder / "evidence" / commit[:12], quick=options.quick)
        say(f"Commit {commit[:12]} on {target}. Pictures, sound and logs go to {stages.evidence}")
        if options.shell:
            return run_commands(stages, options.shell)
        here = str(Path(__file__).resolve().parent)
        arguments = [here, "-m", "boot", "-p", "no:cacheprovider", "-v", "-s", "--tb=short", *rest]
        return pytest.main(arguments, plugins=[Plugin(options, stages)])
    except (RigError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
