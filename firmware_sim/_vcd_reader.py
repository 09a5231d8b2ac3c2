"""Reads a Value Change Dump as a stream of edges.

pyvcd's reader is not used: it refuses the stray lines that sigrok-cli writes into its files.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from itertools import chain, islice
from typing import NamedTuple

from cabinet.errors import BadInput
from cabinet.inputs.edges import Edge
from firmware_sim._vcd_tokens import Tokens, shortened

_TIMESCALE = re.compile(r"(\d{1,15}(?:\.\d{1,15})?)(s|ms|us|µs|μs|ns|ps|fs)", re.ASCII | re.IGNORECASE)
_EXPONENTS = {"s": 6, "ms": 3, "us": 0, "µs": 0, "μs": 0, "ns": -3, "ps": -6, "fs": -9}
_GPIO = re.compile(r"gpio[ _]?(\d{1,3})", re.ASCII | re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,3}", re.ASCII)
_MOST_CHANNELS = 16  # of a usual logic analyzer
_TIME = re.compile(r"#\d{1,40}", re.ASCII)
# Whether each value means a closed contact. The pull-up takes a floating or unknown line high.
_CLOSED = {**dict.fromkeys("0lL", True), **dict.fromkeys("1xXzZhHuUwW-", False)}
_DUMPS = frozenset({"$dumpvars", "$dumpall", "$dumpon", "$dumpoff"})
_MOST_TOKENS = 64  # in a declaration
_MOST_LISTED = 24


class _Variable(NamedTuple):
    """One signal, as the file's header declares it. Value changes refer to it by `code`."""

    code: str
    name: str
    path: str  # the names of its scopes and its own, joined by dots
    bits: int


class Trace(NamedTuple):
    """A recording of the pins. The edges are read from the file as they are asked for."""

    start_us: int
    levels: dict[int, bool]  # whether each pin is closed at the start
    edges: Iterator[Edge]  # ends with each pin's last level, at the time the trace ends


def gpio_number(name: str) -> int | None:
    """17 for a name such as "GPIO17", and None for any other kind of name."""
    match = _GPIO.fullmatch(name)
    return int(match[1]) if match else None


def read_trace(tokens: Tokens, pins: Collection[int], channels: Mapping[str, int]) -> Trace:
    """Read the signals named after `pins`, such as GPIO17, and those that `channels` maps to a pin."""
    tick_us, variables, writer = _read_header(tokens)
    bare = not channels and _has_bare_gpio_numbers(variables, writer)
    pins_by_code = _pins_by_code(tokens.name, variables, pins, channels, bare)
    # pigpio's pig2vcd starts from all lines low, and so gives a first level only to those that are high.
    starts_low = writer == "pig2vcd"
    changes = _read_changes(tokens, tick_us, pins_by_code, starts_low)
    first = next(changes, None)
    if first is None:
        raise tokens.cut_off("before the first level of any button's signal")
    unlisted = dict.fromkeys(chain(*pins_by_code.values()), True) if starts_low else {}
    levels: dict[int, bool] = {}
    for edge in chain([first], changes):
        if edge.t_us > first.t_us or edge.pin in levels:
            return Trace(first.t_us, unlisted | levels, chain([edge], changes))
        levels[edge.pin] = edge.closed
    return Trace(first.t_us, unlisted | levels, iter(()))


def _read_header(tokens: Tokens) -> tuple[Fraction, list[_Variable], str]:
    """The microseconds in one tick of the file's clock, its signals, and the program that wrote it."""
    tick_us: Fraction | None = None
    variables: list[_Variable] = []
    scopes: list[str] = []
    writer = ""
    begun = False
    for token in tokens:
        if not token.startswith("$") and not begun:
            continue  # sigrok-cli may start with "META samplerate: ..."
        begun = True
        if token == "$timescale":
            tick_us = _timescale(tokens)
        elif token == "$version":
            for word in tokens.until_end(token):
                writer = writer or word
        elif token == "$scope":
            scopes.append(" ".join(_declaration(tokens, token)[1:]))
        elif token == "$upscope":
            tokens.skip_section(token)
            del scopes[-1:]
        elif token == "$var":
            variables.append(_variable(tokens, scopes))
        elif token.startswith("$") and token != "$end":
            tokens.skip_section(token)
        else:
            raise tokens.error(
                f'found "{shortened(token)}" where a declaration or $enddefinitions should be.'
            )
        if token == "$enddefinitions":
            if tick_us is None:
                raise tokens.error('there is no timescale. Add a first line such as "$timescale 1 us $end".')
            return tick_us, variables, writer
    if not begun:
        raise tokens.error("this is not a VCD file: it declares no signals. Export a Value Change Dump.")
    raise tokens.cut_off("before $enddefinitions")


def _declaration(tokens: Tokens, keyword: str) -> list[str]:
    parts = list(islice(tokens.until_end(keyword), _MOST_TOKENS))
    if len(parts) == _MOST_TOKENS or not {"$var", "$scope", "$upscope", "$enddefinitions"}.isdisjoint(parts):
        raise tokens.error(f"the {keyword} before this has no $end.")
    return parts


def _timescale(tokens: Tokens) -> Fraction:
    text = " ".join(_declaration(tokens, "$timescale"))
    match = _TIMESCALE.fullmatch(text.replace(" ", ""))
    if not match or not Fraction(match[1]):
        raise tokens.error(f'"{shortened(text)}" is not a timescale, such as "1 us" or "10 ns".')
    return Fraction(match[1]) * Fraction(10) ** _EXPONENTS[match[2].lower()]


def _variable(tokens: Tokens, scopes: list[str]) -> _Variable:
    parts = _declaration(tokens, "$var")
    if len(parts) < 4 or not re.fullmatch(r"[0-9]{1,9}", parts[1]):
        raise tokens.error('a signal should be declared like "$var wire 1 ! GPIO17 $end".')
    name = re.sub(r" ?\[0(:0)?\]$", "", " ".join(parts[3:])).removeprefix("\\")
    return _Variable(parts[2], name, ".".join([*scopes[-_MOST_TOKENS:], name]), int(parts[1]))


def _pins_by_code(
    file: str, variables: list[_Variable], pins: Collection[int], channels: Mapping[str, int], bare: bool
) -> dict[str, list[int]]:
    """The pins that each signal's code stands for. The list is empty for a signal that is not a button.

    With `bare`, a signal named "17" is GPIO17.
    """
    single = [variable for variable in variables if variable.bits == 1]
    names = [shortened(v.name) + ("" if v.bits == 1 else f" ({v.bits} bits)") for v in variables]
    found = ", ".join(names[:_MOST_LISTED]) + (", ..." if names[_MOST_LISTED:] else "") or "none"
    sources: dict[int, list[_Variable]] = {}
    for channel, pin in channels.items():
        sources[pin] = [v for v in single if channel.casefold() in (v.name.casefold(), v.path.casefold())]
        if not sources[pin]:
            raise BadInput(f'{file} has no one-bit signal "{channel}" to map. Signals found: {found}.')
    mapped = {variable for same in sources.values() for variable in same}
    for variable in single:
        number = gpio_number(f"GPIO{variable.name}" if bare else variable.name)
        if (
            number is not None
            and number in pins
            and number not in channels.values()
            and variable not in mapped
        ):
            sources.setdefault(number, []).append(variable)
    if not sources:
        example = f"GPIO{next(iter(pins))}"
        channel = next((v.name for v in single if _NUMBER.fullmatch(v.name)), "D0")
        raise BadInput(
            f"{file} has no one-bit signal named after a button's pin, such as {example}. "
            f"Signals found: {found}.\nSay which is which with --map, such as --map {channel}={example}."
        )
    pins_by_code: dict[str, list[int]] = {variable.code: [] for variable in variables}
    for pin, (one, *others) in sources.items():
        if other := next((other for other in others if other.code != one.code), None):
            raise BadInput(
                f"{file} has two signals for GPIO{pin}: {shortened(one.path)} and {shortened(other.path)}. "
                f"Choose one with --map {shortened(one.path)}=GPIO{pin}."
            )
        pins_by_code[one.code].append(pin)
    return pins_by_code


def _has_bare_gpio_numbers(variables: list[_Variable], writer: str) -> bool:
    """Whether a name such as "17" is a GPIO number, as in pigpio's files, and not an analyzer's channel."""
    numbers = [int(v.name) for v in variables if _NUMBER.fullmatch(v.name)]
    if not numbers or writer == "libsigrok" or any(gpio_number(v.name) is not None for v in variables):
        return False
    return min(numbers) > 1 or max(numbers) > _MOST_CHANNELS  # channels are counted from 0 or 1


def _read_changes(
    tokens: Tokens, tick_us: Fraction, pins_by_code: Mapping[str, list[int]], starts_low: bool
) -> Iterator[Edge]:
    """Every value that the file gives to a pin, as an edge, and then each pin's last level.

    The first edge is always dated at the start of the trace. If the file has no value then, one is added:
    closed if `starts_low`, and otherwise open.
    """
    numerator, denominator = tick_us.as_integer_ratio()
    levels: dict[int, bool] = {}
    start_us: int | None = None
    ticks = t_us = stray_line = 0
    dump: str | None = None  # the block of levels that is open, such as $dumpvars
    owes_end = False
    for token in tokens:
        kind = token[0]
        if tokens.line == stray_line:
            continue
        if kind == "#":
            if not _TIME.fullmatch(token):
                raise tokens.error(f'"{shortened(token)}" is not a time. The file is broken or cut off.')
            if int(token[1:]) < ticks:
                raise tokens.error(f"time goes back from #{ticks} to {token}. The file is broken or cut off.")
            ticks = int(token[1:])
            t_us = ticks * numerator // denominator
            start_us = t_us if start_us is None else start_us
            dump = None  # old versions of GTKWave write no $end, so a time also closes the block
        elif token in _DUMPS or (token == "$end" and owes_end):
            dump, owes_end = (token, True) if token in _DUMPS else (None, False)
        elif token == "$comment":
            tokens.skip_section(token)
        elif (change := _change(tokens, token, pins_by_code)) is None:
            stray_line = tokens.line
        elif dump != "$dumpoff":  # the lines keep their levels while nothing is dumped
            start_us = t_us if start_us is None else start_us
            pins, closed = change
            for pin in pins:
                if not levels and t_us > start_us:
                    yield Edge(start_us, pin, starts_low)
                levels[pin] = closed
                yield Edge(t_us, pin, closed)
    if dump:
        raise tokens.cut_off(f"inside {dump}")
    yield from (Edge(t_us, pin, closed) for pin, closed in levels.items())


def _change(
    tokens: Tokens, token: str, pins_by_code: Mapping[str, list[int]]
) -> tuple[list[int], bool] | None:
    """The pins that a change sets, and whether it closes them. None for a stray line."""
    kind, rest = token[0], token[1:]
    if kind in _CLOSED and rest in pins_by_code:
        return pins_by_code[rest], _CLOSED[kind]
    # sigrok-cli 0.7 mixes in lines such as "A0: 3.3 V DC" for analog channels.
    if token in ("META", "FRAME-BEGIN", "FRAME-END") or (kind.isalpha() and token.endswith(":")):
        return None
    if kind in "bBrRsS":
        code = next(iter(tokens), None)
        if code is None:
            raise tokens.cut_off(f'after "{shortened(token)}"')
        if code in pins_by_code and not pins_by_code[code]:
            return [], False
        if code in pins_by_code and kind in "bB" and rest and all(bit in _CLOSED for bit in rest):
            return pins_by_code[code], _CLOSED[rest[-1]]
        token = f"{token} {code}"
    raise tokens.error(
        f'"{shortened(token)}" is neither a time nor a level of a declared signal. '
        "The file is broken or cut off."
    )
