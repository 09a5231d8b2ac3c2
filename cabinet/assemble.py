"""Puts a running cabinet together from its parts, for the commands, the benchmarks and `VirtualCabinet`."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from cabinet.clock import Clock, VirtualClock, monotonic_us
from cabinet.engine import Engine
from cabinet.garbage_collection import collect_if_due, full_collections_put_off
from cabinet.i18n import translated_into
from cabinet.inputs.backends import hardware_source
from cabinet.inputs.edges import EdgeSource
from cabinet.inputs.reader import PanelReader
from cabinet.lamps import Lamps
from cabinet.loop import Loop
from cabinet.scenes.director import Director, OperatorFlow
from cabinet.scenes.machine import Machine
from cabinet.scenes.table.table_scene import TableScene
from cabinet.settings.switches import Backend
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.settings.store import SettingsStore
from cabinet.system import power
from cabinet.view.devices.controls import Controls
from cabinet.view.out_of_memory import explain_out_of_memory
from cabinet.view.render.screen import Mode, Screen
from cabinet.view.render.sprites import Size
from cabinet.view.sound.connection import SoundConnection
from cabinet.view.sound.speaker import Speaker
from cabinet.view.system_language import system_language
from firmware_sim import VirtualHeader
from firmware_sim._lamp_chip import LampBoard
from firmware_sim._simulated_wiring import SimulatedWiring
from firmware_sim._vcd_writer import Recorder

_log = logging.getLogger(__name__)
# How long a thread that is saving or exporting may hold Python's lock while a frame waits.
_SWITCH_INTERVAL_S = 0.0002


@dataclass(frozen=True, slots=True)
class Parts:
    """What differs from one command to another."""

    settings_store: SettingsStore
    source: EdgeSource
    mode: Mode
    size: Size | None = None  # with None, the screen chooses
    data_folder: Path | None = None  # with None, no records are saved
    trace: Path | None = None  # a VCD file to record the pins to
    seed: int | None = None
    clock: Clock = monotonic_us
    opening: OperatorFlow | None = None  # runs before attract mode
    shut_down: Callable[[], None] = power.shut_down
    last_size: Size | None = None  # of the window, for when `size` is None
    lamp_board: LampBoard | None = None  # a simulated one, in place of any that is fitted

    @property
    def real_time(self) -> bool:
        return not isinstance(self.clock, VirtualClock)


def source_for(backend: Backend, clock: Clock) -> EdgeSource:
    return VirtualHeader(clock) if backend == "sim" else hardware_source(backend)


@contextmanager
def open_engine(parts: Parts) -> Iterator[Engine]:
    """The game with no screen or sound.

    However the block ends, the lamps are put out, the pins released and the records saved.
    """
    settings, clock = parts.settings_store.settings, parts.clock
    buttons = settings.pins.buttons()
    with ExitStack() as stack:
        records = stack.enter_context(
            RecordsStore(parts.data_folder, settings.storage.replay_mb, real_time=parts.real_time)
        )
        reader = PanelReader(parts.source, buttons, settings.input, clock, threaded=parts.real_time)
        if parts.trace:
            _record_trace(stack, reader, parts.trace, list(buttons))
        stack.enter_context(reader)
        if reader.problem:
            _log.warning("%s", reader.problem)

        windowed = parts.mode != "fullscreen"
        machine = Machine(
            parts.settings_store, records, reader, Random(parts.seed), clock(), parts.shut_down, windowed
        )
        if parts.real_time:  # a test or a film must come out the same on every computer
            machine.system_language = system_language()
        wiring = SimulatedWiring(parts.source, buttons) if isinstance(parts.source, VirtualHeader) else None
        controls = Controls(clock, wiring.set_button if wiring else None, windowed=windowed)
        controls.use_settings(settings)
        with translated_into(machine.language):
            machine.marks = controls.marks()
        director = stack.enter_context(closing(Director(machine, parts.opening)))
        engine = Engine(reader, controls, director)
        lamps = stack.enter_context(closing(Lamps(parts.lamp_board, clock, real_time=parts.real_time)))
        lamps.on_frame(director.describe())
        engine.listeners.append(lamps.on_frame)
        machine.notice_sources.append(lamps.notice)
        machine.lamp_problem = lamps.why_dark
        yield engine


@contextmanager
def open_cabinet(parts: Parts) -> Iterator[Loop]:
    """The game with its screen and sound, ready for `Loop.run`."""
    renderer = parts.settings_store.settings.screen.renderer
    with (
        closing(
            Screen(parts.mode, parts.size, renderer, vsync=parts.real_time, last_size=parts.last_size)
        ) as screen,
        explain_out_of_memory(screen),
        open_engine(parts) as engine,
        closing(Speaker(SoundConnection.for_this_computer(has_desktop=screen.has_desktop))) as speaker,
    ):
        loop = Loop(engine, screen, parts.clock)
        engine.listeners += [
            speaker.on_frame,
            lambda frame: loop.devices.take_text(frame.scene.takes_text),
            lambda _frame: loop.devices.grab_keyboard(engine.controls.needs_every_key),
        ]
        loop.idle_tasks += [
            lambda: speaker.prepare(screen_is_still=loop.is_still),
            lambda: _shows_a_still_page(loop) and collect_if_due(),
        ]
        engine.director.machine.notice_sources += [screen.notice, speaker.notice]
        engine.director.machine.sound_output = speaker.output_name
        renderer_row = (
            "Renderer",
            "{}, {}×{}".format(screen.renderer_name, *screen.size),
            "See screen.renderer.",
        )
        engine.director.machine.picture_report = lambda: [*loop.pacer.report(), renderer_row]
        sys.setswitchinterval(_SWITCH_INTERVAL_S)
        with full_collections_put_off():
            yield loop


def _shows_a_still_page(loop: Loop) -> bool:
    """A table does not count, since the next press there may be in a race."""
    return loop.is_still and not isinstance(loop.engine.director.scene, TableScene)


def _record_trace(stack: ExitStack, reader: PanelReader, path: Path, pins: list[int]) -> None:
    recorder = Recorder(path, pins)
    stack.callback(lambda: _log.warning("%s", recorder.problem) if recorder.problem else None)
    reader.watch(stack.enter_context(recorder))
