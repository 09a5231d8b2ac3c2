"""Animates the cards.

Each flies to where the latest snapshot has already put it, so no press waits for one.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cabinet.clock import MS
from cabinet.panel import Color
from cabinet.round.snapshot import Phase, Snapshot
from cabinet.rules.cards import Card, Pile, Place, Zone
from cabinet.view.card_pictures import CardPictures
from cabinet.view.palette import WHITE
from cabinet.view.render.box import Box
from cabinet.view.render.sprites import Sprite
from cabinet.view.stage import Stage
from cabinet.view.table.layouts import FAN, Layout

PLAY_US = 100 * MS
_MOVE_US = 170 * MS
_DEAL_US = 260 * MS
_TRANSFER_US = 900 * MS  # an even game's cards cross the table slowly enough to count
_TRANSFER_IN_PLAY_US = 450 * MS
_DROP_US = 150 * MS  # a card that is played this soon after a drag flies on from where it was let go
_HEAD_START_US = 16 * MS  # so that a card has already left in the first frame after its press
# With no GPU, smoothing a card that has landed is slow. Many that land together are smoothed in three frames.
_MOST_SMOOTHED_AT_ONCE = 4
_LINGER_US = 17 * MS


class Pose(NamedTuple):
    """Where and how one card is drawn."""

    x_px: float
    y_px: float
    w_px: float
    angle: float
    face_up: bool
    owner: int | None  # whose back it has


class CardEffect(NamedTuple):
    """How a pile's top card is lifted, shaken or tinted. Distances are in card widths."""

    lift: float = 0
    shake: float = 0
    tint: Color = WHITE


class _Flight(NamedTuple):
    start: Pose
    end: Pose
    from_us: int
    until_us: int
    place: Place
    via: Pose | None = None  # where it is halfway, if it does not fly straight
    linger_us: int = 0  # for how long after it has landed it is still drawn as a card in flight


@dataclass(slots=True)
class _DrawnPile:
    spot: Box
    played_on: bool
    pile: Pile = field(default=Pile((), False))
    effect: CardEffect | None = None
    sprites: list[Sprite] | None = None  # None once they are out of date


class CardMotion:
    def __init__(self, stage: Stage, layout: Layout, card_pictures: CardPictures) -> None:
        self._stage, self._card_pictures = stage, card_pictures
        self._piles = {
            place: _DrawnPile(spot, place in layout.targets) for place, spot in layout.spots.items()
        }
        first = self._piles[next(iter(layout.targets))].spot
        self._dealer_pose = self._pose(first, 0, 0, 0, False, None)._replace(
            x_px=layout.areas.middle.center_x_px, y_px=layout.areas.middle.center_y_px
        )
        self._last_seen: dict[Card, tuple[Place, Pose]] = {}
        self._flights: dict[Card, _Flight] = {}
        self._last_dragged: dict[Card, tuple[Pose, int]] = {}  # where, and when

    def follow(self, snapshot: Snapshot, now_us: int) -> None:
        """Start a flight for each card that has moved or turned over since the last snapshot."""
        moved: list[tuple[int, Card, Place, Pose]] = []
        for place, drawn in self._piles.items():
            pile = snapshot.piles.get(place) or Pile((), False)
            if pile is drawn.pile or pile == drawn.pile:
                continue
            before, drawn.pile, drawn.sprites = drawn.pile, pile, None
            for depth in range(_first_change(before, pile), len(pile.cards)):
                card = pile.cards[depth]
                last_seen, pose = (
                    self._last_seen.get(card),
                    self._resting_pose(place, drawn, depth, len(pile.cards)),
                )
                if last_seen is None or last_seen[0] != place or last_seen[1].face_up != pose.face_up:
                    moved.append((depth, card, place, pose))
        self._launch(moved, snapshot, now_us)

    def land_all(self) -> None:
        """End every flight at once."""
        while self._flights:
            self._piles[self._flights.popitem()[1].place].sprites = None

    def sprites(
        self, now_us: int, effects: Mapping[Place, CardEffect], drags: Mapping[Place, tuple[int, int]]
    ) -> tuple[list[Sprite], list[Sprite]]:
        """The cards that lie on the table, and those in the air. `drags` is in screen pixels."""
        flying: list[Sprite] = []
        waiting_at: set[tuple[float, float]] = set()  # only the next card to leave a spot is drawn there
        for card, flight in list(self._flights.items()):
            if now_us >= flight.until_us + flight.linger_us:
                del self._flights[card]
                self._piles[flight.place].sprites = None
            elif now_us >= flight.from_us:
                flying.append(self._in_flight(card, flight, now_us))
            elif (point := (flight.start.x_px, flight.start.y_px)) not in waiting_at:
                waiting_at.add(point)
                flying.insert(0, self._sprite(card, flight.start))
        lying: list[Sprite] = []
        for place, drawn in self._piles.items():
            effect = effects.get(place)
            if drawn.sprites is None or effect != drawn.effect:
                drawn.effect = effect
                drawn.sprites = self._pile_sprites(place, drawn)
            if place in drags and drawn.sprites and drawn.pile.cards[-1] not in self._flights:
                lying += drawn.sprites[:-1]
                flying.append(self._dragged(place, drawn.pile.cards[-1], drags[place], now_us))
            else:
                lying += drawn.sprites
        return lying, flying

    def is_covered(self, place: Place) -> bool:
        """Whether a card lies squarely on this place, as of the last call to `sprites`."""
        drawn = self._piles[place]
        return bool(drawn.sprites) and not drawn.effect

    def _dragged(self, place: Place, card: Card, point: tuple[int, int], now_us: int) -> Sprite:
        drawn = self._piles[place]
        count = len(drawn.pile.cards)
        pose = self._resting_pose(place, drawn, count - 1, count)._replace(x_px=point[0], y_px=point[1])
        self._last_dragged[card] = pose, now_us
        return self._sprite(card, pose)

    def _launch(self, moved: list[tuple[int, Card, Place, Pose]], snapshot: Snapshot, now_us: int) -> None:
        moved.sort(key=lambda move: move[0])
        for number, (_, card, place, pose) in enumerate(moved):
            start = self._last_seen[card][1] if card in self._last_seen else self._dealer_pose
            if (dragged := self._last_dragged.pop(card, None)) and now_us - dragged[1] < _DROP_US:
                start = dragged[0]
            changes_hands = self._changes_hands(card, place)
            self._last_seen[card] = (place, pose)
            if self._stage.reduced_motion:
                continue
            via, linger_us = None, 0
            if snapshot.phase is Phase.DEAL and snapshot.phase_until_us is not None:
                via, span_us = (self._dealer_pose, _TRANSFER_US) if changes_hands else (None, _DEAL_US)
                spread_us = max(snapshot.phase_until_us - snapshot.phase_from_us - span_us, 0)
                from_us = snapshot.phase_from_us + spread_us * number // len(moved)
            elif changes_hands:
                from_us, span_us = now_us + _TRANSFER_IN_PLAY_US * number // len(moved), _TRANSFER_IN_PLAY_US
            else:
                from_us = now_us - _HEAD_START_US
                span_us = PLAY_US if start.face_up and pose.face_up else _MOVE_US
                # Of a whole pile that is picked up, a few cards in the air are enough.
                if not pose.face_up and len(moved) - number > 6:
                    continue
                if len(moved) > _MOST_SMOOTHED_AT_ONCE:
                    # By pile, or a card would linger over the one that has landed on it.
                    linger_us = list(self._piles).index(place) % 3 * _LINGER_US
            self._flights[card] = _Flight(start, pose, from_us, from_us + span_us, place, via, linger_us)

    def _changes_hands(self, card: Card, place: Place) -> bool:
        """Whether a card is going from one player to another, as only an even game's do."""
        owner = self._last_seen[card][0].seat if card in self._last_seen else None
        return None not in (owner, place.seat) and owner != place.seat and not self._piles[place].played_on

    def _resting_pose(self, place: Place, drawn: _DrawnPile, depth: int, count: int) -> Pose:
        spot, pile = drawn.spot, drawn.pile
        card, top = pile.cards[depth], depth == len(pile.cards) - 1
        if drawn.played_on:
            askew = (card.rank * 7 + ord(card.suit) * 3) % 9 - 4
            return self._pose(spot, 0, 0, askew if pile.face_up and depth else 0, pile.face_up, place.seat)
        if place.zone is Zone.STOCK:
            return self._pose(
                spot, 0, -spot.h * FAN * min(count - 1 - depth, 4), 0, pile.face_up and top, place.seat
            )
        rise = -spot.w * 0.035 * min(depth // 4, 3)
        return self._pose(spot, 0, rise, 0, pile.face_up and top, place.seat)

    def _pose(self, spot: Box, x: float, y: float, askew: float, face_up: bool, owner: int | None) -> Pose:
        turns = spot.turns % 2 if self._stage.facing else spot.turns  # a two-headed card has no top
        return Pose(*spot.point(x, y), spot.w * spot.px, 90 * turns + askew, face_up, owner)

    def _pile_sprites(self, place: Place, drawn: _DrawnPile) -> list[Sprite]:
        cards = drawn.pile.cards
        count = len(cards)
        while count and cards[count - 1] in self._flights:
            count -= 1
        if drawn.played_on or place.zone is Zone.STOCK:
            depths = list(range(max(count - (3 if drawn.played_on else 5), 0), count))
        else:
            depths = [*range(3, min(count - 1, 12), 4), count - 1] if count else []
        sprites = [
            self._sprite(cards[depth], self._resting_pose(place, drawn, depth, len(cards)))
            for depth in depths
        ]
        if sprites and drawn.effect:
            lift, shake, tint = drawn.effect
            x_px, y_px = drawn.spot.point(shake * drawn.spot.w, -lift * drawn.spot.w)
            x, y, w, h = sprites[-1].rect
            rect = (round(x + x_px - drawn.spot.center_x_px), round(y + y_px - drawn.spot.center_y_px), w, h)
            sprites[-1] = sprites[-1]._replace(rect=rect, tint=tint)
        return sprites

    def _in_flight(self, card: Card, flight: _Flight, now_us: int) -> Sprite:
        start, end = flight.start, flight.end
        share = min((now_us - flight.from_us) / (flight.until_us - flight.from_us), 1)
        if flight.via:
            return self._passing(card, start, flight.via, end, share)
        eased = 1 - (1 - share) ** 2
        x, y, w, angle = (a + (b - a) * eased for a, b in zip(start[:4], end[:4], strict=True))
        side = start if share < 0.4 and start.face_up != end.face_up else end
        # It turns over early, since a player is waiting to read it.
        squeeze = 1 if start.face_up == end.face_up else max(min(abs(share - 0.4) / 0.4, 1), 0.06)
        rise = 1 + 0.1 * math.sin(math.pi * share)
        pose = side._replace(x_px=x, y_px=y, angle=angle)
        return self._sprite(card, pose, squeeze, w * rise / side.w_px)._replace(fleeting=True)

    def _passing(self, card: Card, start: Pose, via: Pose, end: Pose, share: float) -> Sprite:
        """A card on a curve through `via`, where it is largest and changes to its new owner's color."""
        pull = 4 * share * (1 - share)
        x, y, w = (
            a + (b - a) * share + (middle - (a + b) / 2) * pull
            for a, middle, b in zip(start[:3], via[:3], end[:3], strict=True)
        )
        side = start if share < 0.5 else end
        return self._sprite(card, side._replace(x_px=x, y_px=y, w_px=w, face_up=False))

    def _sprite(self, card: Card, pose: Pose, squeeze: float = 1, zoom: float = 1) -> Sprite:
        picture, scale = self._card_pictures.picture(card if pose.face_up else None, pose.w_px, pose.owner)
        w, h = round(picture.width * scale * zoom * squeeze), round(picture.height * scale * zoom)
        return Sprite(
            picture, (round(pose.x_px - w / 2), round(pose.y_px - h / 2), w, h), pose.angle, 255, WHITE
        )


def _first_change(before: Pile, after: Pile) -> int:
    """The depth below which nothing can have moved or turned over. Usually only the top has."""
    shared = min(len(before.cards), len(after.cards))
    same = before.face_up == after.face_up and before.cards[:shared] == after.cards[:shared]
    return max(shared - 1, 0) if same else 0
