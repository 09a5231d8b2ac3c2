"""Converts cards, places, events and seats to a replay file's JSON, and strictly back again.

A dataclass becomes a JSON object with the same field names, so renaming a field changes the file format.
Anything that cannot be read raises ValueError.
"""

import typing
from collections.abc import Callable, Collection
from dataclasses import fields
from enum import StrEnum
from functools import cache
from types import UnionType
from typing import Any, TypeVar

from cabinet.round import events
from cabinet.rules.cards import RANK_LETTERS, Card, Place, fresh_cards

T = TypeVar("T")

LARGEST = 1 << 53  # the largest integer that every JSON reader holds exactly
EVENTS: dict[str, type[events.RoundEvent]] = {
    "dealt": events.Dealt,
    "transferred": events.Transferred,
    "counted": events.Counted,
    "started": events.Started,
    "picked": events.Picked,
    "played": events.Played,
    "moved": events.Moved,
    "refused": events.Refused,
    "raced": events.Raced,
    "stuck": events.Stuck,
    "flipped": events.Flipped,
    "called": events.Called,
    "slapped": events.Slapped,
    "ended": events.Ended,
}
_EVENT_NAMES = {kind: name for name, kind in EVENTS.items()}
_SEAT_FIELDS = ("seat", "winner", "loser", "focus", "giver", "taker")
_LARGEST_COUNT = 9_999


def to_json(value: object) -> Any:
    """A value as JSON data. A card becomes text such as "7H", and a place such as "hand.0.2"."""
    match value:
        case Card(rank, suit, deck):
            return f"{RANK_LETTERS[rank]}{suit}{deck or ''}"
        case Place(zone, seat, slot):
            return f"{zone}.{slot}" if seat is None else f"{zone}.{seat}.{slot}"
        case StrEnum():
            return value.value
        case frozenset():
            return sorted(map(to_json, value))
        case tuple():
            return list(map(to_json, value))
    return value


def fields_to_json(record: Any, *, changed_from: Any = None, without: Collection[str] = ()) -> dict[str, Any]:
    """A dataclass as JSON data. With `changed_from`, only the fields that differ from that one's."""
    return {
        field.name: to_json(getattr(record, field.name))
        for field in fields(record)
        if field.name not in without
        and (changed_from is None or getattr(record, field.name) != getattr(changed_from, field.name))
    }


def event_to_json(event: events.RoundEvent) -> dict[str, Any]:
    return {"event": _EVENT_NAMES[type(event)]} | fields_to_json(event, without=("t_us",))


def expect(kind: type[T], raw: object) -> T:
    """Return `raw` if it has exactly this type. So neither true nor 1.0 is accepted as an int."""
    if type(raw) is not kind:
        raise ValueError(f"expected {kind.__name__}, found {type(raw).__name__}")
    return raw


def read_int(raw: object, least: int = 0, most: int = LARGEST) -> int:
    if not least <= (value := expect(int, raw)) <= most:
        raise ValueError("a number is out of range")
    return value


def look_up(names: dict[str, T], raw: object, what: str) -> T:
    """The value that `raw` names. `what` is the kind of thing, for the error message."""
    if (name := expect(str, raw)) not in names:
        raise ValueError(f"there is no {what} {name[:20]!a}")
    return names[name]


@cache
def _annotations(kind: type) -> dict[str, Any]:
    return typing.get_type_hints(kind)


class ValueReader:
    """Reads one round's JSON values, and refuses any seat or place that the round does not have."""

    def __init__(self, seats: int, places: Collection[Place]) -> None:
        self._seats = seats
        self._places = {to_json(place): place for place in places}
        self._cards = {to_json(card): card for card in fresh_cards(2, jokers=True)}
        self._readers: dict[tuple[type, str], Callable[[object], Any]] = {}

    def seat(self, raw: object) -> int:
        return read_int(raw, most=self._seats - 1)

    def place(self, raw: object) -> Place:
        return look_up(self._places, raw, "place")

    def card(self, raw: object) -> Card:
        return look_up(self._cards, raw, "card")

    def event(self, raw: object, t_us: int) -> events.RoundEvent:
        details = dict(expect(dict, raw))
        kind = look_up(EVENTS, details.pop("event"), "event")
        return kind(t_us=t_us, **self.fields(kind, details))

    def fields(self, kind: type, raw: object) -> dict[str, Any]:
        """Read a JSON object into keyword arguments for the dataclass `kind`."""
        values = {}
        for name, value in expect(dict, raw).items():
            if (kind, name) not in self._readers:
                self._readers[kind, name] = self._reader(name, look_up(_annotations(kind), name, "field"))
            values[name] = self._readers[kind, name](value)
        return values

    def _reader(self, name: str, annotation: Any) -> Callable[[object], Any]:
        """A function that reads a field of this name and type."""
        origin = typing.get_origin(annotation)
        if origin in (UnionType, tuple, frozenset):
            inner = self._reader(name, typing.get_args(annotation)[0])
            if origin is UnionType:
                return lambda raw: None if raw is None else inner(raw)
            return lambda raw: origin(map(inner, expect(list, raw)))
        if annotation is int:
            if name in _SEAT_FIELDS:
                return self.seat
            return read_int if name.endswith("_us") else lambda raw: read_int(raw, most=_LARGEST_COUNT)
        if annotation in (Card, Place):
            return self.card if annotation is Card else self.place
        if annotation in (bool, str):
            return lambda raw: expect(annotation, raw)
        if isinstance(annotation, type) and issubclass(annotation, StrEnum):
            members = {member.value: member for member in annotation}
            return lambda raw: look_up(members, raw, name)
        raise ValueError(f"{name} does not belong there")
