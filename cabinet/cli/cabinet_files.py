"""What commands do before they open the cabinet's settings file and data folder."""

import os
from pathlib import Path

from cabinet.cli.terminal import say
from cabinet.errors import CabinetError
from cabinet.storage.backup.layout import COMMITTED, UNPACKING
from cabinet.storage.paths import data_folder


def finish_interrupted_restore(data_dir: Path | None) -> str | None:
    """Finish a restore that a power cut, or the service menu, has left half done. Returns why it cannot."""
    folder = data_folder(data_dir)
    if any(os.path.isdir(folder / name) for name in (COMMITTED, UNPACKING)):  # noqa: PTH112 (never raises)
        from cabinet.storage.backup.restore import finish_restore  # only now, to keep every start quick

        try:
            if finish_restore(folder):
                say("Finished restoring a backup.")
        except CabinetError as error:
            say(str(error))
            return str(error)
    return None
