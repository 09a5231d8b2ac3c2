"""Runs each benchmark of the picture, on one renderer."""

from collections.abc import Iterable
from statistics import median

from cabinet.bench import frames, modeled_display, worst_frame
from cabinet.bench.measurement import Measurement
from cabinet.bench.standard_cabinet import standard_cabinet
from cabinet.clock import MS
from cabinet.view.render.screen import Mode


def measure_frames(
    mode: Mode, renderer: str, switch_results: Iterable[Measurement], *, full: bool
) -> tuple[list[Measurement], str]:
    """The figures, and the renderer's name."""
    with standard_cabinet(mode, renderer, frames.busy_rounds) as (loop, clock):
        name = loop.screen.renderer_name + (", with no display" if mode == "headless" else "")
        timings = frames.time_frames(loop, clock, *((3000, 60) if full else (900, 6)))
    filter_delay_ms = next(result.value for result in switch_results if result.name == "input_delay_mean")
    results = modeled_display.measure([ns // 1000 for ns in timings.whole], filter_delay_ms * MS)
    results += frames.frame_costs(timings)
    worst_by_layout = []
    for layout in worst_frame.LAYOUTS:
        with standard_cabinet(mode, renderer) as (loop, clock):
            worst_by_layout.append(worst_frame.find_worst(loop, clock, layout, full=full))
    results += worst_frame.measure(max(worst_by_layout), median(timings.plain))
    with standard_cabinet(mode, renderer) as (loop, clock):
        return results + frames.answers(loop, clock), name
