"""`bench`: measures this machine, and says whether it is fast enough for the game."""

import json
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Column, Table

from cabinet.bench import records, start_and_memory, switch_filter
from cabinet.bench.measurement import Measurement
from cabinet.bench.picture import measure_frames
from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.terminal import say
from cabinet.errors import CabinetError
from cabinet.installed import COMMAND
from cabinet.pi_model import on_a_pi
from cabinet.storage.settings.file import load_settings
from cabinet.view.render.screen import Mode, start_video


def command(
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Add the long runs: about 20 minutes.")] = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Measure the frame, start-up, memory, the switch filter and the records on this machine."""
    renderer = load_settings(config, data_dir, overrides).screen.renderer
    mode = _screen_mode()
    say("Measuring. " + ("This takes about 20 minutes." if full else "This takes about a minute."))
    results = start_and_memory.measure_start(mode, renderer)
    # Neither of these two is timed, so they can share the machine.
    with start_and_memory.measuring_memory(mode, renderer, full) as memory_result:
        switches = switch_filter.measure(full)
        results += memory_result()
    frame_results, renderer_name = measure_frames(mode, renderer, switches, full=full)
    results[:0] = frame_results
    results += switches + records.measure(full)
    if as_json:
        rows = [result._replace(value=round(result.value, 4))._asdict() for result in results]
        print(
            json.dumps(
                {"results": rows, "renderer": renderer_name, "verdict": summary(results, renderer_name)}
            )
        )
    else:
        _print_table(results)
        print(summary(results, renderer_name))


def _screen_mode() -> Mode:
    """The mode that the game would use here, or headless if no display can be opened."""
    mode: Mode = "fullscreen" if on_a_pi() else "window"
    try:
        start_video(mode)
    except CabinetError:
        say("No display can be opened, so frames are drawn in memory. On a cabinet, stop the game first.")
        return "headless"
    return mode


def summary(results: list[Measurement], renderer: str) -> str:
    """The two lines that end the output: which limits were missed, and whether 1080p will be smooth."""
    missed = [result.name for result in results if not result.passes]
    if "frame_and_present_p99" in missed:
        frame_rate = f"may drop frames at 1080p. For 720p: {COMMAND} config set screen.size=1280x720"
    else:
        frame_rate = "has the CPU for 60 frames a second at 1080p."
    targets = f"Over their limits: {', '.join(missed)}." if missed else "Every target is met."
    return f"{targets}\nThis machine (renderer: {renderer}) {frame_rate}"


def _print_table(results: list[Measurement]) -> None:
    table = Table(
        "", Column("value", justify="right"), "unit", Column("limit", justify="right"), "", box=None
    )
    for result in results:
        limit = "" if result.limit is None else f"{result.limit:g}"
        status = limit and ("[green]ok" if result.passes else "[red]over")
        table.add_row(
            result.name,
            f"{result.value:.3g}" if result.value < 100 else f"{result.value:,.0f}",
            result.unit,
            limit,
            status,
        )
    Console().print(table)
