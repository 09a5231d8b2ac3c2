"""Turns a table into sprites. Each part is painted again only when what it shows has changed."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Concatenate, ParamSpec

from cabinet.clock import MS, SECOND
from cabinet.i18n import _
from cabinet.panel import Button, Color
from cabinet.round.snapshot import Phase, SeatState, Snapshot
from cabinet.rules.cards import Place, Zone
from cabinet.rules.center import CENTERS
from cabinet.rules.speed import SIDES
from cabinet.scenes.frame import Frame
from cabinet.scenes.lights import keys_of
from cabinet.scenes.marks import Marks
from cabinet.scenes.table.callouts import with_marks
from cabinet.scenes.table.presenter import LAST_CARDS, Audience
from cabinet.scenes.table.table_scene import TableScene
from cabinet.view.card_pictures import CardPictures
from cabinet.view.palette import seat_color
from cabinet.view.render.clickable import Clickable
from cabinet.view.render.pen import Pen
from cabinet.view.render.sprites import Sprite
from cabinet.view.stage import Stage
from cabinet.view.table import first_game, overlays, piles, seat
from cabinet.view.table.clickables import table_clickables
from cabinet.view.table.layouts import lay_out
from cabinet.view.table.motion import PLAY_US, CardEffect, CardMotion
from cabinet.view.table.preload import preload, preload_banners

P = ParamSpec("P")

# A table of four takes about 520 steps. Those and the slack must fit in the countdown.
_PRELOAD_STEP_US = 2 * MS
_PRELOAD_SLACK_US = 600 * MS
_SHAKE_US = 280 * MS
_FADE_US = 240 * MS
_GO_US = 650 * MS
_MARGIN_US = 1000 * MS
_LOCKED_TINT: Color = (150, 140, 146)
_COUNT_FROM = {Phase.COUNTDOWN: 3, Phase.STUCK: 3, Phase.CALL: 2}


class TablePainter:
    def __init__(
        self, pen: Pen, stage: Stage, card_pictures: CardPictures, scene: TableScene, marks: Marks
    ) -> None:
        presenter = scene.presenter
        self._stage, self._scene, self._presenter = stage, scene, presenter
        self._layout = lay_out(stage, presenter.rules, len(presenter.names))
        self._seat_areas = [  # a rival's name and face are for the person across the table
            replace(area, name=area.name.turned(2), timer=area.timer.turned(2))
            if stage.facing and presenter.rival_in(number)
            else area
            for number, area in enumerate(self._layout.areas.by_seat)
        ]
        self._card_pictures = card_pictures = (
            card_pictures.dotted if presenter.rules.first_game else card_pictures
        )
        self._wordless = presenter.rules.first_game and presenter.audience is Audience.PLAYERS
        self._motion = CardMotion(stage, self._layout, card_pictures)
        self._outlined = self._layout.outlined
        self._snapshot: Snapshot | None = None
        self._hints: list[dict[Place, tuple[int, ...]]] = []  # by seat
        self._cached: dict[Hashable, tuple[object, list[Sprite]]] = {}
        self._new_parts_may_wait = True
        self._pen = pen.aside(stage.box, [])
        self._paint_banner = first_game.paint_banner if self._wordless else overlays.paint_banner
        # These steps must not refer to this painter, or a table that is left early would keep all of its art
        # until the next garbage collection.
        aside = pen.aside(stage.box, [])
        self._preloading = chain(
            preload(aside, stage, self._layout, card_pictures, scene, marks),
            preload_banners(aside, stage, presenter, self._paint_banner),
        )
        self._preloaded_to_us: int | None = None

    def clickables(self) -> list[Clickable]:
        return table_clickables(self._scene, self._layout, facing=self._stage.facing) + self._pen.clickables

    def paint(self, frame: Frame, cards_fly: bool, drags: Mapping[Place, tuple[int, int]]) -> list[Sprite]:
        """`drags` has the screen pixel to which a pile's top card has been dragged."""
        now_us = self._scene.table_us(frame.now_us)
        presenter, snapshot, layout, pen = self._presenter, self._presenter.snapshot, self._layout, self._pen
        is_first_frame = self._snapshot is None
        self._new_parts_may_wait = is_first_frame or snapshot.phase is Phase.DEAL
        if snapshot is not self._snapshot:
            self._snapshot = snapshot
            self._hints = [{p: presenter.piles_that_fit(p) for p in state.hints} for state in snapshot.seats]
            self._motion.follow(snapshot, now_us)
        if not cards_fly:
            self._motion.land_all()
        pen.sprites, pen.clickables = [], []
        effects: dict[Place, CardEffect] = {}
        self._paint_cached(0, overlays.paint_match_point, None if presenter.result else presenter.match)
        for number, state in enumerate(snapshot.seats):
            self._paint_seat(number, state, frame, now_us)
            effects |= self._card_effects(number, state, now_us)
        lying, flying = self._motion.sprites(now_us, effects, drags)
        self._paint_cached(0, piles.paint_targets, layout, tuple(snapshot.piles))
        for place in self._outlined:
            if place in snapshot.piles and (place in drags or not self._motion.is_covered(place)):
                self._paint_cached(place, piles.paint_outline, layout.spots[place])
        if layout.column_labels:
            panels = [self._scene.panel_of(seat) for seat in sorted(self._scene.players)] or [0]
            self._paint_cached(0, piles.paint_column_labels, layout, frame.marks, panels)
        self._paint_landings(now_us)
        pen.sprites += lying
        for number, state in enumerate(snapshot.seats):
            hints = {place: fits for place, fits in self._hints[number].items() if place not in drags}
            picked = set(state.picked).difference(drags)
            self._paint_cached(number, piles.paint_picks_and_hints, layout, number, hints, picked)
            if (suggestion := presenter.suggestion(number)) and not drags:
                self._paint_cached(number, first_game.paint_trail, layout, *suggestion)
        self._paint_signs(snapshot, now_us)
        if not presenter.banner:
            self._paint_callouts(frame, now_us)
        pen.sprites += flying
        for button, words in frame.labels.items():
            seat.paint_label(pen, self._seat_areas[button.seat or 0].keys[button.key], button, words)
        for who, key in frame.lights.wanted:
            pen.on(self._seat_areas[who or 0].keys[key]).pointer(
                now_us, reduced_motion=self._stage.reduced_motion
            )
        if presenter.banner and (age_us := now_us - presenter.banner.from_us) >= 0:
            with pen.art_cache.time_limit(age_us):  # only the likely banners have been drawn ahead
                self._paint_banner(pen, self._stage, presenter.banner.seen_by(self._scene.players), age_us)
        if snapshot.phase is not Phase.DEAL:  # its frames are the busiest, and the countdown's the idlest
            self._preload(frame.now_us)
        return pen.sprites

    def _preload(self, now_us: int) -> None:
        """Draw some of the art that the round may need.

        It goes by the clock, so that a machine with few frames is still done before "Go!". It stops early in
        a frame whose budget for art is spent, unless it has fallen far behind.
        """
        if self._preloaded_to_us is None:
            self._preloaded_to_us = now_us
        while (behind_us := now_us - self._preloaded_to_us) >= _PRELOAD_STEP_US:
            if behind_us < _PRELOAD_SLACK_US and self._pen.art_cache.is_over_budget:
                break
            is_finished = next(self._preloading, True)  # each step yields None
            self._preloaded_to_us = now_us if is_finished else self._preloaded_to_us + _PRELOAD_STEP_US

    def _paint_cached(
        self, which: Hashable, paint: Callable[Concatenate[Pen, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Call `paint`, or reuse its sprites if the arguments are the same as last time for this `which`.

        In the first frame and the deal, a part that has not been seen yet waits for time to draw its art.
        """
        cached = self._cached.get((paint, which))
        if cached is None and self._new_parts_may_wait and self._pen.art_cache.is_over_budget:
            return
        if cached is None or cached[0] != args:
            cached = self._cached[paint, which] = (args, [])
            paint(self._pen.aside(self._stage.box, cached[1]), *args, **kwargs)
        self._pen.sprites += cached[1]

    def _paint_seat(self, number: int, state: SeatState, frame: Frame, now_us: int) -> None:
        presenter, area = self._presenter, self._seat_areas[number]
        lit, panel = keys_of(frame.lights.active, number), self._scene.panel_of(number)
        racing = presenter.audience is not Audience.LEARNER and not self._wordless
        lead = presenter.lead(number) if racing and presenter.go_us is not None else 0
        nearly_out = racing and 0 < state.cards_left <= LAST_CARDS and not presenter.result
        self._paint_cached(number, seat.paint_mat, area, number, min(lead, seat.FULL_LEAD), nearly_out)
        if suggestion := presenter.suggestion(number):
            self._paint_cached(number, first_game.paint_trail_on_mat, self._layout, *suggestion)
        if nearly_out:
            seat.paint_heartbeat(self._pen, area, now_us, reduced_motion=self._stage.reduced_motion)
        if now_us < state.locked_until_us:
            seat.paint_lockout(self._pen, area, state, now_us)
        self._paint_cached(number, seat.paint_name, area, number, presenter.names[number], presenter.match)
        self._paint_cached(  # few keys are lit at once, so each combination is worth keeping
            (number, lit), seat.paint_keys, area, panel, frame.marks, self._stage.facing, lit, state.dead
        )
        self._paint_cached(number, seat.paint_count, area, number, state.cards_left, presenter.most_cards)
        skip_keys = presenter.skip_keys.get(number)
        if skip_keys and frame.marks.enter_or_click:
            seat.paint_skip_button(self._pen.on(area.timer), frame.marks)
        elif skip_keys:
            pen, buttons = self._pen.on(area.timer), [Button(panel, key) for key in skip_keys]
            seat.paint_hold_hint(pen, _("Hold to skip"), buttons, frame.marks, self._stage.facing)
        elif rival := presenter.rival_in(number):
            self._paint_cached(number, seat.paint_rival, area, rival.id, state.chain)
        elif self._wordless:
            self._paint_cached(number, first_game.paint_player, area, number)
        elif not keys_of(frame.labels, number):  # a label may lie over the timer
            seconds = presenter.played_us(now_us) // SECOND
            self._paint_cached(number, seat.paint_timer, area, number, state.chain, lead, seconds)

    def _card_effects(self, number: int, state: SeatState, now_us: int) -> dict[Place, CardEffect]:
        layout = self._layout
        effects = {place: CardEffect(lift=piles.lift(layout, place)) for place in state.picked}
        if now_us < state.locked_until_us:
            own = (place for place in layout.spots if place.seat == number and place not in layout.targets)
            effects = dict.fromkeys(own, CardEffect(tint=_LOCKED_TINT))
        refused = self._presenter.refusals[number]
        if refused and not self._stage.reduced_motion and now_us - refused.t_us < _SHAKE_US:
            share = (now_us - refused.t_us) / _SHAKE_US
            # In California the card comes unseen from the draw pile, so the wrong choice is the target.
            place = refused.target if refused.source.zone is Zone.DRAW else refused.source
            shake = 0.09 * math.cos(share * math.tau * 3) * (1 - share)
            effects[place] = effects.get(place, CardEffect())._replace(shake=shake)
        return effects

    def _paint_landings(self, now_us: int) -> None:
        """A pile glows for a moment in the color of whoever played on it."""
        for played in self._presenter.landings.values():
            if (fade := 1 - (now_us - played.t_us - PLAY_US) / _FADE_US) > 0:
                spot = self._layout.spots[played.target]
                piles.paint_glow(self._pen, spot, seat_color(played.seat), min(fade, 1))

    def _paint_signs(self, snapshot: Snapshot, now_us: int) -> None:
        """Show a sign on top of each side stack, or if there is nothing to announce, the stack's count."""
        presenter, signs, reduced_motion = self._presenter, self._layout.signs, self._stage.reduced_motion
        if presenter.race and not self._wordless and now_us - presenter.race.t_us < _MARGIN_US:
            self._paint_cached(
                0, overlays.paint_margin, signs, presenter.race.winner, presenter.race.margin_us
            )
        elif (count := _COUNT_FROM.get(snapshot.phase)) and snapshot.phase_until_us is not None:
            beat_us = (snapshot.phase_until_us - snapshot.phase_from_us) // count
            beats, age_us = divmod(min(max(now_us - snapshot.phase_from_us, 0), count * beat_us - 1), beat_us)
            self._paint_cached(
                0,
                overlays.paint_countdown,
                signs,
                count - beats,
                overlays.pop_scale(age_us, reduced_motion=reduced_motion),
            )
        elif snapshot.phase in (Phase.SLAP_CUE, Phase.SLAP):
            self._paint_cached(
                0, overlays.paint_pile_sizes, signs, [len(snapshot.piles[p].cards) for p in CENTERS]
            )
        elif self._wordless and presenter.go_us is not None and now_us - presenter.go_us < _GO_US:
            scale = overlays.pop_scale(now_us - presenter.go_us, reduced_motion=reduced_motion)
            self._paint_cached(0, first_game.paint_go, signs, scale)
        elif presenter.go_us is not None and now_us - presenter.go_us < _GO_US:
            self._paint_cached(
                0,
                overlays.paint_countdown,
                signs,
                0,
                overlays.pop_scale(now_us - presenter.go_us, reduced_motion=reduced_motion),
            )
        elif snapshot.phase is not Phase.DEAL:
            stacks = ((place, snapshot.piles.get(place)) for place in SIDES)
            counts = [(place, len(pile.cards)) for place, pile in stacks if pile and pile.cards]
            self._paint_cached(0, piles.paint_counts, self._layout, counts)

    def _paint_callouts(self, frame: Frame, now_us: int) -> None:
        shared, headline = self._layout.areas.headline, self._presenter.headline(now_us)
        for number, area in enumerate(self._seat_areas):
            if keys_of(frame.labels, number):
                continue
            own = frame.challengers.get(number) or self._presenter.seat_callout(number, now_us)
            own = own and with_marks(own, frame.marks, number)
            if own and own.picture and self._wordless:
                pictures = self._card_pictures
                self._paint_cached(
                    number, first_game.paint_callout, pictures, area.callout, own.picture, number
                )
            elif callout := own or (None if shared else headline):
                self._paint_cached(number, seat.paint_callout, area.callout, callout)
        if shared and headline:
            self._paint_cached(-1, seat.paint_callout, shared, headline)
