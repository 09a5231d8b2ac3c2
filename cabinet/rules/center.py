"""What Speed and Spit share: a player's own cards go on center piles, one rank up or down."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from cabinet.rules.cards import Place, Zone, fitting_ranks
from cabinet.rules.game import Deal, Game, Move, Refusal
from cabinet.settings.game import RuleSettings

CENTERS = (Place(Zone.CENTER, None, 0), Place(Zone.CENTER, None, 1))


class CenterGame(Game):
    """A game in which each seat plays from its own piles, its `sources`, onto the shared `centers`."""

    def __init__(self, rules: RuleSettings, seats: int, deal: Deal, rng: Random) -> None:
        self.fitting = fitting_ranks(rules.wraparound, rules.matching_ranks)
        self.centers: tuple[Place, ...] = CENTERS
        self.sources = [self._sources(rules, seat) for seat in range(seats)]
        super().__init__(rules, seats, deal, rng)

    @staticmethod
    @abstractmethod
    def _sources(rules: RuleSettings, seat: int) -> tuple[Place, ...]:
        """The piles that a seat plays from. A sixth and a seventh lie behind the first two."""

    @abstractmethod
    def _reserves(self) -> Sequence[Place]:
        """The piles that flips come from."""

    def _extra_refusal(self, seat: int, source: Place) -> Refusal | None:
        """Why the top card of `source` may not be played even though its rank fits, if there is a reason."""
        return None

    def piles_in_column(self, seat: int, column: int) -> list[Place]:
        return [place for place in self.sources[seat][column :: self.columns] if self.piles[place].cards]

    def moves_for_buttons(self, seat: int, column: int, pile: int) -> list[Move]:
        # With one center pile, both pile buttons play on it.
        target = self.centers[pile % len(self.centers)]
        return [Move(seat, source, target) for source in self.piles_in_column(seat, column)]

    def buttons_for(self, move: Move) -> tuple[int, int]:
        return move.source.slot % self.columns, move.target.slot

    def refusal(self, move: Move) -> Refusal | None:
        cards, center = self.piles[move.source].cards, self.piles[move.target].cards
        if not (cards and center and cards[-1].rank in self.fitting[center[-1].rank]):
            return Refusal.WRONG_CARD
        return self._extra_refusal(move.seat, move.source)

    def legal_plays(self, seat: int) -> list[Move]:
        piles = self.piles
        wanted = [(c, self.fitting[piles[c].cards[-1].rank]) for c in self.centers if piles[c].cards]
        return [
            Move(seat, source, center)
            for source in self.sources[seat]
            if (cards := piles[source].cards)
            for center, ranks in wanted
            if cards[-1].rank in ranks and not self._extra_refusal(seat, source)
        ]

    def deadlocked(self) -> bool:
        # With nobody playing, every card in the center and the reserves comes to the top sooner or later.
        coming_ranks = {
            card.rank for place in (*self.centers, *self._reserves()) for card in self.piles[place].cards
        }
        return not any(
            coming_ranks & self.fitting[cards[-1].rank] and not self._extra_refusal(seat, source)
            for seat in range(self.seats)
            for source in self.sources[seat]
            if (cards := self.piles[source].cards)
        )
