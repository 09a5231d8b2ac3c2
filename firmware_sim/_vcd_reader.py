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
from firmware_sim._vcd_words import Words, shown

_TIMESCALE = re.compile(r"(\d{1,15}(?:\.\d{1,15})?)(s|ms|us|µs|μs|ns|ps|fs)", re.ASCII | re.IGNORECASE)
_EXPONENTS = {"s": 6, "ms": 3, "us": 0, "µs": 0, "μs": 0, "ns": -3, "ps": -6, "fs": -9}
_GPIO = re.compile(r"gpio[ _]?(\d{1,3})", re.ASCII | re.IGNORECASE)
_TIME = re.compile(r"#\d{1,40}", re.ASCII)
# Whether each value means a closed contact. The pull-up takes a floating or unknown line high.
_CLOSED = {**dict.fromkeys("0lL", True), **dict.fromkeys("1xXzZhHuUwW-", False)}
_DUMPS = frozenset({"$dumpvars", "$dumpall", "$dumpon"})
_MOST_WORDS = 64  # in a declaration
_MOST_LISTED = 24


class _Variable(NamedTuple):
    code: str
    name: str
    path: str  # the name, after those of its scopes
    bits: int


class Trace(NamedTuple):
    start_us: int
    levels: dict[int, bool]  # whether each pin is closed at the start
    edges: Iterator[Edge]  # ends with each pin's last level, at the time the trace ends


def gpio_number(name: str) -> int | None:
    match = _GPIO.fullmatch(name)
    return int(match[1]) if match else None


def read_trace(words: Words, pins: Collection[int], channels: Mapping[str, int]) -> Trace:
    """Read the signals named after `pins`, and those to which `channels` gives a pin."""
    tick_us, variables = _read_header(words)
    wiring = _wire_up(words.name, variables, pins, channels)
    changes = _read_changes(words, tick_us, wiring)
    first = next(changes, None)
    if first is None:
        raise words.cut_off("before the first level of any button's signal")
    levels: dict[int, bool] = {}
    for edge in chain([first], changes):
        if edge.t_us > first.t_us or edge.pin in levels:
            return Trace(first.t_us, levels, chain([edge], changes))
        levels[edge.pin] = edge.closed
    return Trace(first.t_us, levels, iter(()))


def _read_header(words: Words) -> tuple[Fraction, list[_Variable]]:
    tick_us: Fraction | None = None
    variables: list[_Variable] = []
    scopes: list[str] = []
    begun = False
    for word in words:
        if not word.startswith("$") and not begun:
            continue  # sigrok-cli may start with "META samplerate: ..."
        begun = True
        if word == "$timescale":
            tick_us = _timescale(words)
        elif word == "$scope":
            scopes.append(" ".join(_declaration(words, word)[1:]))
        elif word == "$upscope":
            words.skip_section(word)
            del scopes[-1:]
        elif word == "$var":
            variables.append(_variable(words, scopes))
        elif word.startswith("$") and word != "$end":
            words.skip_section(word)
        else:
            raise words.error(f'found "{shown(word)}" where a declaration or $enddefinitions should be.')
        if word == "$enddefinitions":
            if tick_us is None:
                raise words.error('there is no timescale. Add a first line such as "$timescale 1 us $end".')
            return tick_us, variables
    if not begun:
        raise words.error("this is not a VCD file: it declares no signals. Export a Value Change Dump.")
    raise words.cut_off("before $enddefinitions")


def _declaration(words: Words, keyword: str) -> list[str]:
    parts = list(islice(words.until_end(keyword), _MOST_WORDS))
    if len(parts) == _MOST_WORDS or not {"$var", "$scope", "$upscope", "$enddefinitions"}.isdisjoint(parts):
        raise words.error(f"the {keyword} before this has no $end.")
    return parts


def _timescale(words: Words) -> Fraction:
    text = " ".join(_declaration(words, "$timescale"))
    match = _TIMESCALE.fullmatch(text.replace(" ", ""))
    if not match or not Fraction(match[1]):
        raise words.error(f'"{shown(text)}" is not a timescale, such as "1 us" or "10 ns".')
    return Fraction(match[1]) * Fraction(10) ** _EXPONENTS[match[2].lower()]


def _variable(words: Words, scopes: list[str]) -> _Variable:
    parts = _declaration(words, "$var")
    if len(parts) < 4 or not re.fullmatch(r"[0-9]{1,9}", parts[1]):
        raise words.error('a signal should be declared like "$var wire 1 ! GPIO17 $end".')
    name = re.sub(r" ?\[0(:0)?\]$", "", " ".join(parts[3:])).removeprefix("\\")
    return _Variable(parts[2], name, ".".join([*scopes[-_MOST_WORDS:], name]), int(parts[1]))


def _wire_up(
    file: str, variables: list[_Variable], pins: Collection[int], channels: Mapping[str, int]
) -> dict[str, list[int]]:
    """The pins that each declared code stands for: none, for a signal that is no button's."""
    single = [variable for variable in variables if variable.bits == 1]
    names = [shown(v.name) + ("" if v.bits == 1 else f" ({v.bits} bits)") for v in variables]
    found = ", ".join(names[:_MOST_LISTED]) + (", ..." if names[_MOST_LISTED:] else "") or "none"
    sources: dict[int, list[_Variable]] = {}
    for channel, pin in channels.items():
        sources[pin] = [v for v in single if channel.casefold() in (v.name.casefold(), v.path.casefold())]
        if not sources[pin]:
            raise BadInput(f'{file} has no one-bit signal "{channel}" to map. Signals found: {found}.')
    mapped = {variable for same in sources.values() for variable in same}
    for variable in single:
        number = gpio_number(variable.name)
        if (
            number is not None
            and number in pins
            and number not in channels.values()
            and variable not in mapped
        ):
            sources.setdefault(number, []).append(variable)
    if not sources:
        example = f"GPIO{next(iter(pins))}"
        raise BadInput(
            f"{file} has no one-bit signal named after a button's pin, such as {example}. "
            f"Signals found: {found}.\nSay which is which with --map, such as --map D0={example}."
        )
    wiring: dict[str, list[int]] = {variable.code: [] for variable in variables}
    for pin, (one, *others) in sources.items():
        if other := next((other for other in others if other.code != one.code), None):
            raise BadInput(
                f"{file} has two signals for GPIO{pin}: {shown(one.path)} and {shown(other.path)}. "
                f"Choose one with --map {shown(one.path)}=GPIO{pin}."
            )
        wiring[one.code].append(pin)
    return wiring


def _read_changes(words: Words, tick_us: Fraction, wiring: Mapping[str, list[int]]) -> Iterator[Edge]:
    """Every value given to a pin. The first are dated at the start of the trace, whether given or not."""
    numerator, denominator = tick_us.as_integer_ratio()
    levels: dict[int, bool] = {}
    start_us: int | None = None
    ticks = t_us = stray_line = 0
    dump: str | None = None
    for word in words:
        kind = word[0]
        if words.line == stray_line:
            continue
        if kind == "#":
            if not _TIME.fullmatch(word):
                raise words.error(f'"{shown(word)}" is not a time. The file is broken or cut off.')
            if int(word[1:]) < ticks:
                raise words.error(f"time goes back from #{ticks} to {word}. The file is broken or cut off.")
            ticks = int(word[1:])
            t_us = ticks * numerator // denominator
            start_us = t_us if start_us is None else start_us
        elif word in _DUMPS or (word == "$end" and dump):
            dump = word if word in _DUMPS else None
        elif word in ("$comment", "$dumpoff"):  # the lines keep their levels while nothing is dumped
            words.skip_section(word)
        elif (change := _change(words, word, wiring)) is None:
            stray_line = words.line
        else:
            start_us = t_us if start_us is None else start_us
            pins, closed = change
            for pin in pins:
                if not levels and t_us > start_us:
                    yield Edge(start_us, pin, False)
                levels[pin] = closed
                yield Edge(t_us, pin, closed)
    if dump:
        raise words.cut_off(f"inside {dump}")
    yield from (Edge(t_us, pin, closed) for pin, closed in levels.items())


def _change(words: Words, word: str, wiring: Mapping[str, list[int]]) -> tuple[list[int], bool] | None:
    """The pins that a change sets, and whether it closes them. None for a stray line."""
    kind, rest = word[0], word[1:]
    if kind in _CLOSED and rest in wiring:
        return wiring[rest], _CLOSED[kind]
    # sigrok-cli 0.7 mixes in lines such as "A0: 3.3 V DC" for analog channels.
    if word in ("META", "FRAME-BEGIN", "FRAME-END") or (kind.isalpha() and word.endswith(":")):
        return None
    if kind in "bBrRsS":
        code = next(iter(words), None)
        if code is None:
            raise words.cut_off(f'after "{shown(word)}"')
        if code in wiring and not wiring[code]:
            return [], False
        if code in wiring and kind in "bB" and rest and all(bit in _CLOSED for bit in rest):
            return wiring[code], _CLOSED[rest[-1]]
        word = f"{word} {code}"
    raise words.error(
        f'"{shown(word)}" is neither a time nor a level of a declared signal. The file is broken or cut off.'
    )
