"""Who can play what, since when, and what they could play until just now."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from cabinet.clock import MS, SECOND
from cabinet.rules.cards import Place
from cabinet.rules.game import Game, Move

GRACE_US = 500 * MS
CHAIN_GAP_US = 2 * SECOND


class Lapse(NamedTuple):
    """When a play stopped being legal, and the rival who did that, if one did."""

    t_us: int
    rival: int | None


class Chain(NamedTuple):
    length: int
    pile: Place
    until_us: int


class LegalMoves:
    """One seat's chances."""

    def __init__(self, seat: int, game: Game) -> None:
        self._seat = seat
        self._game = game
        self.plays: list[Move] = []
        self.side_moves: Mapping[Move, tuple[int, ...]] = {}
        self.since_us = 0  # when a play became possible, or the seat last made one
        self.chain: Chain | None = None
        self._claims: set[Hashable] = set()
        self._lapses: dict[Hashable, Lapse] = {}

    def review(self, now_us: int, by: int | None) -> None:
        """Look again, after the seat `by` or a flip has changed the cards."""
        game = self._game
        if not self.plays or by is None:
            self.since_us = now_us
        self.plays, self.side_moves = game.plays(self._seat), game.side_moves(self._seat)
        claims = set(map(game.claim, self.plays))
        for claim in self._claims - claims:
            self._lapses[claim] = Lapse(now_us, None if by == self._seat else by)
        self._claims = claims

    def close(self) -> None:
        """Play has stopped."""
        self.plays, self.side_moves, self.chain = [], {}, None
        self._claims.clear()
        self._lapses.clear()

    def excuse(self, move: Move, now_us: int) -> Lapse | None:
        """The lapse that pardons a play, if it fitted until just now. A race is lost only once."""
        claim = self._game.claim(move)
        lapse = self._lapses.get(claim)
        if lapse is None or now_us - lapse.t_us > GRACE_US:
            return None
        self._lapses[claim] = Lapse(lapse.t_us, None)
        return lapse

    def follow(self, move: Move, now_us: int) -> None:
        """Lengthen, begin or cut this seat's chain for a play by anyone."""
        linked = self.chain if self.chain and self.chain.pile == move.target else None
        if move.seat == self._seat:
            self.since_us = now_us
            self.chain = Chain(linked.length + 1 if linked else 1, move.target, now_us + CHAIN_GAP_US)
        elif linked:
            self.chain = None

    @property
    def chain_length(self) -> int:
        return self.chain.length if self.chain else 0
