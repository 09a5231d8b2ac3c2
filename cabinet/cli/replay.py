"""`replay`: watch a stored round, or check it."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cabinet.assemble import Parts, open_cabinet, source_for
from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.stop_signals import runs_until_stopped
from cabinet.clock import monotonic_us
from cabinet.errors import CabinetError
from cabinet.pi_model import on_a_pi
from cabinet.scenes.machine import Machine
from cabinet.scenes.scene import Flow
from cabinet.scenes.table.replay_viewer import ReplayViewer
from cabinet.settings import Settings
from cabinet.settings.screen_size import parse_size
from cabinet.storage.replays import replay_file as replays
from cabinet.storage.settings.file import load_settings
from cabinet.storage.settings.store import SettingsStore


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from the data folder's replays.")],
    check: Annotated[
        bool, typer.Option("--check", help="Recompute it from its presses, with no screen.")
    ] = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Watch a round again. Space or a pile button pauses, and a hand button slows it down."""
    settings = load_settings(config, data_dir, overrides)
    replay = replays.read(file)
    if not check:
        with runs_until_stopped():
            _watch(replay, settings)
    elif difference := replays.check(replay):
        raise CabinetError(f"{file} does not match its presses: {difference}")
    else:
        print("The presses give the same round.")


def _watch(replay: replays.Replay, settings: Settings) -> None:
    def watch(machine: Machine) -> Flow[None]:
        yield ReplayViewer(machine, replay)
        loop.running = False

    # The buttons in a replay only line up with its piles in the layout in which it was played.
    screen = replace(settings.screen, layout="cocktail" if replay.facing else "upright")
    source = source_for(settings.input.backend if on_a_pi() else "sim", monotonic_us)
    with SettingsStore.in_memory(replace(settings, screen=screen)) as store:
        parts = Parts(
            store, source, "fullscreen" if on_a_pi() else "window", parse_size(screen.size), opening=watch
        )
        with open_cabinet(parts) as loop:
            loop.run()
