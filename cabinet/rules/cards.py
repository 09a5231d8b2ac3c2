"""Cards, and the places on the table where they lie."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

JOKER = 0
RANK_LETTERS = "?A23456789TJQK"
SUITS = "SHDC"


class Card(NamedTuple):
    """One physical card. No two in a round are equal, so the screen can track each as it moves."""

    rank: int  # ace 1 to king 13, or JOKER
    suit: str  # one of SUITS; a black joker is "S" and a red one "H"
    deck: int = 0

    def __str__(self) -> str:
        return "JK" if self.rank == JOKER else RANK_LETTERS[self.rank] + self.suit


class Zone(StrEnum):
    """A kind of pile.

    These are the places in each game, as ZONE (seat, slot):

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
    """Where a pile lies. `seat` is None for the shared piles in the middle of the table."""

    zone: Zone
    seat: int | None
    slot: int


class Pile(NamedTuple):
    """The cards in one place."""

    cards: tuple[Card, ...]  # the top card is last
    face_up: bool  # whether the top card shows; those under it show only in CENTER and ROW


def card_named(name: str, deck: int = 0) -> Card:
    """The card written as rank and suit, such as "7H". "JK" is the black joker, and "jk" the red."""
    if name in ("JK", "jk"):
        return Card(JOKER, "S" if name == "JK" else "H", deck)
    if len(name) != 2 or name[0] not in RANK_LETTERS[1:] or name[1] not in SUITS:
        raise ValueError(f"{name!r} is not a card")
    return Card(RANK_LETTERS.index(name[0]), name[1], deck)


@cache
def fresh_cards(decks: int = 1, *, jokers: bool = False) -> tuple[Card, ...]:
    """Every card of that many decks, unshuffled."""
    faces = [(rank, suit) for suit in SUITS for rank in range(1, 14)]
    if jokers:
        faces += [(JOKER, "S"), (JOKER, "H")]
    return tuple(Card(rank, suit, deck) for deck in range(decks) for rank, suit in faces)


@cache
def fitting_ranks(wraparound: bool, matching_ranks: bool) -> tuple[frozenset[int], ...]:
    """For each rank, the ranks that can be played on it. If A fits on B, then B fits on A."""
    steps = {1} | ({12} if wraparound else set()) | ({0} if matching_ranks else set())
    return tuple(
        frozenset(other for other in range(14) if JOKER in (rank, other) or abs(rank - other) in steps)
        for rank in range(14)
    )
