"""Which buttons a click on each card, pile and badge of a table stands for."""

from collections.abc import Iterator

from cabinet.panel import PILE_KEYS, Button, Key
from cabinet.round.seat import column_keys, pile_keys
from cabinet.round.snapshot import Phase
from cabinet.rules.cards import Zone
from cabinet.rules.games import GAMES
from cabinet.scenes.table.table_scene import TableScene
from cabinet.view.render.clickable import Clickable
from cabinet.view.table.layouts import Layout

_PILE_MARGIN = 0.1  # in card widths: a hurried drop need not be exact


def table_clickables(scene: TableScene, layout: Layout, *, facing: bool) -> list[Clickable]:
    """Only people's cards answer, so that a stray click on a CPU's is not a challenge."""
    return [one for seat in sorted(scene.players) for one in _of_seat(scene, layout, seat, facing)]


def _of_seat(scene: TableScene, layout: Layout, seat: int, facing: bool) -> Iterator[Clickable]:
    snapshot, area = scene.presenter.snapshot, layout.areas.by_seat[seat]
    columns = column_keys(GAMES[scene.presenter.rules.game], seat, facing=facing)
    piles = pile_keys(seat, facing=facing)
    # One pointer cannot hold two buttons, so when "Speed!" is to be called, any pile stands for both.
    calling = snapshot.phase is Phase.CALL and snapshot.focus == seat

    def pressing(*keys: Key) -> Clickable:
        both = calling and keys[-1] in PILE_KEYS
        presses = tuple(Button(scene.panel_of(seat), key) for key in (PILE_KEYS if both else keys))
        return Clickable(area.mat, presses, together=both, seat=seat)

    def shared(*keys: Key) -> Clickable:
        picked = snapshot.seats[seat].picked_key is not None
        return pressing(*keys)._replace(takes_drop=True, home=area.mat, picked=picked)

    for key, box in area.keys.items():
        yield pressing(key)._replace(box=box.inset(-box.w * 0.15, -box.h * 0.07))
    own = {place: pile for place, pile in snapshot.piles.items() if place.seat == seat}
    empty_slots = [place.slot for place, pile in own.items() if place.zone is Zone.HAND and not pile.cards]
    for place, spot in layout.spots.items():
        if place.zone is Zone.ROW:
            yield shared(columns[place.slot], piles[layout.targets[place]])._replace(box=spot)
        elif place in layout.targets:
            margin = -spot.w * _PILE_MARGIN
            yield shared(piles[layout.targets[place]])._replace(box=spot.inset(margin, margin))
        elif place not in own:
            continue
        elif place.zone in (Zone.HAND, Zone.STOCK):
            card = pressing(columns[place.slot % len(columns)])._replace(box=spot)
            if own[place].cards:
                yield card._replace(drags=place)
            else:
                yield card._replace(takes_drop=place.zone is Zone.STOCK)
        elif place.zone is Zone.DRAW and GAMES[scene.presenter.rules.game].shared_columns:
            yield Clickable(spot, drags=place, seat=seat)
        elif place.zone is Zone.DRAW and empty_slots and not scene.presenter.rules.auto_draw:
            yield pressing(columns[empty_slots[0] % len(columns)])._replace(box=spot)
    for pile, box in layout.badges:
        yield shared(piles[pile])._replace(box=box)
