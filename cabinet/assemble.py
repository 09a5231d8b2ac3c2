"""Puts a running cabinet together from its parts, for every command that shows one."""

import gc
import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from cabinet.clock import Clock, VirtualClock, monotonic_us
from cabinet.inputs.backends import hardware_source
from cabinet.inputs.edges import EdgeSource
from cabinet.inputs.reader import PanelReader
from cabinet.loop import Loop
from cabinet.scenes.director import Director, OperatorFlow
from cabinet.scenes.machine import Machine
from cabinet.settings.switches import Backend
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.settings.store import SettingsStore
from cabinet.system.power import shut_down
from cabinet.view.devices.controls import Controls
from cabinet.view.render.screen import Mode, Screen
from cabinet.view.render.sprites import Size
from firmware_sim import VirtualHeader
from firmware_sim._simulated_wiring import SimulatedWiring
from firmware_sim._vcd_writer import Recorder

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Parts:
    """What differs from one command to another."""

    store: SettingsStore
    source: EdgeSource
    mode: Mode
    size: Size | None = None
    data: Path | None = None  # where records are kept, if they are
    record: Path | None = None
    seed: int | None = None
    clock: Clock = monotonic_us
    opening: OperatorFlow | None = None


def parse_size(text: str) -> Size | None:
    """A size that has already been checked, or None for "auto"."""
    w, _, h = text.partition("x")
    return None if text == "auto" else (int(w), int(h))


def source_for(backend: Backend, clock: Clock) -> EdgeSource:
    if backend == "sim":
        return VirtualHeader(clock)
    return hardware_source(backend)


@contextmanager
def cabinet(parts: Parts) -> Iterator[Loop]:
    """However the block ends, the pins and the screen are released and the records are saved."""
    settings, clock = parts.store.settings, parts.clock
    buttons, live = settings.pins.buttons(), not isinstance(clock, VirtualClock)
    with ExitStack() as stack:
        screen = stack.enter_context(
            closing(Screen(parts.mode, parts.size, settings.screen.renderer, vsync=live))
        )
        records = stack.enter_context(RecordsStore(parts.data, settings.storage.replay_mb))
        reader = PanelReader(parts.source, buttons, settings.input, clock, threaded=live)
        if parts.record:
            _record(stack, reader, parts.record, list(buttons))
        stack.enter_context(reader)
        if reader.trouble:
            _log.warning("%s", reader.trouble)
        windowed = parts.mode != "fullscreen"
        machine = Machine(parts.store, records, reader, Random(parts.seed), clock(), shut_down, windowed)
        director = stack.enter_context(closing(Director(machine, parts.opening)))
        wiring = SimulatedWiring(parts.source, buttons) if isinstance(parts.source, VirtualHeader) else None
        loop = Loop(reader, director, screen, clock, Controls(clock, wiring.work if wiring else None))
        stack.callback(loop.speaker.close)
        gc.freeze()  # what exists by now lasts, and a collection that walked it all would cost a frame
        stack.callback(gc.unfreeze)
        yield loop


def _record(stack: ExitStack, reader: PanelReader, path: Path, pins: list[int]) -> None:
    recorder = Recorder(path, pins)
    stack.callback(lambda: _log.warning("%s", recorder.trouble) if recorder.trouble else None)
    reader.watch(stack.enter_context(recorder))
