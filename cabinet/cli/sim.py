"""`sim`: the cabinet in a window, on simulated pins."""

from typing import Annotated

import typer

from cabinet.assemble import Parts, open_cabinet
from cabinet.cli.background_services import background_services
from cabinet.cli.options import ConfigFile, DataDir, Overrides, RecordFile
from cabinet.cli.overwrite_guard import protecting_files
from cabinet.clock import monotonic_us
from cabinet.settings.screen_size import parse_size
from cabinet.storage.paths import data_folder
from cabinet.storage.settings.store import SettingsStore
from cabinet.view.simulator.window import SimWindow
from firmware_sim import VirtualHeader


def command(
    console: Annotated[bool, typer.Option("--console", help="Offer the serial console on a pty.")] = False,
    record: RecordFile = None,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """A window with the table, both panels and the scope."""
    with (
        protecting_files("--record", record, config, data_dir),
        SettingsStore(config, data_dir, overrides) as store,
    ):
        store.first_start = False  # the simulator is wired already
        header = VirtualHeader(monotonic_us)
        parts = Parts(
            store, header, "window", parse_size(store.settings.screen.size), data_folder(data_dir), record
        )
        with open_cabinet(parts) as loop, background_services(loop, on_pty=console):
            loop.surround = SimWindow(
                loop.engine.director.machine.settings,
                loop.engine.reader,
                loop.engine.controls,
                header,
                monotonic_us,
            )
            loop.run()
