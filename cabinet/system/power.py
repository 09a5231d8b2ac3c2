"""The service menu's safe shutdown."""

import os
import subprocess

from cabinet.errors import CabinetError
from cabinet.pi_model import on_a_pi

# Set by the systemd unit alone, so that no simulator or test run can switch a computer off, even on a Pi.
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
