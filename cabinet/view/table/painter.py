"""Turns a table on show into sprites. Each part is painted again only when what it shows has changed."""

import math
from collections.abc import Callable, Hashable
from typing import Concatenate, ParamSpec

from cabinet.clock import MS, SECOND
from cabinet.panel import Color
from cabinet.round.snapshot import Phase, SeatState, Snapshot
from cabinet.rules.cards import Place, Zone
from cabinet.scenes.table.presenter import TablePresenter
from cabinet.view.card_pictures import CardPictures
from cabinet.view.palette import seat_color
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.pen import Pen
from cabinet.view.render.sprites import Sprite
from cabinet.view.stage import Stage
from cabinet.view.table import overlays, piles, seat
from cabinet.view.table.layouts import lay_out
from cabinet.view.table.motion import PLAY_US, Motion, Touch
from cabinet.view.table.preload import preload

P = ParamSpec("P")

_SHAKE_US = 280 * MS
_FADE_US = 240 * MS
_GO_US = 650 * MS
_MARGIN_US = 1000 * MS
_LOCKED: Color = (150, 140, 146)
_COUNTS = {Phase.COUNTDOWN: 3, Phase.STUCK: 3, Phase.CALL: 2}  # what each counts down from
_CENTERS, _SIDES = ([Place(zone, None, pile) for pile in (0, 1)] for zone in (Zone.CENTER, Zone.SIDE))


class TablePainter:
    def __init__(
        self, art_cache: ArtCache, stage: Stage, card_pictures: CardPictures, presenter: TablePresenter
    ) -> None:
        self._stage, self._presenter = stage, presenter
        self._layout = lay_out(stage, presenter.rules, len(presenter.names))
        self._strips = self._layout.areas.strips
        self._motion = Motion(stage, self._layout, card_pictures)
        self._snapshot: Snapshot | None = None
        self._dealt = 1
        self._parts: dict[Hashable, tuple[object, list[Sprite]]] = {}
        self._pen = Pen(art_cache, stage.box, [])
        preload(self._pen, stage, self._layout, card_pictures, presenter)

    def paint(self, now_us: int) -> list[Sprite]:
        presenter, snapshot, layout, pen = self._presenter, self._presenter.snapshot, self._layout, self._pen
        if snapshot is not self._snapshot:
            self._snapshot = snapshot
            self._dealt = max(self._dealt, *(state.cards_left for state in snapshot.seats))
            self._motion.chase(snapshot, now_us)
        pen.sprites = []
        touches: dict[Place, Touch] = {}
        for number, state in enumerate(snapshot.seats):
            self._paint_seat(number, state, now_us)
            touches |= self._touches(number, state, now_us)
        self._part(0, piles.paint_places, layout, tuple(snapshot.piles))
        self._paint_landings(now_us)
        lying, flying = self._motion.sprites(now_us, touches)
        pen.sprites += lying
        for number, state in enumerate(snapshot.seats):
            self._part(number, piles.paint_marks, layout, number, state.hints, state.picked)
            if now_us < state.locked_until_us:
                seat.paint_lockout(pen, self._strips[number], state, now_us)
        self._paint_signs(snapshot, now_us)
        if not presenter.banner:
            self._paint_words(now_us)
        pen.sprites += flying
        for who, key in presenter.pointers:
            pen.on(self._strips[who or 0].keys[key]).pointer(now_us, still=self._stage.still)
        if presenter.banner:
            overlays.paint_banner(pen, self._stage, presenter.banner, now_us)
        return pen.sprites

    def _part(
        self, which: int, paint: Callable[Concatenate[Pen, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Paint something. If its arguments are as they were last time, those sprites are used again."""
        kept = self._parts.get((paint, which))
        if kept is None or kept[0] != args:
            kept = self._parts[paint, which] = (args, [])
            paint(Pen(self._pen.art_cache, self._stage.box, kept[1]), *args, **kwargs)
        self._pen.sprites += kept[1]

    def _paint_seat(self, number: int, state: SeatState, now_us: int) -> None:
        presenter, strip = self._presenter, self._strips[number]
        lit = state.down | {state.picked_key} if state.picked_key else state.down
        self._part(number, seat.paint_mat, strip, number, presenter.names[number], presenter.match)
        self._part(number, seat.paint_keys, strip, number, self._stage.facing, lit, state.dead)
        self._part(number, seat.paint_count, strip, number, state.cards_left, self._dealt)
        self._part(
            number, seat.paint_timer, strip, number, state.chain, presenter.played_us(now_us) // SECOND
        )

    def _touches(self, number: int, state: SeatState, now_us: int) -> dict[Place, Touch]:
        layout = self._layout
        touches = {place: Touch(lift=piles.lift(layout, place)) for place in state.picked}
        if now_us < state.locked_until_us:
            own = (place for place in layout.spots if place.seat == number and place not in layout.targets)
            touches = dict.fromkeys(own, Touch(tint=_LOCKED))
        refused = self._presenter.refusals[number]
        if refused and not self._stage.still and now_us - refused.t_us < _SHAKE_US:
            share = (now_us - refused.t_us) / _SHAKE_US
            # A card that is played blind from a pile is not the one to blame.
            place = refused.target if refused.source.zone is Zone.DRAW else refused.source
            shake = 0.09 * math.cos(share * math.tau * 3) * (1 - share)
            touches[place] = touches.get(place, Touch())._replace(shake=shake)
        return touches

    def _paint_landings(self, now_us: int) -> None:
        """A pile glows for a moment in the color of whoever played on it."""
        for played in self._presenter.landings.values():
            if (fade := 1 - (now_us - played.t_us - PLAY_US) / _FADE_US) > 0:
                spot = self._layout.spots[played.target]
                piles.paint_glow(self._pen, spot, seat_color(played.seat), min(fade, 1))

    def _paint_signs(self, snapshot: Snapshot, now_us: int) -> None:
        """The boards beside the piles. They cover the side stacks, whose counts show when they do not."""
        presenter, signs, still = self._presenter, self._layout.signs, self._stage.still
        if presenter.race and now_us - presenter.race.t_us < _MARGIN_US:
            self._part(0, overlays.paint_margin, signs, presenter.race.winner, presenter.race.margin_us)
        elif (count := _COUNTS.get(snapshot.phase)) and snapshot.phase_until_us is not None:
            beat_us = (snapshot.phase_until_us - snapshot.phase_from_us) // count
            beats, age_us = divmod(min(max(now_us - snapshot.phase_from_us, 0), count * beat_us - 1), beat_us)
            self._part(0, overlays.paint_signs, signs, str(count - beats), overlays.pop(age_us, still=still))
        elif snapshot.phase in (Phase.SLAP_CUE, Phase.SLAP):
            self._part(0, overlays.paint_pile_sizes, signs, [len(snapshot.piles[p].cards) for p in _CENTERS])
        elif presenter.go_us is not None and now_us - presenter.go_us < _GO_US:
            self._part(
                0,
                overlays.paint_signs,
                signs,
                overlays.GO,
                overlays.pop(now_us - presenter.go_us, still=still),
            )
        elif snapshot.phase is not Phase.DEAL:
            stacks = ((place, snapshot.piles.get(place)) for place in _SIDES)
            counts = [(place, len(pile.cards)) for place, pile in stacks if pile and pile.cards]
            self._part(0, piles.paint_counts, self._layout, counts)

    def _paint_words(self, now_us: int) -> None:
        shared, headline = self._layout.areas.headline, self._presenter.headline(now_us)
        for number, strip in enumerate(self._strips):
            if line := self._presenter.line(number, now_us) or (None if shared else headline):
                self._part(number, seat.paint_line, strip.line, line)
        if shared and headline:
            self._part(-1, seat.paint_line, shared, headline)
