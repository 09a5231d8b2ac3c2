"""What happens at the table, for the screen, the sound, the statistics and replays."""

from dataclasses import dataclass

from cabinet.rules.cards import Card, Place
from cabinet.rules.game import Ending as Ending
from cabinet.rules.game import Refusal as Refusal


@dataclass(frozen=True, slots=True)
class RoundEvent:
    """Something that happened in a round, at the time `t_us`."""

    t_us: int


@dataclass(frozen=True, slots=True)
class Dealt(RoundEvent):
    """Cards were laid out: at the start of the round, or for a later layout in Spit."""


@dataclass(frozen=True, slots=True)
class Transferred(RoundEvent):
    """An even game moved cards from one seat to another, just after a deal."""

    giver: int
    taker: int
    cards: int


@dataclass(frozen=True, slots=True)
class Counted(RoundEvent):
    """One step of the countdown to "Go!"."""

    number: int  # 3, 2, 1


@dataclass(frozen=True, slots=True)
class Started(RoundEvent):
    """The countdown reached "Go!", so the cards may now be played."""


@dataclass(frozen=True, slots=True)
class Picked(RoundEvent):
    """A seat picked a card with a hand button, and has yet to choose a pile."""

    seat: int


@dataclass(frozen=True, slots=True)
class Played(RoundEvent):
    """A seat played a card."""

    seat: int
    card: Card
    source: Place
    target: Place
    chain: int  # the length of the chain that this card ends; 1 for a lone play
    reaction_us: int  # since a play became possible for this seat, or since its last play
    blocked: bool  # it took away an opponent's only play


@dataclass(frozen=True, slots=True)
class Moved(RoundEvent):
    """A card drawn by hand, or moved to an empty stockpile."""

    seat: int
    source: Place
    target: Place


@dataclass(frozen=True, slots=True)
class Refused(RoundEvent):
    """A seat tried a play that was not allowed."""

    seat: int
    source: Place
    target: Place
    reason: Refusal


@dataclass(frozen=True, slots=True)
class Raced(RoundEvent):
    """Two seats went for one pile, and the later one's card no longer fitted."""

    winner: int
    loser: int
    target: Place
    margin_us: int  # never negative


@dataclass(frozen=True, slots=True)
class Stuck(RoundEvent):
    """The countdown to a flip begins."""

    forced: bool  # someone still has a move


@dataclass(frozen=True, slots=True)
class Flipped(RoundEvent):
    """The cabinet turned up new cards."""

    forced: bool  # someone still had a move
    rebuilt: bool  # played cards had to be gathered up to make the flip


@dataclass(frozen=True, slots=True)
class Called(RoundEvent):
    """A seat called "Speed!" after its last card, or ran out of time to."""

    seat: int
    in_time: bool


@dataclass(frozen=True, slots=True)
class Slapped(RoundEvent):
    """A seat took a center pile in Spit, and `cards` is how many it held."""

    seat: int
    target: Place
    cards: int


@dataclass(frozen=True, slots=True)
class Ended(RoundEvent):
    """The round is over. `winner` is a seat, or None for a draw."""

    winner: int | None
    reason: Ending
    cards_left: tuple[int, ...]
