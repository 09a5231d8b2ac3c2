"""What the lamps add to a table. It is all read from the presenter, and so is on the screen as well.

A player who can race gets only lamps that are fully on or off. A dimmed lamp's current is switched hundreds
of times a second, and if that leaks into a button's lead, it can change the date of a press.
"""

from collections.abc import Collection, Iterator

from cabinet.clock import MS
from cabinet.panel import HAND_KEYS, PILE_KEYS, Key
from cabinet.round.seat import column_keys, pile_keys, positions_by_key
from cabinet.round.snapshot import Phase
from cabinet.rules.cards import Place, Zone
from cabinet.rules.games import GAMES
from cabinet.scenes.lights import Motion, Show, buttons_of, celebration
from cabinet.scenes.table.presenter import TablePresenter

_COUNT_FROM = 3
_GO_US = 400 * MS
_RACE_US = 1000 * MS
_LOCKED_OUT = 0.35  # well below a button that is worth pressing


def table_shows(
    presenter: TablePresenter, players: Collection[int], table_us: int, now_us: int, *, facing: bool
) -> Iterator[Show]:
    """`table_us` is `now_us` on the table's clock. Only `players` are told what to press."""
    snapshot, behind_us = presenter.snapshot, now_us - table_us
    if presenter.result:
        if (banner := presenter.banner) and banner.seen_by(players).celebrated and table_us >= banner.from_us:
            yield from celebration(banner.seat, banner.from_us + behind_us)
        return
    if (race := presenter.race) and table_us - race.t_us < _RACE_US:
        key = pile_keys(race.winner, facing=facing)[_pile_number(race.target)]
        yield Show(buttons_of(race.winner, [key]))
    for seat in players:
        state = snapshot.seats[seat]
        if table_us < state.locked_until_us:
            length_us = state.locked_until_us - state.locked_from_us
            yield Show(
                buttons_of(seat), _LOCKED_OUT, Motion.DRAIN, length_us, state.locked_from_us + behind_us
            )
        elif snapshot.phase in (Phase.COUNTDOWN, Phase.STUCK) and snapshot.phase_until_us is not None:
            beat_us = (snapshot.phase_until_us - snapshot.phase_from_us) // _COUNT_FROM
            beats = min(max(table_us - snapshot.phase_from_us, 0) // beat_us, _COUNT_FROM - 1)
            yield Show(buttons_of(seat, HAND_KEYS[: _COUNT_FROM - beats]))
        elif snapshot.phase is Phase.SLAP or (snapshot.phase is Phase.CALL and snapshot.focus == seat):
            yield Show(buttons_of(seat, PILE_KEYS))
        elif presenter.go_us is not None and 0 <= table_us - presenter.go_us < _GO_US:
            yield Show(buttons_of(seat))
        elif state.hints:
            yield Show(buttons_of(seat, _hinted_keys(presenter, seat, facing=facing)))


def _hinted_keys(presenter: TablePresenter, seat: int, *, facing: bool) -> list[Key]:
    """The hand buttons of the marked cards, or once one is picked, the pile buttons that it fits."""
    state, game = presenter.snapshot.seats[seat], GAMES[presenter.rules.game]
    marked = [place for place in state.hints if place.zone in (Zone.HAND, Zone.STOCK, Zone.ROW)]
    piles = {
        pile
        for place in marked
        if place in state.picked
        for pile in ((_pile_number(place),) if place.zone is Zone.ROW else presenter.piles_that_fit(place))
    }
    columns = set() if piles else {place.slot % game.columns for place in marked}
    return [
        key
        for keys, hinted in (
            (column_keys(game, seat, facing=facing), columns),
            (pile_keys(seat, facing=facing), piles),
        )
        for key, positions in positions_by_key(keys, state.dead).items()
        if not hinted.isdisjoint(positions)
    ]


def _pile_number(target: Place) -> int:
    """The pile button that plays on a place. In California, that chooses the row."""
    return target.slot if target.seat is None else target.seat
