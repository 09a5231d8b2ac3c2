"""How cards, places, events and seats are spelled in a replay file, and the strict reading of each.

A record is a JSON object with its dataclass's field names, so renaming a field changes the format.
Whatever does not read raises ValueError.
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

LARGEST = 1 << 53  # what any JSON reader holds exactly
EVENTS: dict[str, type[events.RoundEvent]] = {
    "dealt": events.Dealt,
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
_SEAT_FIELDS = ("seat", "winner", "loser", "focus")
_MOST_COUNTED = 9_999


def written(value: object) -> Any:
    match value:
        case Card(rank, suit, deck):
            return f"{RANK_LETTERS[rank]}{suit}{deck or ''}"
        case Place(zone, seat, slot):
            return f"{zone}.{slot}" if seat is None else f"{zone}.{seat}.{slot}"
        case StrEnum():
            return value.value
        case frozenset():
            return sorted(map(written, value))
        case tuple():
            return list(map(written, value))
    return value


def written_fields(record: Any, *, unlike: Any = None, without: Collection[str] = ()) -> dict[str, Any]:
    """A dataclass's fields, or only those that differ from another's."""
    return {
        field.name: written(getattr(record, field.name))
        for field in fields(record)
        if field.name not in without
        and (unlike is None or getattr(record, field.name) != getattr(unlike, field.name))
    }


def written_event(event: events.RoundEvent) -> dict[str, Any]:
    return {"event": _EVENT_NAMES[type(event)]} | written_fields(event, without=("t_us",))


def expect(kind: type[T], raw: object) -> T:
    """JSON's true is not a number here, nor is 1.0."""
    if type(raw) is not kind:
        raise ValueError(f"expected {kind.__name__}, found {type(raw).__name__}")
    return raw


def number(raw: object, least: int = 0, most: int = LARGEST) -> int:
    if not least <= (value := expect(int, raw)) <= most:
        raise ValueError("a number is out of range")
    return value


def known(names: dict[str, T], raw: object, what: str) -> T:
    if (name := expect(str, raw)) not in names:
        raise ValueError(f"there is no {what} {name[:20]!a}")
    return names[name]


@cache
def _annotations(kind: type) -> dict[str, Any]:
    return typing.get_type_hints(kind)


class Reader:
    """Reads values for one table, which has only so many seats and only these places."""

    def __init__(self, seats: int, places: Collection[Place]) -> None:
        self._seats = seats
        self._places = {written(place): place for place in places}
        self._cards = {written(card): card for card in fresh_cards(2, jokers=True)}
        self._readers: dict[tuple[type, str], Callable[[object], Any]] = {}

    def seat(self, raw: object) -> int:
        return number(raw, most=self._seats - 1)

    def place(self, raw: object) -> Place:
        return known(self._places, raw, "place")

    def card(self, raw: object) -> Card:
        return known(self._cards, raw, "card")

    def event(self, raw: object, t_us: int) -> events.RoundEvent:
        details = dict(expect(dict, raw))
        kind = known(EVENTS, details.pop("event"), "event")
        return kind(t_us=t_us, **self.fields(kind, details))

    def fields(self, kind: type, raw: object) -> dict[str, Any]:
        values = {}
        for name, value in expect(dict, raw).items():
            if (kind, name) not in self._readers:
                self._readers[kind, name] = self._reader(name, known(_annotations(kind), name, "field"))
            values[name] = self._readers[kind, name](value)
        return values

    def _reader(self, name: str, annotation: Any) -> Callable[[object], Any]:
        origin = typing.get_origin(annotation)
        if origin in (UnionType, tuple, frozenset):
            inner = self._reader(name, typing.get_args(annotation)[0])
            if origin is UnionType:
                return lambda raw: None if raw is None else inner(raw)
            return lambda raw: origin(map(inner, expect(list, raw)))
        if annotation is int:
            if name in _SEAT_FIELDS:
                return self.seat
            return number if name.endswith("_us") else lambda raw: number(raw, most=_MOST_COUNTED)
        if annotation in (Card, Place):
            return self.card if annotation is Card else self.place
        if annotation in (bool, str):
            return lambda raw: expect(annotation, raw)
        if isinstance(annotation, type) and issubclass(annotation, StrEnum):
            members = {member.value: member for member in annotation}
            return lambda raw: known(members, raw, name)
        raise ValueError(f"{name} does not belong there")
