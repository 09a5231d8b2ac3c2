"""Shuts the Pi down safely, for the service menu."""

import os
import subprocess

from cabinet.errors import CabinetError
from cabinet.pi_model import on_a_pi

# Only the systemd unit sets this, so that the simulator and the tests can never switch a computer off.
UNIT_VARIABLE = "SPEED_CABINET_UNIT"


def shut_down() -> None:
    """Ask systemd to power off. It stops the game with SIGTERM first, so all that is unsaved gets saved."""
    if not on_a_pi():
        raise CabinetError("Only a Raspberry Pi is shut down from here. Close the window instead.")
    if UNIT_VARIABLE not in os.environ:
        raise CabinetError("The game was started by hand. Quit it, then run: sudo poweroff")
    try:
        subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=10,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise CabinetError("The Pi refused to shut down. To allow it, run: sudo ./run install") from error
