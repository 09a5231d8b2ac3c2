"""Paints everything that a table may need and throws the sprites away, so that its art is ready for play."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from cabinet.clock import MS
from cabinet.i18n import PLURAL_SAMPLES, _
from cabinet.panel import PANEL_KEYS, Button, Key
from cabinet.rules.cards import Place, Zone
from cabinet.rules.center import CENTERS
from cabinet.scenes.marks import Marks
from cabinet.scenes.table.callouts import Banner, CalloutKind, with_marks
from cabinet.scenes.table.presenter import Audience, TablePresenter
from cabinet.scenes.table.table_scene import TableScene
from cabinet.view.card_pictures import CardPictures
from cabinet.view.palette import WHITE
from cabinet.view.render.pen import Pen
from cabinet.view.stage import Stage
from cabinet.view.table import first_game, overlays, piles, seat
from cabinet.view.table.layouts import Layout

_FACE_UP = (Zone.HAND, Zone.STOCK, Zone.CENTER, Zone.ROW)
_EVERY_DIGIT = (10, 23, 45, 67, 89)


def preload(
    pen: Pen, stage: Stage, layout: Layout, card_pictures: CardPictures, scene: TableScene, marks: Marks
) -> Iterator[None]:
    """Each step is about one piece of art, so that the work can be spread over the countdown's frames."""
    presenter = scene.presenter
    by_seat = layout.areas.by_seat
    narrowest_px = min(spot.w * spot.px for place, spot in layout.spots.items() if place.zone in _FACE_UP)
    yield from card_pictures.preload_faces()
    yield from card_pictures.preload_faces(narrowest_px)
    yield from card_pictures.preload_backs(len(by_seat))

    for number, area in enumerate(by_seat):
        for lead, nearly_out in product(range(seat.FULL_LEAD + 1), (False, True)):
            seat.paint_mat(pen, area, number, lead, nearly_out)
            yield
        if presenter.match:  # as it will be if this seat wins
            won = presenter.match.after(number, [1] * len(by_seat))
            seat.paint_name(pen, area, number, presenter.names[number], won)
        seat.paint_heartbeat(pen, area, 0, reduced_motion=True)
        for lit in ((), PANEL_KEYS):
            seat.paint_keys(pen, area, scene.panel_of(number), marks, stage.facing, lit, PANEL_KEYS)
            yield
        for box in area.keys.values():
            pen.on(box).pointer(0, reduced_motion=True)
        seat.paint_label(pen, area.keys[Key.RIGHT], Button(number, Key.RIGHT), _("Play next?"))
        yield
        for digits in _EVERY_DIGIT:
            seat.paint_count(pen, area, number, digits, digits)
            yield
            seat.paint_timer(pen, area, number, digits, 0, 0)
            seat.paint_timer(pen, area, number, 0, digits, 0)
            if rival := presenter.rival_in(number):
                seat.paint_rival(pen, area, rival.id, digits)
            seat.paint_timer(pen, area, number, 0, 0, digits * 60)

    for place in layout.outlined:
        piles.paint_outline(pen, layout.spots[place])
    yield
    for fits in ((), (0,), (1,)) if layout.spots.keys() >= set(CENTERS) else ((),):
        piles.paint_picks_and_hints(
            pen, layout, 0, {p: fits for p in layout.spots if p.zone is not Zone.SIDE}, ()
        )
        yield
    piles.paint_counts(
        pen, layout, [(p, n) for p in layout.spots if p.zone is Zone.SIDE for n in _EVERY_DIGIT]
    )
    yield
    for place in layout.targets:
        piles.paint_glow(pen, layout.spots[place], WHITE, 1)
        yield

    for count in range(4):
        overlays.paint_countdown(pen, layout.signs, count, 1)
        yield
    for margin_us in (1200, *(digits * MS for digits in _EVERY_DIGIT)):
        overlays.paint_margin(pen, layout.signs, 0, margin_us)
        yield
    for size in PLURAL_SAMPLES:
        overlays.paint_pile_sizes(pen, layout.signs, (size, size))
        yield
    if presenter.rules.first_game:
        first_game.paint_go(pen, layout.signs, 1)
        yield
        for pile in range(len(CENTERS)):
            first_game.paint_trail(pen, layout, Place(Zone.HAND, 0, 0), pile)
            yield
        for picture in {callout.picture for callout in presenter.possible_callouts()} - {""}:
            for number, area in enumerate(by_seat):
                first_game.paint_callout(pen, card_pictures, area.callout, picture, number)
                yield
    shared = None if presenter.audience is Audience.PLAYERS else layout.areas.headline
    for box in [shared] if shared else [area.callout for area in by_seat]:
        for callout in presenter.possible_callouts():
            seat.paint_callout(pen, box, callout)
            yield
    for number in scene.players:
        for kind in (CalloutKind.CALL, CalloutKind.STILL_THERE):
            seat.paint_callout(pen, by_seat[number].callout, with_marks(kind.format(), marks, number))
            yield


def preload_banners(
    pen: Pen, stage: Stage, presenter: TablePresenter, paint: Callable[[Pen, Stage, Banner, int], None]
) -> Iterator[None]:
    """Draw the art of each banner that is likely to end the round, a step at a time."""
    for banner in presenter.likely_banners():
        yield from pen.art_cache.preload(partial(paint, pen, stage, banner, 0))
