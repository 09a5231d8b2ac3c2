"""The house rules, and the length of a match."""

import json
from dataclasses import dataclass
from typing import Literal

from cabinet.settings.define import setting

USUAL_ROUNDS = 3
USUAL_POINTS = 50
MOST_ROUNDS = 25

# The house rules that apply to only some games, and which of them apply to each game.
_VARIANTS = ("wraparound", "matching_ranks", "recycle", "jokers", "call_speed", "hand_size", "auto_draw")
VARIANTS_OF = {
    "speed": _VARIANTS,
    "california": (),
    "spit": ("wraparound", "matching_ranks", "recycle"),
}
_NOT_IN_A_FIRST_GAME = ("matching_ranks", "jokers", "call_speed", "hand_size", "auto_draw", "gentle")


@dataclass(frozen=True, slots=True)
class RuleSettings:
    """The [rules] section: the game, and its house rules."""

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
    first_game: bool = setting(False, "For the very young: ranks 1 to 10 as dots, no words, and no hurry.")


@dataclass(frozen=True, slots=True)
class MatchSettings:
    """The [match] section."""

    format: Literal["best_of", "first_to", "points", "single"] = setting("best_of", "How a match is won.")
    target: int = setting(
        USUAL_ROUNDS,
        "Rounds, or the points total that ends the match. For points, 3 stands for the usual 50.",
        span=(1, 500),
    )

    def __post_init__(self) -> None:
        # Someone who changes only the format should get that format's usual length.
        if self.format == "points" and self.target == USUAL_ROUNDS:
            object.__setattr__(self, "target", USUAL_POINTS)


def find_conflict(rules: RuleSettings, match: MatchSettings) -> tuple[str, str, str] | None:
    """The keys of the first two settings that conflict, and a message that gives the fix; or None."""
    standard = RuleSettings()
    for name in _VARIANTS:
        value, usual = getattr(rules, name), getattr(standard, name)
        if value != usual and name not in VARIANTS_OF[rules.game]:
            return (
                "rules.game",
                f"rules.{name}",
                f'rules.{name} = {json.dumps(value)} has no meaning with rules.game = "{rules.game}". '
                f'Set rules.{name} = {json.dumps(usual)}, or rules.game = "{standard.game}".',
            )
    for name in ("game", *_NOT_IN_A_FIRST_GAME) if rules.first_game else ():
        value, usual = getattr(rules, name), getattr(standard, name)
        if value != usual:
            return (
                "rules.first_game",
                f"rules.{name}",
                f"rules.{name} = {json.dumps(value)} does not go with rules.first_game = true. "
                f"Set rules.{name} = {json.dumps(usual)}, or rules.first_game = false.",
            )
    pair = f'match.format = "{match.format}" with match.target = {match.target}'
    if match.format in ("best_of", "first_to") and match.target > MOST_ROUNDS:
        advice = f'is too many rounds. Set match.target to {MOST_ROUNDS} or less, or match.format = "points".'
    elif match.format == "best_of" and match.target % 2 == 0:
        advice = f'could end level. Set match.target = {match.target + 1}, or match.format = "first_to".'
    else:
        return None
    return "match.format", "match.target", f"{pair} {advice}"
