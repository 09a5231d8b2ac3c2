"""What a player can see from their seat. A CPU is handed this and nothing else."""

from collections.abc import Mapping

from cabinet.panel import Key
from cabinet.round.referee import Referee
from cabinet.round.snapshot import Phase
from cabinet.rules.cards import Place, Zone
from cabinet.rules.game import Move


class Sight:
    def __init__(self, referee: Referee, seat: int) -> None:
        self._referee = referee
        self._game = referee.game
        self._seat = referee.seats[seat]
        self.seat = seat
        self.rivals = tuple(other for other in range(referee.game.seats) if other != seat)
        self.rules = referee.game.rules
        self.hand_keys = self._seat.column_keys
        self.pile_keys = self._seat.pile_keys
        self._own: dict[tuple[Zone, int | None], list[Place]] = {}
        for place in referee.game.piles:
            self._own.setdefault((place.zone, place.seat), []).append(place)

    @property
    def live(self) -> bool:
        return self._referee.live

    @property
    def must_call(self) -> bool:
        return self._referee.phase is Phase.CALL and self._referee.focus == self.seat

    @property
    def slap_keys(self) -> tuple[Key, ...]:
        """While there is a slap to race for: the smaller pile's key, and then the other."""
        slap = self._referee.slap
        if slap is None:
            return ()
        return self.pile_keys if slap.smaller == slap.piles[0] else self.pile_keys[::-1]

    @property
    def locked_until_us(self) -> int:
        return self._seat.locked_until_us

    def rank(self, place: Place) -> int | None:
        """The top card's rank, if there is one and it lies face up."""
        pile = self._game.piles.get(place)
        return pile.cards[-1].rank if pile and pile.face_up and pile.cards else None

    def ranks(self, zone: Zone, seat: int) -> list[int]:
        return [rank for place in self._own[zone, seat] if (rank := self.rank(place)) is not None]

    def depth(self, place: Place) -> int:
        return len(self._game.piles[place].cards)

    def cards_left(self, seat: int) -> int:
        return self._game.cards_left(seat)

    def contested(self) -> set[Place]:
        """The piles that a rival is visibly reaching for."""
        targets = set()
        for rival in self.rivals:
            seat = self._referee.seats[rival]
            if seat.picked:
                columns = seat.columns[seat.picked]
                plays = self._referee.legal_moves[rival].plays
                targets |= {move.target for move in plays if self._game.buttons(move)[0] in columns}
        return targets

    def options(self) -> Mapping[Move, tuple[Key, ...]]:
        """What to do next, with the keys for each: any drawing or uncovering first, or else the plays."""
        legal_moves = self._referee.legal_moves[self.seat]
        if legal_moves.side_moves:
            return {move: tuple(self.hand_keys[c] for c in cs) for move, cs in legal_moves.side_moves.items()}
        # Of two cards that share a button and both fit, only the front one can be played.
        by_buttons = {self._game.buttons(move): move for move in reversed(legal_moves.plays)}
        return {move: (self.hand_keys[c], self.pile_keys[p]) for (c, p), move in by_buttons.items()}
