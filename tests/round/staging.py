"""Rounds that start from chosen cards, for tests to play by pressing buttons.

Piles are written bottom card first, and "-" is an empty one.
"""

from cabinet.clock import MS
from cabinet.panel import HAND_KEYS, PILE_KEYS, Button, Change, Signal
from cabinet.round.events import Played, Refused
from cabinet.round.referee import COUNTDOWN_US, DEAL_US
from cabinet.rules.cards import Place, Zone, card_named
from cabinet.settings.game import RuleSettings
from cabinet.table import Occupant, Table

LEFT, RIGHT = PILE_KEYS
GO_US = DEAL_US + COUNTDOWN_US


def cards(names):
    return [card_named(name) for name in names.split() if name != "-"]


def spread(zone, seat, piles):
    """A pile for each slot. "2H 3H" is two piles of one card; "2H 3H, 4H" is piles of two and one."""
    parts = piles.split(",") if "," in piles else piles.split()
    return {Place(zone, seat, slot): cards(part) for slot, part in enumerate(parts)}


def by_seat(zone, piles):
    """One pile for each seat, separated by commas."""
    return {Place(zone, seat, 0): cards(part) for seat, part in enumerate(piles.split(","))}


class Player:
    """Presses one seat's buttons at the table's current time."""

    def __init__(self, stage, seat):
        self.stage, self.seat = stage, seat

    def signal(self, change, key):
        key = HAND_KEYS[key - 1] if isinstance(key, int) else key
        self.stage.table.feed(Signal(self.stage.table.now_us, change, Button(self.seat, key)))

    def press(self, *keys):
        """A key is LEFT, RIGHT, or a hand button's number from 1."""
        for key in keys:
            self.signal(Change.PRESS, key)

    def release(self, *keys):
        for key in keys:
            self.signal(Change.RELEASE, key)

    def tap(self, *keys):
        for key in keys:
            self.press(key)
            self.release(key)

    @property
    def state(self):
        return self.stage.table.snapshot().seats[self.seat]

    @property
    def locked_ms(self):
        return max(self.state.locked_until_us - self.stage.table.now_us, 0) / MS

    @property
    def hand(self):
        return self.stage.tops(Zone.HAND, self.seat)


class Stage:
    """A `Table` with chosen cards, already at "Go!" unless `go` is false. Cards read back as text."""

    def __init__(self, piles, rules, *, seating=None, facing=False, patient=False, go=True, seed=1):
        seating = seating or [Occupant(), Occupant()]
        self.table = Table(rules, seating, seed=seed, start_us=0, facing=facing, piles=piles, patient=patient)
        self.p1, self.p2 = Player(self, 0), Player(self, 1)
        if go:
            self.table.advance(GO_US)

    def wait(self, ms):
        self.table.advance(self.table.now_us + round(ms * MS))

    def events(self, kind):
        return [event for moment in self.table.moments for event in moment.events if isinstance(event, kind)]

    def pile(self, zone, seat, slot=0):
        return " ".join(map(str, self.table.snapshot().piles[Place(zone, seat, slot)].cards))

    def tops(self, zone, seat=None):
        piles = sorted(
            (p.slot, pile) for p, pile in self.table.snapshot().piles.items() if p[:2] == (zone, seat)
        )
        return " ".join(str(pile.cards[-1]) if pile.cards else "-" for _, pile in piles)

    @property
    def center(self):
        return self.tops(Zone.CENTER)

    @property
    def phase(self):
        return self.table.snapshot().phase

    @property
    def played(self):
        return " ".join(str(event.card) for event in self.events(Played))

    @property
    def refusals(self):
        return [event.reason.value for event in self.events(Refused)]

    @property
    def outcome(self):
        return self.table.result and (self.table.result.winner, self.table.result.reason.value)


def _stage(piles, game, options):
    rules = {name: options.pop(name) for name in list(options) if name in RuleSettings.__slots__}
    return Stage(piles, RuleSettings(game=game, **rules), **options)


def speed(center, p1, p2, draw=",", side=",", **options):
    piles = spread(Zone.CENTER, None, center) | spread(Zone.SIDE, None, side) | by_seat(Zone.DRAW, draw)
    return _stage(piles | spread(Zone.HAND, 0, p1) | spread(Zone.HAND, 1, p2), "speed", options)


def california(p1, p2, draw, **options):
    piles = spread(Zone.ROW, 0, p1) | spread(Zone.ROW, 1, p2) | by_seat(Zone.DRAW, draw)
    return _stage(piles, "california", options)


def spit(center, p1, p2, spits=",", **options):
    piles = spread(Zone.CENTER, None, center) | by_seat(Zone.SPIT, spits)
    return _stage(piles | spread(Zone.STOCK, 0, p1) | spread(Zone.STOCK, 1, p2), "spit", options)


def cpu_table(players, rules=None, seed=1, **options):
    """A shuffled round between the named players, such as "human,hard"."""
    seating = [Occupant(name) for name in players.split(",")]
    return Table(rules or RuleSettings(), seating, seed=seed, start_us=0, facing=True, **options)
