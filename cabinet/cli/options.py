"""Options that commands share. Every command takes the first three."""

from pathlib import Path
from typing import Annotated

import typer

ConfigFile = Annotated[Path | None, typer.Option("--config", metavar="FILE", help="The settings file.")]
DataDir = Annotated[
    Path | None, typer.Option("--data-dir", metavar="DIR", help="The folder for records and replays.")
]
Overrides = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="SECTION.KEY=VALUE", help="Change a setting for this run. Repeatable."),
]
RecordFile = Annotated[
    Path | None, typer.Option("--record", metavar="FILE.vcd", help="Write every edge on the pins to a trace.")
]
