"""The cabinet that the benchmarks run, which is the same on every machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from cabinet.assemble import Parts, open_cabinet
from cabinet.bench.child_processes.common import SIZE
from cabinet.clock import VirtualClock
from cabinet.errors import CabinetError
from cabinet.loop import Loop
from cabinet.scenes.director import Director, OperatorFlow
from cabinet.scenes.frame import Frame
from cabinet.storage.settings.store import SettingsStore
from cabinet.view.render.screen import Mode
from firmware_sim import VirtualHeader


@contextmanager
def standard_cabinet(
    mode: Mode, renderer: str, opening: OperatorFlow | None = None
) -> Iterator[tuple[Loop, VirtualClock]]:
    """A cabinet at 1080p with a fixed seed and fixed settings, so that all machines draw the same frames."""
    clock = VirtualClock()
    with SettingsStore.in_memory() as store:
        store.change({"screen.renderer": renderer, "screen.layout": "cocktail", "screen.dim_minutes": 0})
        with open_cabinet(
            Parts(store, VirtualHeader(clock), mode, SIZE, seed=1, clock=clock, opening=opening)
        ) as loop:
            loop.engine.listeners.append(partial(_stop_if_a_scene_failed, loop.engine.director))
            yield loop, clock


def _stop_if_a_scene_failed(director: Director, _frame: Frame) -> None:
    """The game would go back to attract mode, and a benchmark would then wait for ever."""
    if director.failures:
        raise CabinetError("A scene failed during the benchmark. The log above says where.")
