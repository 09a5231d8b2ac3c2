"""Whether this game is an installed cabinet, whose owner may have no clone and no way to log in."""

import os
from pathlib import Path

# Only the systemd unit sets this, so that the simulator and the tests can never switch a computer off.
UNIT_VARIABLE = "SPEED_CABINET_UNIT"

# What a person types to run this copy. A clone has ./run, and `card` and pip give `speed-cabinet` instead.
COMMAND = "./run" if (Path(__file__).parents[1] / "run").is_file() else "speed-cabinet"

# The two ways to run the installer again. The card's works on a cabinet that came from a clone, too.
INSTALL = f"Run `sudo {COMMAND} install`, then restart."
UPDATE_CARD = 'Shut down, put the Pi\'s card in a PC, and run "speed-cabinet card" on it, as for an update.'


def is_installed_cabinet() -> bool:
    """Whether systemd started this game, as `install` set it up to."""
    return UNIT_VARIABLE in os.environ


def how_to_install_again() -> str:
    """For the cabinet's own screen, or else for someone at a terminal."""
    return UPDATE_CARD if is_installed_cabinet() else INSTALL
