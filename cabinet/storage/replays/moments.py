"""A round's moments in a replay file: each holds its events, and only what changed on the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cabinet.clock import SECOND
from cabinet.round.events import Counted, Dealt, Ended, RoundEvent
from cabinet.round.snapshot import Moment, Phase, SeatState, Snapshot
from cabinet.rules.cards import Pile, Place, Zone
from cabinet.storage.replays.json_values import (
    ValueReader,
    event_to_json,
    expect,
    fields_to_json,
    read_int,
    to_json,
)

LONGEST_US = 24 * 3600 * SECOND
_BLANK_SEAT = SeatState(0)
_BLANK_PILE = Pile((), False)
_LONGEST_WAIT_US = 60 * SECOND  # no phase or lockout is longer, under any rules version


def _blank(seats: int) -> Snapshot:
    return Snapshot({}, (_BLANK_SEAT,) * seats, Phase.DEAL, 0)


def moments_to_json(moments: Sequence[Moment]) -> Iterator[dict[str, Any]]:
    """Each moment as JSON data, holding only its differences from the one before."""
    last_us, last = 0, _blank(len(moments[0].snapshot.seats))
    for t_us, events, snapshot in moments:
        seats = [
            {} if new is old else fields_to_json(new, changed_from=old)
            for old, new in zip(last.seats, snapshot.seats, strict=True)
        ]
        parts = {
            "events": list(map(event_to_json, events)),
            "piles": {} if snapshot.piles is last.piles else _piles_to_json(last.piles, snapshot.piles),
            "seats": seats if any(seats) else [],
            "table": fields_to_json(snapshot, changed_from=last, without=("piles", "seats")),
        }
        yield {"after_us": t_us - last_us} | {name: part for name, part in parts.items() if part}
        last_us, last = t_us, snapshot


def _piles_to_json(old: Mapping[Place, Pile], new: Mapping[Place, Pile]) -> dict[str, Any]:
    """Each changed pile as [face up, cards unchanged at the bottom, cards added], or None if it is gone."""
    changes: dict[str, Any] = {to_json(place): None for place in old if place not in new}
    for place, pile in new.items():
        if pile != old.get(place):
            before = old.get(place, _BLANK_PILE).cards
            unchanged = min(len(before), len(pile.cards))
            unchanged = unchanged if before[:unchanged] == pile.cards[:unchanged] else 0
            changes[to_json(place)] = [
                pile.face_up,
                unchanged,
                " ".join(map(to_json, pile.cards[unchanged:])),
            ]
    return changes


def read_moments(
    raw: Sequence[object], reader: ValueReader, seats: int, places: frozenset[Place]
) -> tuple[Moment, ...]:
    """Read a whole round, and refuse any moment that the screen could not draw."""
    moments: list[Moment] = []
    t_us, snapshot = 0, _blank(seats)
    for item in raw:
        parts = expect(dict, item)
        t_us = read_int(t_us + read_int(parts["after_us"]))
        changes = reader.fields(Snapshot, parts.get("table", {}))
        if "piles" in parts:
            changes["piles"] = _read_piles(parts["piles"], snapshot.piles, reader)
        if "seats" in parts:
            changes["seats"] = tuple(
                old if new == {} else replace(old, **reader.fields(SeatState, new))
                for old, new in zip(snapshot.seats, expect(list, parts["seats"]), strict=True)
            )
        if changes:
            snapshot = replace(snapshot, **changes)
        events = tuple(reader.event(event, t_us) for event in expect(list, parts.get("events", [])))
        moments.append(Moment(t_us, events, snapshot))
        _check_table(moments[-1], moments[0].t_us, places)
    _check_events([event for moment in moments for event in moment.events], moments, seats)
    return tuple(moments)


def _read_piles(raw: object, old: Mapping[Place, Pile], reader: ValueReader) -> dict[Place, Pile]:
    piles = dict(old)
    for name, change in expect(dict, raw).items():
        place = reader.place(name)
        if change is None:
            piles.pop(place, None)
            continue
        face_up, unchanged, added = expect(list, change)
        before = old.get(place, _BLANK_PILE).cards
        cards = before[: read_int(unchanged, most=len(before))] + tuple(
            map(reader.card, expect(str, added).split())
        )
        piles[place] = Pile(cards, expect(bool, face_up))
    laid = [card for pile in piles.values() for card in pile.cards]
    if len(set(laid)) < len(laid):
        raise ValueError("a card is in two places")
    return piles


def _check_table(moment: Moment, start_us: int, places: frozenset[Place]) -> None:
    """Raise ValueError unless a moment has its piles, and its times are possible."""
    t_us, _, table = moment
    missing = places - table.piles.keys()
    if len(missing) > 1 or any(place.zone is not Zone.CENTER for place in missing):
        raise ValueError("a pile is missing")
    if any(not missing.isdisjoint((*seat.picked, *seat.hints)) for seat in table.seats):
        raise ValueError("a missing pile is marked")
    if table.focus is None and table.phase in (Phase.CALL, Phase.SLAP_CUE, Phase.SLAP):
        raise ValueError("a phase has no player")
    if table.phase_until_us is None:
        in_order = table.phase in (Phase.PLAY, Phase.OVER)
    else:
        in_order = table.phase_from_us < table.phase_until_us <= t_us + _LONGEST_WAIT_US
    if not (
        in_order
        and start_us <= table.phase_from_us <= t_us <= start_us + LONGEST_US
        and (table.go_us is None or start_us <= table.go_us <= t_us)
        and all(s.locked_from_us <= s.locked_until_us <= t_us + _LONGEST_WAIT_US for s in table.seats)
    ):
        raise ValueError("its times are out of order")


def _check_events(events: Sequence[RoundEvent], moments: Sequence[Moment], seats: int) -> None:
    """Raise ValueError unless the round starts with a deal, and ends with its only result."""
    if not (events and moments[0].events and isinstance(events[0], Dealt)):
        raise ValueError("it has no deal")
    results = [event for event in events if isinstance(event, Ended)]
    if len(results) != 1 or moments[-1].events[-1:] != (results[0],) or len(results[0].cards_left) != seats:
        raise ValueError("it does not end in one result")
    if any(isinstance(event, Counted) and not 1 <= event.number <= 3 for event in events):
        raise ValueError("a countdown is out of range")
