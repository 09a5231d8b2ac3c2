"""The `speed-cabinet` command: picks the subcommand, and turns errors into a line and an exit status."""

import gc
import importlib
import os
import signal
import sys
from collections.abc import Sequence
from types import FrameType
from typing import NoReturn

import typer

from cabinet.cli.terminal import log_to_terminal, say
from cabinet.errors import CabinetError
from cabinet.pi_model import on_a_pi

# Each is a module here with a `command`: a function, or a Typer group.
COMMANDS = (
    *("play", "sim", "demo", "selfplay", "decode", "replay", "config", "scores"),
    *("doctor", "bench", "install", "console"),
)
_ABOUT = "An arcade cabinet for Speed, the card race. With no command: play on a Pi, and sim elsewhere."


def new_app() -> typer.Typer:
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _app(names: Sequence[str]) -> typer.Typer:
    app = new_app()
    app.callback(help=_ABOUT)(lambda: None)
    for name in names:
        command = importlib.import_module(f"cabinet.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and give its exit status."""
    words = list(arguments)
    if not words or (words[0].startswith("-") and words[0] != "--help"):
        words.insert(0, "play" if on_a_pi() else "sim")
    # Only the command that was asked for is imported, so that none waits for another's libraries.
    gc.disable()  # importing makes no garbage, but much for the collector to walk through
    try:
        app = _app(words[:1] if words[0] in COMMANDS else COMMANDS)
    finally:
        gc.enable()
    with log_to_terminal():
        return invoke(app, words, "speed-cabinet")


def invoke(app: typer.Typer, words: Sequence[str], name: str) -> int:
    """Run an app, and turn whatever goes wrong into one line and an exit status."""
    try:
        return int(app(list(words), prog_name=name, standalone_mode=False) or 0)
    except typer.TyperException as error:
        say(f"{' '.join(error.format_message().split())} (--help lists what is allowed)")
        return error.exit_code
    except CabinetError as error:
        say(str(error))
        return error.exit_status
    except (typer.Abort, KeyboardInterrupt):
        return 130


def _stop(_number: int, _frame: FrameType | None) -> NoReturn:
    # Unwinding, and not dying on the spot, is what releases the pins and the screen.
    raise SystemExit(0)


def main() -> NoReturn:
    signal.signal(signal.SIGTERM, _stop)
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
