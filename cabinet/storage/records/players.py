"""What the records know of one player, and which names a player may have."""

import struct
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Self

from cabinet.errors import BadInput
from cabinet.i18n import _, ngettext
from cabinet.storage.records.ratings import Rating

NAME_LENGTH = 10
PACE_HISTORY = 60  # matches
EMBLEMS = ("star", "moon", "bolt", "heart", "crown", "flame", "leaf", "drop", "paw", "rocket", "gem", "sun")

_WIN_COUNT = struct.Struct("<II")  # a player's id, and the wins over that player


class PlayerError(BadInput):
    """A name that cannot be used, or a player who does not exist. The message is fit for the screen."""


class Best(StrEnum):
    """A kind of personal best. The values are the names in the records and the exports."""

    FASTEST_WIN = "fastest_win_us"
    CHAIN = "best_chain"
    PACE = "best_pace_us"

    def beats(self, value: int, previous: int | None) -> bool:
        return previous is None or (value > previous if self is Best.CHAIN else value < previous)


class HeadToHead(NamedTuple):
    """One side's score in matches against one opponent."""

    wins: int = 0
    losses: int = 0

    @property
    def matches(self) -> int:
        return self.wins + self.losses

    def plus(self, other: "HeadToHead") -> "HeadToHead":
        return HeadToHead(self.wins + other.wins, self.losses + other.losses)


@dataclass(frozen=True, slots=True)
class WinCounts:
    """How often a player has beaten each other player.

    The counts stay packed, as they are stored: 200 players make 19,900 pairs, and unpacking them all would
    make the start slower the longer a cabinet has been played.
    """

    packed: bytes = b""

    def __post_init__(self) -> None:
        if len(self.packed) % _WIN_COUNT.size:
            raise ValueError("not a list of win counts")

    @classmethod
    def of(cls, wins_by_id: Mapping[int, int]) -> Self:
        return cls(b"".join(_WIN_COUNT.pack(*pair) for pair in sorted(wins_by_id.items()) if pair[1]))

    def by_id(self) -> dict[int, int]:
        return dict(_WIN_COUNT.iter_unpack(self.packed))


@dataclass(frozen=True, slots=True)
class Player:
    """A person who has chosen a name."""

    id: int  # never given to anyone else
    name: str
    emblem: str  # one of EMBLEMS
    last_seen: int = 0  # higher for a later appearance. It is not a time, since a Pi has no clock
    rating: Rating = field(default_factory=Rating)
    matches: int = 0
    wins: int = 0
    rated_matches: int = 0
    bests: Mapping[Best, int] = field(default_factory=dict)
    paces_us: tuple[int, ...] = ()  # the median reaction in each of the latest matches, oldest first
    rungs: Mapping[str, int] = field(default_factory=dict)  # levels of the ladder beaten, by preset id
    against_cpu: Mapping[str, HeadToHead] = field(default_factory=dict)  # by level
    wins_over: WinCounts = field(default_factory=WinCounts)

    @property
    def initials(self) -> str:
        """The start of the name, for programs that expect three characters."""
        return self.name.upper()[:3].rstrip()

    def rung(self, preset: str) -> int:
        return self.rungs.get(preset, 0)


def clean_name(typed: str) -> str:
    """A name as it is stored, with no spaces at its ends or side by side. Raises PlayerError."""
    name = " ".join(filter(None, unicodedata.normalize("NFC", typed).split(" ")))
    if not name.isprintable():
        raise PlayerError(_("A name can have only letters, digits, signs and spaces."))
    if all(unicodedata.category(character)[0] in "MZ" for character in name):  # accents alone show nothing
        raise PlayerError(_("A name needs at least one letter."))
    if len(name) > NAME_LENGTH:
        message = ngettext(
            "A name can have at most {count} character.",
            "A name can have at most {count} characters.",
            NAME_LENGTH,
        )
        raise PlayerError(message.format(count=NAME_LENGTH))
    return name


def name_key(name: str) -> str:
    """What two names are compared by. It ignores case and spacing."""
    return " ".join(unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold()).split())


def sort_key(name: str) -> str:
    """The name's key without its accents, so that É sorts with E."""
    return "".join(character for character in name_key(name) if not unicodedata.combining(character))
