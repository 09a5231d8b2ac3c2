"""The cabinet that the benchmarks run, which is the same on every machine."""

from collections.abc import Iterator
from contextlib import contextmanager

from cabinet.assemble import Parts, open_cabinet
from cabinet.bench.child_processes.common import SIZE
from cabinet.clock import VirtualClock
from cabinet.loop import Loop
from cabinet.scenes.director import OperatorFlow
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
            yield loop, clock
