"""Turns a table on show into sprites. Each part is drawn again only when what it shows has changed."""

import math
from collections.abc import Callable, Hashable
from itertools import chain

from cabinet.clock import MS, SECOND
from cabinet.panel import PILE_CAPS, Color
from cabinet.players.events import Raced
from cabinet.players.snapshot import Phase, SeatState, Snapshot
from cabinet.rules.cards import Place, Zone
from cabinet.scenes.show import TableShow
from cabinet.view.art import shapes
from cabinet.view.art.lettering import Face
from cabinet.view.box import Box
from cabinet.view.deck import Deck
from cabinet.view.palette import CREAM, GOOD, MIST, NIGHT, WHITE, seat_color
from cabinet.view.pen import Pen
from cabinet.view.sprites import Sprite
from cabinet.view.stage import Stage
from cabinet.view.studio import Studio
from cabinet.view.table import moments, seat
from cabinet.view.table.layouts import lay_out
from cabinet.view.table.motion import PLAY_US, Motion, Touch

_LIFT = 0.13
_SHAKE_US = 280 * MS
_FLASH_US = 240 * MS
_GO_US = 650 * MS
_MARGIN_US = 1400 * MS
_LOCKED: Color = (150, 140, 146)
_FACE_UP = (Zone.HAND, Zone.STOCK, Zone.CENTER, Zone.ROW)
_DIGITS = (10, 23, 45, 67, 89)


class TablePainter:
    def __init__(self, studio: Studio, stage: Stage, deck: Deck, show: TableShow) -> None:
        self.show = show
        self._studio, self._stage = studio, stage
        self.layout = lay_out(stage, show.rules, len(show.names))
        self._strips = self.layout.seating.strips
        self._motion = Motion(stage, self.layout, deck)
        self._snapshot: Snapshot | None = None
        self._dealt = 1
        self._parts: dict[Hashable, tuple[object, list[Sprite]]] = {}
        self._out: list[Sprite] = []
        self._rehearse(deck)

    def paint(self, now_us: int) -> list[Sprite]:
        show, snapshot = self.show, self.show.snapshot
        if snapshot is not self._snapshot:
            self._snapshot = snapshot
            self._dealt = max(self._dealt, *(state.cards_left for state in snapshot.seats))
            self._motion.chase(snapshot, now_us)
        self._out = []
        pen = Pen(self._studio, self._stage.box, self._out)
        self._part("cloth", (show.match, len(snapshot.piles)), lambda pen: self._paint_cloth(pen, snapshot))
        touches: dict[Place, Touch] = {}
        for number, state in enumerate(snapshot.seats):
            self._paint_seat(number, state, now_us)
            touches |= self._touches(number, state, now_us)
        self._paint_landing(pen, now_us)
        lying, flying = self._motion.sprites(now_us, touches)
        self._out += lying
        for number, state in enumerate(snapshot.seats):
            self._paint_marks(number, state)
            if now_us < state.locked_until_us:
                seat.paint_lockout(pen, self._strips[number], state, now_us)
        self._paint_counts(snapshot)
        self._out += flying
        self._paint_signs(pen, snapshot, now_us)
        self._paint_words(now_us)
        for button in show.pointers:
            if button.seat is not None:
                seat.paint_pointer(
                    pen, self._strips[button.seat].keys[button.key], now_us, still=self._stage.still
                )
        if show.banner:
            moments.paint_banner(pen, self._stage, show.banner, now_us)
        return self._out

    def _part(self, name: Hashable, state: object, paint: Callable[[Pen], None]) -> None:
        kept = self._parts.get(name)
        if kept is None or kept[0] != state:
            kept = self._parts[name] = (state, [])
            paint(Pen(self._studio, self._stage.box, kept[1]))
        self._out += kept[1]

    def _paint_cloth(self, pen: Pen, snapshot: Snapshot) -> None:
        for number, strip in enumerate(self._strips):
            seat.paint_mat(pen, strip, number, self.show.names[number], self.show.match)
        for place, spot in self.layout.spots.items():
            if place in self.layout.targets and place in snapshot.piles:
                color = PILE_CAPS[self.layout.targets[place]].color
                pen.on(spot).plate(0, 0, spot.w * 1.115, spot.h * 1.085, color, 0.45, radius=spot.w * 0.14)
                pen.on(spot).plate(
                    0, 0, spot.w * 1.115, spot.h * 1.085, color, 1, radius=spot.w * 0.14, line=spot.w * 0.032
                )
            elif place not in self.layout.targets and place.slot < 5:
                pen.on(spot).plate(
                    0, 0, spot.w * 0.96, spot.h * 0.97, WHITE, 0.13, radius=spot.w * 0.09, line=0.25
                )
        for pile, box in self.layout.badges:
            pen.on(box).button(PILE_CAPS[pile], 0, 0, box.w)
        for words, box in self.layout.labels:
            pen.on(box).text(words, 0, 0, box.h * 0.7, CREAM)

    def _paint_seat(self, number: int, state: SeatState, now_us: int) -> None:
        strip, facing = self._strips[number], self._stage.facing
        lit = state.down | {state.picked_key}

        def keys(pen: Pen) -> None:
            for key, box in strip.keys.items():
                seat.paint_key(pen, box, number, key, facing=facing, lit=key in lit, dead=key in state.dead)

        seconds = self.show.played_us(now_us) // SECOND
        left = state.cards_left
        self._part(("keys", number), (lit, state.dead), keys)
        self._part(
            ("count", number), left, lambda pen: seat.paint_count(pen, strip, number, left, self._dealt)
        )
        run = state.chain
        self._part(
            ("timer", number),
            (run, seconds),
            lambda pen: seat.paint_timer(pen, strip, number, run, seconds),
        )

    def _touches(self, number: int, state: SeatState, now_us: int) -> dict[Place, Touch]:
        touches = {place: Touch(lift=self._lift(place)) for place in state.picked}
        if now_us < state.locked_until_us:
            own = (place for place in self.layout.spots if place.seat == number)
            touches = {place: Touch(tint=_LOCKED) for place in own if place not in self.layout.targets}
        refused = self.show.refusals[number]
        if refused and not self._stage.still and now_us - refused.t_us < _SHAKE_US:
            share = (now_us - refused.t_us) / _SHAKE_US
            # A card that is played blind from a pile is not the one to blame.
            place = refused.target if refused.source.zone is Zone.DRAW else refused.source
            shake = 0.09 * math.cos(share * math.tau * 3) * (1 - share)
            touches[place] = touches.get(place, Touch())._replace(shake=shake)
        return touches

    def _lift(self, place: Place) -> float:
        return 0 if place in self.layout.targets else _LIFT  # both players may reach for those

    def _paint_marks(self, number: int, state: SeatState) -> None:
        def marks(pen: Pen) -> None:
            for place in (*state.hints, *state.picked):
                picked = place in state.picked
                self._outline(pen, place, seat_color(number) if picked else GOOD, self._lift(place) * picked)
                if not picked:
                    self._tick(pen, place)

        self._part(("marks", number), (state.hints, state.picked), marks)

    def _outline(self, pen: Pen, place: Place, color: Color, lift: float) -> None:
        spot = self.layout.spots[place]
        if place.zone is not Zone.HAND or place.slot < 5:  # one behind would cross the card in front
            line = spot.w * 0.05
            pen.on(spot).plate(
                0, -lift * spot.w, spot.w + line, spot.h + line, color, 1, radius=line * 2.3, line=line
            )

    def _tick(self, pen: Pen, place: Place) -> None:
        spot = self.layout.spots[place]
        x, y, size = spot.w * 0.42, spot.w * 0.06 - spot.h / 2, spot.w * 0.27
        pen.on(spot).mark("circle", x, y, size, GOOD)
        pen.on(spot).mark("tick", x, y, size * 0.6, NIGHT)

    def _paint_landing(self, pen: Pen, now_us: int) -> None:
        """A pile glows for a moment in the color of whoever played on it."""
        for played in self.show.landings.values():
            age_us = now_us - played.t_us
            if age_us < PLAY_US + _FLASH_US:
                fade = min(1, 1 - (age_us - PLAY_US) / _FLASH_US)
                self._glow(pen, self.layout.spots[played.target], seat_color(played.seat), fade)

    def _glow(self, pen: Pen, spot: Box, color: Color, alpha: float) -> None:
        pen = pen.on(spot)
        sizes = pen.pixels(spot.w * 1.2), pen.pixels(spot.h * 1.15), pen.pixels(spot.w * 0.14)
        pen.put(self._studio.picture(shapes.glow, *sizes), 0, 0, alpha=alpha, tint=color)

    def _paint_counts(self, snapshot: Snapshot) -> None:
        """How many cards are in each side stack; and in each center pile, when one is to be slapped."""
        zones = (Zone.CENTER,) if snapshot.phase in (Phase.SLAP_CUE, Phase.SLAP) else (Zone.SIDE,)
        places = [Place(zone, None, pile) for zone in zones for pile in (0, 1)]
        counts = [(place, len(snapshot.piles[place].cards)) for place in places if place in snapshot.piles]

        def chips(pen: Pen) -> None:
            for place, count in counts:
                if count and snapshot.phase is not Phase.DEAL:
                    self._chip(pen, place, count)

        self._part("counts", (counts, snapshot.phase), chips)

    def _chip(self, pen: Pen, place: Place, count: int) -> None:
        spot, turns = self.layout.spots[place], self.layout.signs[place.slot].turns
        pen = pen.on(spot.turned(turns - spot.turns))
        pen.mark("circle", 0, 0, spot.w * 0.56, NIGHT)
        pen.text(str(count), 0, 0, spot.w * 0.3, MIST if place.zone is Zone.SIDE else CREAM, face=Face.TIMER)

    def _paint_signs(self, pen: Pen, snapshot: Snapshot, now_us: int) -> None:
        show, still = self.show, self._stage.still
        for sign in self.layout.signs:
            if snapshot.phase in (Phase.COUNTDOWN, Phase.STUCK) and snapshot.phase_until_us is not None:
                beat_us = (snapshot.phase_until_us - snapshot.phase_from_us) // 3
                beats, age_us = divmod(min(max(now_us - snapshot.phase_from_us, 0), 3 * beat_us - 1), beat_us)
                moments.paint_sign(pen, sign, str(3 - beats), age_us, still=still)
            elif show.go_us is not None and now_us - show.go_us < _GO_US:
                moments.paint_sign(pen, sign, moments.GO, now_us - show.go_us, still=still)
            elif (race := show.race) and now_us - race.t_us < _MARGIN_US:
                self._part(sign, race, lambda pen: moments.paint_margin(pen, sign, race))  # noqa: B023

    def _paint_words(self, now_us: int) -> None:
        if self.show.banner:
            return
        shared, headline = self.layout.seating.headline, self.show.headline(now_us)
        lines = [(strip.line, self.show.line(number, now_us)) for number, strip in enumerate(self._strips)]
        if shared:
            lines.append((shared, headline))
        for number, (box, line) in enumerate(lines):
            if line := line or (None if shared else headline):
                self._part(("line", number), line, lambda pen: seat.paint_line(pen, box, line))  # noqa: B023

    def _rehearse(self, deck: Deck) -> None:
        """Paint, unseen, everything that play could call for, so that no art is made in the middle of it."""
        pen = Pen(self._studio, self._stage.box, [])
        narrowest_px = min(
            spot.w * spot.px for place, spot in self.layout.spots.items() if place.zone in _FACE_UP
        )
        for _ in chain(deck.drawing(), deck.drawing(narrowest_px)):
            pass
        for owner in (None, *range(len(self._strips))):
            deck.picture(None, 0, owner)
            deck.picture(None, math.inf, owner)
        for number, strip in enumerate(self._strips):
            for key, box in strip.keys.items():
                for lit in (False, True):
                    seat.paint_key(pen, box, number, key, facing=self._stage.facing, lit=lit, dead=True)
                seat.paint_pointer(pen, box, 0, still=True)
            for digits in _DIGITS:
                seat.paint_count(pen, strip, number, digits, digits)
                seat.paint_timer(pen, strip, number, digits, 0)
                seat.paint_timer(pen, strip, number, 0, digits * 60)
        for place, spot in self.layout.spots.items():
            self._outline(pen, place, WHITE, 0)
            self._tick(pen, place)
            if place in self.layout.targets:
                self._glow(pen, spot, WHITE, 1)
            for digits in _DIGITS if place.seat is None else ():
                self._chip(pen, place, digits)
        for sign in self.layout.signs:
            for words in ("1", "2", "3", moments.GO):
                moments.paint_sign(pen, sign, words, 0, still=True)
            for margin_us in (1200, *(digits * MS for digits in _DIGITS)):
                moments.paint_margin(pen, sign, Raced(0, 0, 1, Place(Zone.CENTER, None, 0), margin_us))
        shared = self.layout.seating.headline
        for box in (*(strip.line for strip in self._strips), *([shared] if shared else [])):
            for line in self.show.vocabulary():
                seat.paint_line(pen, box, line)
        for banner in self.show.possible_banners():
            moments.paint_banner(pen, self._stage, banner, banner.from_us)
