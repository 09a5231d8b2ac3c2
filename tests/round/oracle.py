"""A second, simple implementation of the rules, sharing no logic with the game, to check its rounds."""

import itertools

from cabinet.round.events import Called, Dealt, Ended, Flipped, Moved, Played, Refused, Started
from cabinet.rules.cards import JOKER, Zone
from cabinet.settings.game import MatchSettings, RuleSettings, find_conflict


def valid_mixes():
    """Every combination of game and house rules that the settings allow."""
    both = (False, True)
    choices = {
        "game": ("speed", "california", "spit"),
        "wraparound": both,
        "matching_ranks": both,
        "recycle": ("shuffle", "turn_over"),
        "jokers": both,
        "call_speed": both,
        "hand_size": (5, 6, 7),
        "auto_draw": both,
    }
    mixes = (
        RuleSettings(**dict(zip(choices, mix, strict=True))) for mix in itertools.product(*choices.values())
    )
    return [rules for rules in mixes if find_conflict(rules, MatchSettings()) is None]


def fits(rules, card, top):
    ranks = {card.rank, top.rank}
    return (
        JOKER in ranks
        or abs(card.rank - top.rank) == 1
        or (rules.wraparound and ranks == {1, 13})
        or (rules.matching_ranks and len(ranks) == 1)
    )


class Oracle:
    """Follows a round moment by moment, and works out for itself which moves are legal."""

    def __init__(self, rules, snapshot):
        self.rules, self.piles = rules, snapshot.piles
        self.matched = set()  # California's cards that have been part of a match

    def tops(self, zones, seat):
        return {
            p: pile.cards[-1]
            for p, pile in self.piles.items()
            if p.zone in zones and p.seat == seat and pile.cards
        }

    def cards_of(self, seat):
        zones = (Zone.HAND, Zone.DRAW, Zone.STOCK, Zone.SPIT)
        return [c for p, pile in self.piles.items() if p.seat == seat and p.zone in zones for c in pile.cards]

    def plays(self, seat):
        if self.rules.game == "california":
            rows = self.tops([Zone.ROW], 0) | self.tops([Zone.ROW], 1)
            return {
                (draw, p) for draw in self.tops([Zone.DRAW], seat) for p in rows if rows[p] in self.matched
            }
        return {
            (source, target)
            for source, card in self.tops([Zone.HAND, Zone.STOCK], seat).items()
            for target, top in self.tops([Zone.CENTER], None).items()
            if fits(self.rules, card, top) and {c.rank for c in self.cards_of(seat) if c != card} != {JOKER}
        }

    def has_move(self, seat):
        sizes = {
            zone: [len(pile.cards) for p, pile in self.piles.items() if p[:2] == (zone, seat)]
            for zone in Zone
        }
        can_draw = 0 in sizes[Zone.HAND] and sizes[Zone.DRAW] != [0]
        can_uncover = 0 in sizes[Zone.STOCK] and max(sizes[Zone.STOCK]) > 1
        return can_draw or can_uncover or bool(self.plays(seat))

    def follow(self, moment):
        """Check a moment's events against the cards as they were before it, and then update the cards."""
        seats = range(len(moment.snapshot.seats))
        for event in moment.events:
            match event:
                case Played():
                    assert (event.source, event.target) in self.plays(event.seat), event
                    assert self.piles[event.source].cards[-1] == event.card
                    assert moment.snapshot.piles[event.target].cards[-1] == event.card
                case Refused():
                    assert (event.source, event.target) not in self.plays(event.seat), event
                case Moved():
                    assert not self.piles[event.target].cards
                case Flipped():
                    assert event.forced == any(map(self.has_move, seats)), event
                    self.matched.clear()
        if moment.snapshot.piles is not self.piles:
            assert any(
                isinstance(e, Played | Moved | Flipped | Started | Called | Dealt | Ended)
                for e in moment.events
            )
            self.piles = moment.snapshot.piles
            showing = [*self.tops([Zone.ROW], 0).values(), *self.tops([Zone.ROW], 1).values()]
            self.matched |= {a for a, b in itertools.permutations(showing, 2) if a.rank == b.rank}


def audit(table):
    """Check that no card was lost, that hands kept their size, and each play, refusal and flip."""
    rules, first = table.rules, table.moments[0].snapshot
    pack = {card for pile in first.piles.values() for card in pile.cards}
    assert len(pack) == (52 + 2 * rules.jokers) * (1 if len(first.seats) == 2 else 2)
    oracle = Oracle(rules, first)
    for moment in table.moments:
        piles, before = moment.snapshot.piles, oracle.piles
        oracle.follow(moment)
        if piles is before:
            continue
        laid = [card for pile in piles.values() for card in pile.cards]
        assert len(laid) == len(pack) and set(laid) == pack
        for seat, state in enumerate(moment.snapshot.seats):
            assert state.cards_left == len(oracle.cards_of(seat))
            if rules.game == "speed":
                held = sum(len(pile.cards) for p, pile in piles.items() if p[:2] == (Zone.HAND, seat))
                full = min(rules.hand_size, state.cards_left)
                assert held == full if rules.auto_draw else held <= full
    if table.result and table.result.reason == "out":
        assert table.result.cards_left[table.result.winner] == 0
