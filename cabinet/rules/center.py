"""What Speed and Spit share: a player's own cards go on center piles, one rank up or down."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from cabinet.rules.cards import Place, Zone, fitting_ranks
from cabinet.rules.game import Deal, Game, Move, Refusal
from cabinet.settings.game import RuleSettings

CENTERS = (Place(Zone.CENTER, None, 0), Place(Zone.CENTER, None, 1))


class CenterGame(Game):
    def __init__(self, rules: RuleSettings, seats: int, deal: Deal, rng: Random) -> None:
        self.fitting = fitting_ranks(rules.wraparound, rules.matching_ranks)
        self.centers: tuple[Place, ...] = CENTERS
        self.sources = [self._sources(rules, seat) for seat in range(seats)]
        super().__init__(rules, seats, deal, rng)

    @staticmethod
    @abstractmethod
    def _sources(rules: RuleSettings, seat: int) -> tuple[Place, ...]:
        """The piles that a seat plays from. Those past the fifth lie behind the first."""

    @abstractmethod
    def _reserves(self) -> Sequence[Place]:
        """The piles that flips come from."""

    def _held_back(self, seat: int, source: Place) -> Refusal | None:
        """Why a card may not be played even where it fits."""
        return None

    def under(self, seat: int, column: int) -> list[Place]:
        return [place for place in self.sources[seat][column :: self.columns] if self.piles[place].cards]

    def meanings(self, seat: int, column: int, pile: int) -> list[Move]:
        # With one center pile, both pile buttons play on it.
        target = self.centers[pile % len(self.centers)]
        return [Move(seat, source, target) for source in self.under(seat, column)]

    def buttons(self, move: Move) -> tuple[int, int]:
        return move.source.slot % self.columns, move.target.slot

    def refusal(self, move: Move) -> Refusal | None:
        cards, center = self.piles[move.source].cards, self.piles[move.target].cards
        if not (cards and center and cards[-1].rank in self.fitting[center[-1].rank]):
            return Refusal.WRONG_CARD
        return self._held_back(move.seat, move.source)

    def plays(self, seat: int) -> list[Move]:
        piles = self.piles
        wanted = [(c, self.fitting[piles[c].cards[-1].rank]) for c in self.centers if piles[c].cards]
        return [
            Move(seat, source, center)
            for source in self.sources[seat]
            if (cards := piles[source].cards)
            for center, ranks in wanted
            if cards[-1].rank in ranks and not self._held_back(seat, source)
        ]

    def deadlocked(self) -> bool:
        # With nobody playing, every card in the center and the reserves comes to the top sooner or later.
        coming = {
            card.rank for place in (*self.centers, *self._reserves()) for card in self.piles[place].cards
        }
        return not any(
            coming & self.fitting[cards[-1].rank] and not self._held_back(seat, source)
            for seat in range(self.seats)
            for source in self.sources[seat]
            if (cards := self.piles[source].cards)
        )
