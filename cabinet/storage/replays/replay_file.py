"""Replay files: gzipped JSON with a round's settings, presses and moments. docs/records.md has the format."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from cabinet.errors import BadInput
from cabinet.panel import PANEL_KEYS, Button, Change, Signal
from cabinet.rules.game import Transfer
from cabinet.rules.games import new_game
from cabinet.settings.build import build, parse_all
from cabinet.storage.disk import reason
from cabinet.storage.paths import REPLAY_SUFFIX
from cabinet.storage.replays.json_values import ValueReader, expect, fields_to_json, look_up, read_int
from cabinet.storage.replays.moments import moments_to_json, read_moments
from cabinet.storage.replays.replay import Playback, Replay, check
from cabinet.table import Occupant

__all__ = ["FORMAT_VERSION", "Playback", "Replay", "check", "decode", "encode", "read"]

FORMAT_VERSION = 2
MOST_BYTES = 8_000_000  # the limit both before and after decompression; enough for hours of play
MOST_MOMENTS = 100_000
_MOST_TRANSFERS = 4  # two givers and two takers
_MOST_CARDS = 52

_FORMAT = "speed-cabinet replay"
_GZIP = b"\x1f\x8b"
_PLAYER = re.compile(r"[a-z][a-z-]{0,23}")
_CHANGES = {change.value: change for change in Change}
_NOT_A_REPLAY = f"is not a replay. Replays end in {REPLAY_SUFFIX}, and `scores` shows their folder."


def encode(replay: Replay) -> bytes:
    """A replay as the bytes of its file, in the oldest version of the format that can hold it."""
    first_game = replay.rules.first_game
    document = {
        "format": _FORMAT,
        "version": FORMAT_VERSION if replay.transfers or first_game else 1,
        "rules_version": replay.rules_version,
        "rules": fields_to_json(replay.rules, without=() if first_game else ("first_game",)),
        "seating": [fields_to_json(occupant) for occupant in replay.seating],
        "facing": replay.facing,
        "seed": replay.seed,
        "signals": list(_signals_to_json(replay.signals, replay.start_us)),
        "moments": list(moments_to_json(replay.moments)),
    }
    if replay.transfers:
        document["transfers"] = [list(transfer) for transfer in replay.transfers]
    return gzip.compress(json.dumps(document, separators=(",", ":")).encode(), compresslevel=6, mtime=0)


def read(path: Path) -> Replay:
    """The replay in a file. Raises BadInput."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read the replay {path}: {reason(error)}.") from None
    return decode(data, str(path))


def decode(data: bytes, name: str = "The file") -> Replay:
    """The replay in a file's bytes. Raises BadInput if it is damaged, too new, or not a replay."""
    if not data.startswith(_GZIP):
        raise BadInput(f"{name} {_NOT_A_REPLAY}")
    too_big = BadInput(
        f"{name} holds over {MOST_BYTES // 1_000_000} MB, which no replay does. Check the name."
    )
    if len(data) > MOST_BYTES:
        raise too_big
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
            text = packed.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise _damaged(name, "it is cut off, or its checksum is wrong") from None
    if len(text) > MOST_BYTES:
        raise too_big
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise BadInput(f"{name} {_NOT_A_REPLAY}")
    try:
        version = read_int(document["version"], least=1)
        if version <= FORMAT_VERSION:
            return _read_replay(document)
    except KeyError as error:
        raise _damaged(name, f"{error} is missing") from None
    except TypeError:
        raise _damaged(name, "a record has the wrong fields") from None
    except (ValueError, BadInput) as error:
        raise _damaged(name, str(error).rstrip(".")) from None
    raise BadInput(
        f"{name} has replay format {version}, and this program reads up to {FORMAT_VERSION}. "
        "Upgrade Speed Cabinet to watch it."
    )


def _damaged(name: str, cause: str) -> BadInput:
    return BadInput(f"{name} is damaged: {cause}. Copy it from the cabinet again.")


def _signals_to_json(signals: Sequence[Signal], last_us: int) -> Iterator[list[object]]:
    for signal in signals:
        yield [signal.t_us - last_us, signal.change.value, str(signal.button)]
        last_us = signal.t_us


def _read_replay(document: dict[str, Any]) -> Replay:
    rules = build(parse_all({f"rules.{k}": v for k, v in expect(dict, document["rules"]).items()})).rules
    occupants = expect(list, document["seating"])
    places = frozenset(new_game(rules, len(occupants), seed=0, deal={}).piles)
    reader = ValueReader(len(occupants), places)
    seating = tuple(Occupant(**reader.fields(Occupant, occupant)) for occupant in occupants)
    if not all(_PLAYER.fullmatch(occupant.player) for occupant in seating):
        raise ValueError("a player has no proper name")
    raw_moments, raw_signals = expect(list, document["moments"]), expect(list, document["signals"])
    if max(len(raw_moments), len(raw_signals)) > MOST_MOMENTS:
        raise ValueError("it is longer than any round")
    moments = read_moments(raw_moments, reader, len(occupants), places)
    return Replay(
        rules,
        seating,
        expect(bool, document["facing"]),
        expect(int, document["seed"]),
        tuple(_read_signals(raw_signals, len(occupants), moments[0].t_us, moments[-1].t_us)),
        moments,
        read_int(document["rules_version"], least=1),
        tuple(_read_transfers(expect(list, document.get("transfers", [])), reader)),
    )


def _read_transfers(raw: Sequence[object], reader: ValueReader) -> Iterator[Transfer]:
    if len(raw) > _MOST_TRANSFERS:
        raise ValueError("it has more transfers than any round")
    for item in raw:
        giver, taker, cards = expect(list, item)
        if giver == taker:
            raise ValueError("a seat gives cards to itself")
        yield Transfer(reader.seat(giver), reader.seat(taker), read_int(cards, least=1, most=_MOST_CARDS))


def _read_signals(raw: Sequence[object], seats: int, t_us: int, end_us: int) -> Iterator[Signal]:
    buttons = {str(Button(seat, key)): Button(seat, key) for seat in range(seats) for key in PANEL_KEYS}
    for item in raw:
        after_us, change, button = expect(list, item)
        t_us += read_int(after_us, most=end_us - t_us)
        yield Signal(t_us, look_up(_CHANGES, change, "change"), look_up(buttons, button, "button"))
