"""The house rules, and the length of a match."""

from dataclasses import dataclass
from typing import Literal

from cabinet.settings.define import setting


@dataclass(frozen=True, slots=True)
class RuleSettings:
    game: Literal["speed", "california", "spit"] = setting("speed", "The game to play.")
    wraparound: bool = setting(True, "An ace meets both king and two. Off: it meets only the two.")
    matching_ranks: bool = setting(False, "Equal ranks fit too.")
    recycle: Literal["shuffle", "turn_over"] = setting(
        "shuffle", "How a center pile becomes a side stack when that runs out."
    )
    jokers: bool = setting(False, "Two jokers that fit anything, but cannot be a player's last card.")
    call_speed: bool = setting(False, "After the last card, press both pile buttons to call Speed.")
    hand_size: int = setting(5, "Cards in a hand. Above five, two cards share a button.", span=(5, 7))
    auto_draw: bool = setting(True, "The hand refills itself. Off: press an empty slot's button.")
    gentle: bool = setting(False, "A short lockout, and twice the time before a forced flip.")
    spit_rounds: int = setting(5, "Layouts in a game of Spit; 0 for no cap.", span=(0, 50))


@dataclass(frozen=True, slots=True)
class MatchSettings:
    format: Literal["best_of", "first_to", "points", "single"] = setting("best_of", "How a match is won.")
    target: int = setting(3, "Rounds, or for points the total that ends it (then 50).", span=(1, 500))
