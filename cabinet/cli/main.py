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
_HELP = "An arcade cabinet for Speed, the card race. With no command: play on a Pi, and sim elsewhere."


def new_app() -> typer.Typer:
    """A Typer app with plain-text help and errors, and no shell completion."""
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _app_with(names: Sequence[str]) -> typer.Typer:
    """An app with these subcommands. Only their modules are imported."""
    app = new_app()
    app.callback(help=_HELP)(lambda: None)
    for name in names:
        command = importlib.import_module(f"cabinet.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    command_line = list(arguments)
    if not command_line or (command_line[0].startswith("-") and command_line[0] != "--help"):
        command_line.insert(0, "play" if on_a_pi() else "sim")
    # Only the command that was asked for is imported, so it does not wait for the others' libraries.
    gc.disable()  # imports create many objects and no garbage, so collecting now only wastes time
    try:
        app = _app_with(command_line[:1] if command_line[0] in COMMANDS else COMMANDS)
    finally:
        gc.enable()
    with log_to_terminal():
        return invoke(app, command_line, "speed-cabinet")


def invoke(app: typer.Typer, command_line: Sequence[str], name: str) -> int:
    """Run an app, and turn whatever goes wrong into one line and an exit status."""
    try:
        return int(app(list(command_line), prog_name=name, standalone_mode=False) or 0)
    except typer.TyperException as error:
        say(f"{' '.join(error.format_message().split())} (--help lists what is allowed)")
        return error.exit_code
    except CabinetError as error:
        say(str(error))
        return error.exit_status
    except (typer.Abort, KeyboardInterrupt):
        return 130


def _exit_on_signal(_number: int, _frame: FrameType | None) -> NoReturn:
    # Raising an exception runs the `with` blocks' clean-up, which releases the pins and the screen.
    raise SystemExit(0)


def main() -> NoReturn:
    """The entry point of the `speed-cabinet` script."""
    signal.signal(signal.SIGTERM, _exit_on_signal)
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has closed the pipe. Redirect stdout, or the flush at exit fails too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
