"""`decode`: runs a recorded trace through the real switch filter, and prints its events."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Annotated

import typer

from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.clock import SECOND
from cabinet.errors import BadInput
from cabinet.inputs.filter import Decision, SwitchFilter
from cabinet.panel import Button
from cabinet.settings import Settings
from cabinet.storage.settings.file import load_settings
from firmware_sim._panels import Event, event_of
from firmware_sim._vcd_reader import Trace, gpio_number, read_trace
from firmware_sim._vcd_tokens import Tokens

# The filter runs on for this long after the last edge: enough to finish every press and release that had
# begun, and too short for a held button to count as stuck.
_AFTER_TRACE_US = 1 * SECOND
_BATCH_EDGES = 256  # the filter is quicker when it is given many at once
_FIELDS = [field.name for field in fields(Event)]


def command(
    trace: Annotated[Path, typer.Argument(metavar="FILE.vcd", help="From --record, or a logic analyzer.")],
    maps: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="D0=GPIO17", help="The pin that a channel was on. Repeatable."),
    ] = None,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Run a recorded trace through the switch filter, and print a JSON line for each event."""
    settings = load_settings(config, data_dir, overrides)
    channels = _parse_maps(maps or (), settings.pins.buttons())
    for decision in _decisions(trace, settings, channels):
        event = event_of(decision)
        sys.stdout.write(json.dumps({name: getattr(event, name) for name in _FIELDS}) + "\n")


def _parse_maps(maps: Sequence[str], buttons: Mapping[int, Button]) -> dict[str, int]:
    """The --map options, as the GPIO pin of each channel name."""
    by_name = {str(button): pin for pin, button in buttons.items()}
    channels: dict[str, int] = {}
    for pair in (pair for text in maps for pair in text.split(",")):
        channel, _, target = (part.strip() for part in pair.rpartition("="))
        pin = by_name.get(target.lower(), gpio_number(f"GPIO{target}" if target.isdigit() else target))
        if not channel or pin is None:
            raise BadInput(f'--map "{pair}" should be a channel and its pin, such as --map D0=GPIO17.')
        if pin not in buttons:
            wired = ", ".join(map(str, sorted(buttons)))
            raise BadInput(f'--map "{pair}": no button is on GPIO{pin}. The buttons are on GPIO {wired}.')
        if channels.get(channel) != pin and (channel in channels or pin in channels.values()):
            raise BadInput(f'--map "{pair}": that channel or that pin is mapped already. Give each once.')
        channels[channel] = pin
    return channels


def _decisions(path: Path, settings: Settings, channels: Mapping[str, int]) -> Iterator[Decision]:
    buttons = settings.pins.buttons()
    try:
        with path.open("rb") as file:
            trace = read_trace(Tokens(file, str(path)), buttons, channels)
            yield from _run_filter(trace, SwitchFilter(buttons, settings.input, trace.levels, trace.start_us))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Name a VCD file.") from None


def _run_filter(trace: Trace, switch_filter: SwitchFilter) -> Iterator[Decision]:
    """The filter's decisions for a trace, as it is read, so that a trace of any size fits in memory."""
    end_us = trace.start_us
    try:
        for count, edge in enumerate(trace.edges):
            end_us = edge.t_us
            switch_filter.feed(edge)
            if count % _BATCH_EDGES == 0:
                yield from switch_filter.advance(end_us)
    except BadInput:
        yield from switch_filter.advance(end_us)  # what came before the damage is still worth having
        raise
    yield from switch_filter.advance(end_us + _AFTER_TRACE_US)
