"""The one interface that every game has, and the values that cross it.

A game knows cards and not time. It speaks of buttons only as a `column` (0 to 4) and a `pile` (0 or 1).
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import ClassVar, NamedTuple

from cabinet.rules.cards import Card, Pile, Place
from cabinet.settings.game import RuleSettings

# Goes up whenever the same deal and presses could give other events, here or in the referee.
RULES_VERSION = 1

Deal = Mapping[Place, Sequence[Card]]


class Refusal(StrEnum):
    WRONG_CARD = "wrong_card"  # the only one that locks a player out
    TOO_LATE = "too_late"  # it fitted until just now
    JOKER_LAST = "joker_last"


class Ending(StrEnum):
    OUT = "out"
    DEADLOCK = "deadlock"
    FORFEIT = "forfeit"
    CAP = "cap"


class Move(NamedTuple):
    """The top card of `source` goes onto `target`."""

    seat: int
    source: Place
    target: Place


class RoundResult(NamedTuple):
    winner: int | None
    reason: Ending


class Call(NamedTuple):
    """The player is out, if they say so in time. `miss` deals the penalty, and play goes on."""

    miss: Callable[[], RoundResult | None]


class Slap(NamedTuple):
    """The players race for a pile. `take` gives it to a seat, and lays out again."""

    piles: tuple[Place, ...]
    smaller: Place
    take: Callable[[int, Place], RoundResult | None]


class Handover(NamedTuple):
    """The layout is over, with nothing to race for. `settle` lays out again."""

    settle: Callable[[], RoundResult | None]


Outcome = RoundResult | Call | Slap | Handover | None


class Game(ABC):
    """The cards of one round. Every shuffle after the deal comes from `rng`."""

    max_seats: ClassVar[int] = 2
    columns: ClassVar[int] = 5
    shared_columns: ClassVar[bool] = False  # they run across the table, so the far seat sees them mirrored

    def __init__(self, rules: RuleSettings, seats: int, deal: Deal, rng: Random) -> None:
        self.rules = rules
        self.seats = seats
        self.rng = rng
        self.layout_number = 1
        self.piles = {place: Pile(tuple(deal.get(place, ())), up) for place, up in self._places()}
        if strays := [place for place in deal if place not in self.piles]:
            raise ValueError(f"{rules.game} has no such place as {strays[0]}")
        self._arrange()

    @staticmethod
    @abstractmethod
    def deal(rules: RuleSettings, seats: int, rng: Random) -> Deal: ...

    @abstractmethod
    def _places(self) -> Iterable[tuple[Place, bool]]:
        """Every place on the table, and whether its top card shows before "Go!"."""

    @abstractmethod
    def _arrange(self) -> None:
        """Get ready to play the cards as they were dealt."""

    @abstractmethod
    def start(self) -> None:
        """Turn up the cards that wait for "Go!"."""

    @abstractmethod
    def under(self, seat: int, column: int) -> Sequence[Place]:
        """The piles that a hand button picks, front first, leaving out empty ones."""

    @abstractmethod
    def meanings(self, seat: int, column: int, pile: int) -> Sequence[Move]:
        """The plays that a pair of buttons may stand for, legal or not, front first."""

    @abstractmethod
    def buttons(self, move: Move) -> tuple[int, int]:
        """The column and the pile that make a play."""

    @abstractmethod
    def refusal(self, move: Move) -> Refusal | None: ...

    @abstractmethod
    def plays(self, seat: int) -> list[Move]:
        """Every legal play, front cards first."""

    @abstractmethod
    def play(self, move: Move) -> Outcome:
        """Make a legal play, and say what follows if it is not more play."""

    @abstractmethod
    def flip(self) -> bool:
        """Bring up new cards for a stuck table. True if played cards were taken up again for it."""

    @abstractmethod
    def deadlocked(self) -> bool:
        """For a stuck table: whether no number of flips could ever give anyone a play."""

    @abstractmethod
    def cards_left(self, seat: int) -> int: ...

    def side_moves(self, seat: int) -> Mapping[Move, tuple[int, ...]]:
        """The moves that are not plays but keep a seat from being stuck, each with the columns to press."""
        return {}

    def shift_for(self, seat: int, picked: Sequence[int], pressed: Sequence[int]) -> Move | None:
        """The move, if any, that hand buttons make alone. A button may stand for several columns."""
        return None

    def marked(self, move: Move) -> Place:
        """The pile that a hint for this move lights."""
        return move.source

    def claim(self, move: Move) -> Hashable:
        """What stays the same about a play for as long as a player could have been going for it."""
        return self.piles[move.source].cards[-1], move.target

    def fewest_cards(self, among: Collection[int]) -> int | None:
        """The seat with the fewest cards left, or None if that is shared."""
        least = min(map(self.cards_left, among))
        leaders = [seat for seat in among if self.cards_left(seat) == least]
        return leaders[0] if len(leaders) == 1 else None

    def carry(self, source: Place, target: Place) -> None:
        """Move one top card."""
        taken, covered = self.piles[source], self.piles[target]
        self.piles[source] = Pile(taken.cards[:-1], taken.face_up)
        self.piles[target] = Pile((*covered.cards, taken.cards[-1]), covered.face_up)

    def _put(self, place: Place, cards: Iterable[Card]) -> None:
        self.piles[place] = Pile(tuple(cards), self.piles[place].face_up)

    def _take(self, place: Place) -> list[Card]:
        cards = list(self.piles[place].cards)
        if cards:
            self._put(place, ())
        return cards

    def _turn_up(self, places: Iterable[Place]) -> None:
        for place in places:
            self.piles[place] = Pile(self.piles[place].cards, True)


def shuffled(cards: Iterable[Card], rng: Random) -> list[Card]:
    pack = list(cards)
    rng.shuffle(pack)
    return pack
