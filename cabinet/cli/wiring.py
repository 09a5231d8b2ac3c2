"""Puts a running cabinet together from its parts, for every command that shows one."""

import gc
import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from cabinet.cli.terminal import say
from cabinet.clock import Clock, VirtualClock, monotonic_us
from cabinet.controls import Controls
from cabinet.inputs.edges import EdgeSource
from cabinet.inputs.reader import PanelReader
from cabinet.loop import Loop
from cabinet.scenes.director import Director, Errand
from cabinet.scenes.machine import Machine
from cabinet.service.power import shut_down
from cabinet.settings.switches import Backend
from cabinet.storage.ledger import Ledger
from cabinet.storage.settings_store import SettingsStore
from cabinet.view.screen import Mode, Screen
from cabinet.view.sprites import Size
from firmware_sim import VirtualHeader
from firmware_sim._loom import Loom


class _Terminal(logging.Handler):
    """Under systemd, this is the journal."""

    def emit(self, record: logging.LogRecord) -> None:
        say(self.format(record))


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
    opening: Errand | None = None


def parse_size(text: str) -> Size | None:
    """A size that has already been checked, or None for "auto"."""
    w, _, h = text.partition("x")
    return None if text == "auto" else (int(w), int(h))


def source_for(backend: Backend, clock: Clock) -> EdgeSource:
    if backend == "sim":
        return VirtualHeader(clock)
    from cabinet.inputs.backends import hardware_source  # of no use off a Pi

    return hardware_source(backend)


@contextmanager
def cabinet(parts: Parts) -> Iterator[Loop]:
    """However the block ends, the pins and the screen are released and the records are saved."""
    logging.basicConfig(handlers=[_Terminal()], format="%(message)s")
    settings, clock = parts.store.settings, parts.clock
    buttons, live = settings.pins.buttons(), not isinstance(clock, VirtualClock)
    with ExitStack() as stack:
        screen = stack.enter_context(
            closing(Screen(parts.mode, parts.size, settings.screen.renderer, vsync=live))
        )
        ledger = stack.enter_context(Ledger(parts.data, settings.storage.replay_mb))
        reader = PanelReader(parts.source, buttons, settings.input, clock, threaded=live)
        if parts.record:
            _record(stack, reader, parts.record, list(buttons))
        stack.enter_context(reader)
        if reader.trouble:
            say(reader.trouble)
        windowed = parts.mode != "fullscreen"
        machine = Machine(parts.store, ledger, reader, Random(parts.seed), clock(), shut_down, windowed)
        director = stack.enter_context(closing(Director(machine, parts.opening)))
        loom = Loom(parts.source, buttons) if isinstance(parts.source, VirtualHeader) else None
        loop = Loop(reader, director, screen, clock, Controls(clock, loom.work if loom else None))
        stack.callback(loop.speaker.close)
        gc.freeze()  # what exists by now lasts, and a collection that walked it all would cost a frame
        stack.callback(gc.unfreeze)
        yield loop


def _record(stack: ExitStack, reader: PanelReader, path: Path, pins: list[int]) -> None:
    from firmware_sim._vcd_writer import Recorder  # only a run that records pays for the import

    recorder = Recorder(path, pins)
    stack.callback(lambda: say(recorder.trouble) if recorder.trouble else None)
    reader.watch(stack.enter_context(recorder))
