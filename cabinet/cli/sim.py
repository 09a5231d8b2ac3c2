"""`sim`: the cabinet in a window, on simulated pins."""

from typing import Annotated

import typer

from cabinet.cli.attending import attended
from cabinet.cli.options import ConfigFile, DataDir, Overrides, RecordFile
from cabinet.cli.wiring import Parts, cabinet, parse_size
from cabinet.clock import monotonic_us
from cabinet.storage.places import data_folder
from cabinet.storage.settings_store import SettingsStore
from firmware_sim import VirtualHeader
from firmware_sim._window.window import SimWindow


def command(
    console: Annotated[bool, typer.Option("--console", help="Offer the serial console on a pty.")] = False,
    record: RecordFile = None,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """A window with the table, both panels and the scope."""
    with SettingsStore(config, data_dir, overrides) as store:
        store.first_start = False  # the simulator is wired already
        header = VirtualHeader(monotonic_us)
        parts = Parts(
            store, header, "window", parse_size(store.settings.screen.size), data_folder(data_dir), record
        )
        with cabinet(parts) as loop, attended(loop, on_pty=console):
            loop.surround = SimWindow(loop, header, monotonic_us)
            loop.run()
