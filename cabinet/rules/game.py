"""`Game`, the interface that all three games share, and the values that it takes and returns.

A game knows about cards, but not about time. It refers to a hand button as a `column` (0 to 4), and to a pile
button as a `pile` (0 or 1).

A *play* gets rid of a card. A *side move* only rearranges a player's own cards: drawing by hand in Speed, or
filling an empty stockpile in Spit. A `Move` is either.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import ClassVar, NamedTuple

from cabinet.rules.cards import Card, Pile, Place
from cabinet.settings.game import RuleSettings

# Raise this with any change, to the rules or the referee, after which the same deal and presses could give
# different events. Replays store it.
RULES_VERSION = 1

Deal = Mapping[Place, Sequence[Card]]


class Refusal(StrEnum):
    """Why a play was not allowed."""

    WRONG_CARD = "wrong_card"  # the only one that locks a player out
    TOO_LATE = "too_late"  # the card fitted until a moment ago
    JOKER_LAST = "joker_last"  # the player would be left to go out on a joker


class Ending(StrEnum):
    """Why a round ended."""

    OUT = "out"  # a player got rid of all their cards
    DEADLOCK = "deadlock"  # no flip could ever give anyone a play
    FORFEIT = "forfeit"  # a player stalled for too long
    CAP = "cap"  # Spit reached its limit of layouts


class Move(NamedTuple):
    """The top card of `source` goes onto `target`."""

    seat: int
    source: Place
    target: Place


class Transfer(NamedTuple):
    """In an even game, cards that each deal moves from a slower seat to a quicker one."""

    giver: int
    taker: int
    cards: int


class RoundResult(NamedTuple):
    """The round is over. `winner` is a seat, or None for a draw."""

    winner: int | None
    reason: Ending


class Call(NamedTuple):
    """The player has played their last card, and wins if they call "Speed!" in time.

    If they are too late, `penalize` gives them more cards and play goes on.
    """

    penalize: Callable[[], RoundResult | None]


class Slap(NamedTuple):
    """A player has cleared their stockpiles in Spit, and both now race to slap a center pile.

    `take(seat, pile)` gives that pile to the seat, and then deals the next layout or ends the round.
    """

    piles: tuple[Place, ...]
    smaller: Place
    take: Callable[[int, Place], RoundResult | None]


class NextLayout(NamedTuple):
    """A layout of Spit is over, with no slap. `lay_out` deals the next one, or ends the round."""

    lay_out: Callable[[], RoundResult | None]


# What follows a play. None means that play simply goes on.
Outcome = RoundResult | Call | Slap | NextLayout | None


class Game(ABC):
    """The cards of one round, and the rules for moving them. Every shuffle after the deal uses `rng`."""

    max_seats: ClassVar[int] = 2
    columns: ClassVar[int] = 5
    # True if both players press the same columns, which a player who sits opposite sees in reverse order.
    shared_columns: ClassVar[bool] = False
    # True if a flip gathers the cards and lays them out afresh, so that an even game counts it as a deal.
    flip_is_deal: ClassVar[bool] = False

    def __init__(self, rules: RuleSettings, seats: int, deal: Deal, rng: Random) -> None:
        self.rules = rules
        self.seats = seats
        self.rng = rng
        self.layout_number = 1
        self.transfers: tuple[Transfer, ...] = ()
        self.piles = {place: Pile(tuple(deal.get(place, ())), up) for place, up in self._places()}
        if unknown := [place for place in deal if place not in self.piles]:
            raise ValueError(f"{rules.game} has no such place as {unknown[0]}")
        self._prepare()

    @staticmethod
    @abstractmethod
    def deal(rules: RuleSettings, seats: int, rng: Random) -> Deal:
        """Shuffle fresh cards, and return the ones that start in each place."""

    @staticmethod
    @abstractmethod
    def even_game_cards(rules: RuleSettings) -> tuple[int, int]:
        """The cards that a seat has to play in the first deal, and the fewest that an even game leaves."""

    @abstractmethod
    def _places(self) -> Iterable[tuple[Place, bool]]:
        """Every place on the table, and whether its top card shows before "Go!"."""

    @abstractmethod
    def _prepare(self) -> None:
        """Finish setting up, once the dealt cards are in their places."""

    @abstractmethod
    def start(self) -> None:
        """Turn up the cards that stay face down until "Go!"."""

    @abstractmethod
    def piles_in_column(self, seat: int, column: int) -> Sequence[Place]:
        """The piles that a hand button picks, front one first. Empty piles are left out."""

    @abstractmethod
    def moves_for_buttons(self, seat: int, column: int, pile: int) -> Sequence[Move]:
        """The plays that a hand button and a pile button could mean, legal or not, front card first."""

    @abstractmethod
    def buttons_for(self, move: Move) -> tuple[int, int]:
        """The column and the pile to press in order to make this play."""

    @abstractmethod
    def refusal(self, move: Move) -> Refusal | None:
        """Why this play is not allowed, or None if it is legal."""

    @abstractmethod
    def legal_plays(self, seat: int) -> list[Move]:
        """Every legal play, front cards first."""

    @abstractmethod
    def play(self, move: Move) -> Outcome:
        """Make a legal play, and return what follows it."""

    @abstractmethod
    def flip(self) -> bool:
        """Turn up new cards when play is stuck. True if played cards had to be gathered up to do so."""

    @abstractmethod
    def deadlocked(self) -> bool:
        """Whether no number of flips could ever give anyone a play. Ask only when nobody can move."""

    @abstractmethod
    def cards_left(self, seat: int) -> int:
        """How many cards a seat still has to get rid of."""

    @abstractmethod
    def _give_card(self, giver: int, taker: int) -> bool:
        """Move one card to another seat. False if the giver has none to spare."""

    def make_transfers(self) -> list[Transfer]:
        """Move an even game's cards, just after a deal. Returns those that really moved."""
        made = (
            Transfer(giver, taker, sum(self._give_card(giver, taker) for _ in range(cards)))
            for giver, taker, cards in self.transfers
        )
        return [transfer for transfer in made if transfer.cards]

    def side_moves(self, seat: int) -> Mapping[Move, tuple[int, ...]]:
        """The side moves that keep a seat from being stuck, each with the columns to press for it."""
        return {}

    def side_move_for(self, seat: int, picked: Sequence[int], pressed: Sequence[int]) -> Move | None:
        """The side move, if any, that pressing a hand button makes.

        `pressed` is that button's columns, and `picked` those of the button picked before it. A button has
        several columns when it stands in for dead ones.
        """
        return None

    def hint_place(self, move: Move) -> Place:
        """The pile to highlight as a hint for this move."""
        return move.source

    def play_key(self, move: Move) -> Hashable:
        """A value that identifies a play from one moment to the next.

        The referee uses it to recognize a refused play as one that was legal a moment ago.
        """
        return self.piles[move.source].cards[-1], move.target

    def fewest_cards(self, among: Collection[int]) -> int | None:
        """The seat with the fewest cards left, or None if there is a tie."""
        least = min(map(self.cards_left, among))
        leaders = [seat for seat in among if self.cards_left(seat) == least]
        return leaders[0] if len(leaders) == 1 else None

    def move_top_card(self, source: Place, target: Place) -> None:
        """Move the top card of `source` onto `target`, without checking any rule."""
        taken, covered = self.piles[source], self.piles[target]
        self.piles[source] = Pile(taken.cards[:-1], taken.face_up)
        self.piles[target] = Pile((*covered.cards, taken.cards[-1]), covered.face_up)

    def _put(self, place: Place, cards: Iterable[Card]) -> None:
        self.piles[place] = Pile(tuple(cards), self.piles[place].face_up)

    def _take(self, place: Place) -> list[Card]:
        """Empty a place, and return the cards that were there."""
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
