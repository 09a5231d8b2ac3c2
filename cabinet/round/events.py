"""What happens at the table, for the screen, the sound, the statistics and replays."""

from dataclasses import dataclass

from cabinet.rules.cards import Card, Place
from cabinet.rules.game import Ending as Ending
from cabinet.rules.game import Refusal as Refusal


@dataclass(frozen=True, slots=True)
class RoundEvent:
    t_us: int


@dataclass(frozen=True, slots=True)
class Dealt(RoundEvent):
    """A layout begins: the round's, or a later one in Spit."""


@dataclass(frozen=True, slots=True)
class Counted(RoundEvent):
    number: int  # 3, 2, 1


@dataclass(frozen=True, slots=True)
class Started(RoundEvent):
    """Go!"""


@dataclass(frozen=True, slots=True)
class Picked(RoundEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class Played(RoundEvent):
    seat: int
    card: Card
    source: Place
    target: Place
    chain: int  # 1 for a lone play
    reaction_us: int  # since a play became possible for this seat, or since their last
    blocked: bool  # it took away an opponent's only play


@dataclass(frozen=True, slots=True)
class Moved(RoundEvent):
    """A card drawn by hand, or moved to an empty stockpile."""

    seat: int
    source: Place
    target: Place


@dataclass(frozen=True, slots=True)
class Refused(RoundEvent):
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
    forced: bool
    rebuilt: bool  # played cards were taken up again to make the flip


@dataclass(frozen=True, slots=True)
class Called(RoundEvent):
    seat: int
    in_time: bool


@dataclass(frozen=True, slots=True)
class Slapped(RoundEvent):
    seat: int
    target: Place
    cards: int


@dataclass(frozen=True, slots=True)
class Ended(RoundEvent):
    winner: int | None
    reason: Ending
    cards_left: tuple[int, ...]
