"""Connects systemd's watchdog and the serial console to a running cabinet."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from cabinet.cli.terminal import say
from cabinet.clock import SECOND
from cabinet.errors import CabinetError
from cabinet.installed import COMMAND
from cabinet.loop import Loop
from cabinet.scenes.frame import Frame
from cabinet.scenes.play.round import Round
from cabinet.scenes.service_menu import wiring_wizard_without_code
from cabinet.system.console import Console, ConsoleContext
from cabinet.system.watchdog import Watchdog


@contextmanager
def background_services(loop: Loop, *, on_pty: bool = False) -> Iterator[None]:
    """The console runs if console.port is set, or with `on_pty` on a new pseudo-terminal."""
    engine = loop.engine
    with ExitStack() as stack:
        watchdog = stack.enter_context(closing(Watchdog()))
        # The first feed starts the watchdog's count, and the first frame can take longer than that allows.
        engine.listeners.append(lambda frame: watchdog.feed(frame.now_us) if loop.screen.has_shown else None)

        settings = engine.director.machine.settings.console
        if on_pty:
            console = stack.enter_context(Console.on_pty(_console_context(loop)))
            _connect(console, loop)
            say(f"The console is on a pty. In another terminal, run: {COMMAND} console {console.port}")
        elif settings.port:
            _connect(stack.enter_context(Console(_console_context(loop), settings.port, settings.baud)), loop)
        yield


def _connect(console: Console, loop: Loop) -> None:
    def pass_on_signals(frame: Frame) -> None:
        for signal in frame.signals:
            if not (signal.control or signal.text):  # those are neither a pin nor a button
                console.note(signal)

    loop.engine.listeners.append(pass_on_signals)
    loop.engine.director.machine.notice_sources.append(lambda: console.notice)


def _console_context(loop: Loop) -> ConsoleContext:
    reader, director = loop.engine.reader, loop.engine.director
    machine, began_us = director.machine, director.now_us

    def status() -> dict[str, object]:
        return {
            "scene": type(director.scene).__name__,  # public, so renaming a scene's class breaks scripts
            "uptime_s": (director.now_us - began_us) // SECOND,
            "backend": reader.name,
            "renderer": loop.screen.renderer_name,
            "credits": machine.records.credits,
            "failures": director.failures,
            "notices": notices(),
            "version": machine.maintenance.version(),
        }

    def notices() -> list[str]:
        return [*filter(None, [reader.problem]), *machine.notices()]

    def refuse_during_a_round() -> None:
        if isinstance(director.scene, Round):
            raise CabinetError("A round is being played. Ask again when it is over.")

    def start_wizard() -> None:
        refuse_during_a_round()
        director.open_flow(wiring_wizard_without_code)

    def restart() -> None:
        refuse_during_a_round()
        machine.maintenance.restart()

    return ConsoleContext(
        status,
        lambda: list(reader.health().values()),
        lambda: list(director.races),
        machine.settings_store,
        machine.records,
        start_wizard,
        machine.maintenance.version,
        lambda: machine.maintenance.health(notices()),
        restart,
    )
