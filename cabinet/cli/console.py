"""`console PORT`: the laptop's end of a cabinet's serial console."""

import contextlib
import json
import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.stop_signals import runs_until_stopped
from cabinet.cli.terminal import say
from cabinet.errors import BadInput, CabinetError
from cabinet.storage.settings.file import load_settings
from cabinet.system.console.client import Message, Remote, run_terminal
from cabinet.system.console.text_format import as_text, event_text
from cabinet.system.console.transports import SerialTransport


def command(
    port: Annotated[
        str, typer.Argument(metavar="PORT", help="Such as /dev/ttyUSB0 or COM3, or a pyserial URL.")
    ],
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[COMMAND]...", help="Run this one command, and exit.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each reply as a JSON line.")] = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Talk to a cabinet over its serial port.

    Commands come from the keyboard, from after PORT, or a line each from a pipe. The speed is console.baud.
    """
    baud = load_settings(config, data_dir, overrides).console.baud
    with contextlib.closing(SerialTransport(port, baud)) as transport:
        try:
            if words or as_json or not sys.stdin.isatty():
                with Remote(transport) as remote:
                    _send_commands(remote, [" ".join(words)] if words else sys.stdin, as_json)
            else:
                say(f"Connected to {port}. Type help for the commands, and Ctrl-D to leave.")
                with runs_until_stopped():
                    run_terminal(transport)
        except BrokenPipeError:
            raise
        except OSError:
            raise CabinetError(f"Lost {port}. Check the cable, and connect again.") from None


def _send_commands(remote: Remote, lines: Iterable[str], as_json: bool) -> None:
    """Send each line and print its reply. The first refusal raises CabinetError."""
    for line in filter(str.strip, lines):
        if line.split()[0].lower() == "json":
            raise BadInput("For JSON, give --json.")
        reply = remote.ask(line)
        if reply["ok"] and reply.get("command") == "monitor":
            with runs_until_stopped():
                _print_reply(reply, as_json)
                for event in remote.events():
                    print(json.dumps(event) if as_json else event_text(event), flush=True)
            return
        _print_reply(reply, as_json)


def _print_reply(reply: Message, as_json: bool) -> None:
    if as_json:
        print(json.dumps(reply), flush=True)
    if not reply["ok"]:
        raise CabinetError(str(reply.get("error")))
    if not as_json:
        print(as_text(reply.get("result")), flush=True)
