"""Cards, and the places on the table where they lie."""

from enum import StrEnum
from typing import NamedTuple

JOKER = 0
RANK_LETTERS = "?A23456789TJQK"
SUITS = "SHDC"


class Card(NamedTuple):
    """One physical card. No two on a table are equal, so the screen can follow each."""

    rank: int  # ace 1 to king 13, or JOKER
    suit: str  # one of SUITS; a black joker is "S" and a red one "H"
    deck: int = 0

    def __str__(self) -> str:
        return "JK" if self.rank == JOKER else RANK_LETTERS[self.rank] + self.suit


class Zone(StrEnum):
    """A kind of pile.

    Speed:      HAND (seat, 0 to 6), DRAW (seat, 0), CENTER (None, 0 or 1), SIDE (None, 0 or 1).
                Hand slots 5 and 6 lie behind slots 0 and 1, and share their buttons.
    California: DRAW (seat, 0), ROW (seat, 0 to 3). Columns count from seat 0's left in both rows.
    Spit:       STOCK (seat, 0 to 4), SPIT (seat, 0), CENTER (None, 0 or 1).
    """

    HAND = "hand"
    DRAW = "draw"
    CENTER = "center"
    SIDE = "side"
    ROW = "row"
    STOCK = "stock"
    SPIT = "spit"


class Place(NamedTuple):
    zone: Zone
    seat: int | None
    slot: int


class Pile(NamedTuple):
    cards: tuple[Card, ...]  # the top card is last
    face_up: bool  # whether the top card shows; those under it show only in CENTER and ROW
