"""`bench`: measures this machine, and says whether it is up to the game."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Annotated

import typer

from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.probe import SIZE
from cabinet.cli.terminal import say
from cabinet.cli.wiring import Parts, cabinet
from cabinet.clock import VirtualClock
from cabinet.errors import CabinetError
from cabinet.inputs.board import on_a_pi
from cabinet.loop import Loop
from cabinet.scenes.director import Errand
from cabinet.service import bench_input, bench_process, bench_records, bench_screen
from cabinet.service.bench_result import Result
from cabinet.storage.settings_file import load_settings
from cabinet.storage.settings_store import SettingsStore
from cabinet.view.screen import Mode, start_video
from firmware_sim import VirtualHeader

_PASSES = 2


@contextmanager
def virtual_cabinet(
    mode: Mode, renderer: str, opening: Errand | None = None
) -> Iterator[tuple[Loop, VirtualClock]]:
    """At 1080p and on the default settings, so that any two machines run the same frames."""
    clock = VirtualClock()
    with SettingsStore.in_memory() as store:
        store.change({"screen.renderer": renderer, "screen.layout": "cocktail", "screen.dim_minutes": 0})
        with cabinet(
            Parts(store, VirtualHeader(clock), mode, SIZE, seed=1, clock=clock, opening=opening)
        ) as loop:
            yield loop, clock


def command(
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Add the long runs: several minutes.")] = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Measure the frame, start-up, memory, the switch filter and the records on this machine."""
    renderer = load_settings(config, data_dir, overrides).screen.renderer
    mode = _mode()
    say("Measuring. " + ("This takes several minutes." if full else "This takes under half a minute."))
    probe = ["-P", "-m", "cabinet.cli.probe", mode, renderer]
    results = bench_process.start(probe)
    with ThreadPoolExecutor() as pool:  # neither of these two is timed, so they can share the machine
        memory = pool.submit(bench_process.memory, probe, full)
        switches = bench_input.measure(full)
        results += memory.result()
    passes = []
    for _ in range(_PASSES):
        with virtual_cabinet(mode, renderer, bench_screen.busy_rounds) as (loop, clock):
            name = loop.screen.renderer_name + (", with no display" if mode == "headless" else "")
            passes.append(bench_screen.time_frames(loop, clock, *((3000, 60) if full else (500, 2.5))))
    results[:0] = bench_screen.frame_costs(passes)
    with virtual_cabinet(mode, renderer) as (loop, clock):
        results += bench_screen.answers(loop, clock)
    results += switches + bench_records.measure(full)
    if as_json:
        rows = [result._replace(value=round(result.value, 4))._asdict() for result in results]
        print(json.dumps({"results": rows, "renderer": name, "verdict": verdict(results, name)}))
    else:
        _print_table(results)
        print(verdict(results, name))


def _mode() -> Mode:
    mode: Mode = "fullscreen" if on_a_pi() else "window"
    try:
        start_video(mode)
    except CabinetError:
        say("No display can be opened, so frames are drawn in memory. On a cabinet, stop the game first.")
        return "headless"
    return mode


def verdict(results: list[Result], renderer: str) -> str:
    missed = [result.name for result in results if not result.passes]
    if "frame_and_present_p99" in missed:
        smooth = "may drop frames at 1080p. For 720p: speed-cabinet config set screen.size=1280x720"
    else:
        smooth = "has the CPU for 60 frames a second at 1080p."
    targets = f"Over their limits: {', '.join(missed)}." if missed else "Every target is met."
    return f"{targets}\nThis machine (renderer: {renderer}) {smooth}"


def _print_table(results: list[Result]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(
        "", Column("value", justify="right"), "unit", Column("limit", justify="right"), "", box=None
    )
    for result in results:
        limit = "" if result.limit is None else f"{result.limit:g}"
        mark = limit and ("[green]ok" if result.passes else "[red]over")
        table.add_row(
            result.name,
            f"{result.value:.3g}" if result.value < 100 else f"{result.value:,.0f}",
            result.unit,
            limit,
            mark,
        )
    Console().print(table)
