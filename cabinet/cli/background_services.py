"""What looks after a running cabinet from outside: the serial console and systemd's watchdog."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from cabinet.cli.terminal import say
from cabinet.clock import SECOND
from cabinet.errors import CabinetError
from cabinet.loop import Loop
from cabinet.scenes.play.round import Round
from cabinet.system.console import Console, ConsoleContext
from cabinet.system.watchdog import Watchdog


@contextmanager
def background_services(loop: Loop, *, on_pty: bool = False) -> Iterator[None]:
    with ExitStack() as stack:
        loop.on_frame = stack.enter_context(closing(Watchdog())).feed
        if on_pty or loop.director.machine.settings.console.port:
            _open_console(stack, loop, on_pty=on_pty)
        yield


def _open_console(stack: ExitStack, loop: Loop, *, on_pty: bool) -> None:
    director, machine = loop.director, loop.director.machine
    began_us = machine.now_us

    def status() -> dict[str, object]:
        return {
            "scene": type(director.scene).__name__,
            "uptime_s": (director.now_us - began_us) // SECOND,
            "backend": loop.reader.name,
            "renderer": loop.screen.renderer_name,
            "credits": machine.records.credits,
            "failures": director.failures,
            "notices": [*filter(None, [loop.reader.trouble]), *machine.notices()],
        }

    def start_wizard() -> None:
        if isinstance(director.scene, Round):
            raise CabinetError("A round is being played. Ask again when it is over.")
        director.open_wizard()

    context = ConsoleContext(
        status,
        lambda: list(loop.reader.health().values()),
        lambda: list(director.races),
        machine.store,
        machine.records,
        start_wizard,
    )
    port, baud = machine.settings.console.port, machine.settings.console.baud
    console = stack.enter_context(Console.on_pty(context) if on_pty else Console(context, port, baud))
    loop.on_signal, machine.console_notice = console.note, lambda: console.notice
    if on_pty:
        say(f"The console is on a pty. In another terminal, run: speed-cabinet console {console.port}")
