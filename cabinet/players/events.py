"""What happens at the table, for the screen, the sound, the statistics and replays."""

from dataclasses import dataclass

from cabinet.rules.cards import Card, Place
from cabinet.rules.game import Ending as Ending
from cabinet.rules.game import Refusal as Refusal


@dataclass(frozen=True, slots=True)
class Event:
    t_us: int


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    """A layout begins: the round's, or a later one in Spit."""


@dataclass(frozen=True, slots=True)
class Counted(Event):
    number: int  # 3, 2, 1


@dataclass(frozen=True, slots=True)
class Started(Event):
    """Go!"""


@dataclass(frozen=True, slots=True)
class Picked(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Played(Event):
    seat: int
    card: Card
    source: Place
    target: Place
    chain: int  # 1 for a lone play
    reaction_us: int  # since a play became possible for this seat, or since their last
    blocked: bool  # it took away an opponent's only play


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """A card drawn by hand, or moved to an empty stockpile."""

    seat: int
    source: Place
    target: Place


@dataclass(frozen=True, slots=True)
class Refused(Event):
    seat: int
    source: Place
    target: Place
    reason: Refusal


@dataclass(frozen=True, slots=True)
class Raced(Event):
    """Two seats went for one pile, and the later one's card no longer fitted."""

    winner: int
    loser: int
    target: Place
    margin_us: int  # never negative


@dataclass(frozen=True, slots=True)
class Stuck(Event):
    """The countdown to a flip begins."""

    forced: bool  # someone still has a move


@dataclass(frozen=True, slots=True)
class Flipped(Event):
    forced: bool
    rebuilt: bool  # played cards were taken up again to make the flip


@dataclass(frozen=True, slots=True)
class Called(Event):
    seat: int
    in_time: bool


@dataclass(frozen=True, slots=True)
class Slapped(Event):
    seat: int
    target: Place
    cards: int


@dataclass(frozen=True, slots=True)
class Ended(Event):
    winner: int | None
    reason: Ending
    cards_left: tuple[int, ...]
