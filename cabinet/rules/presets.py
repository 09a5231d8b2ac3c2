"""The ways to play that a player can pick by name. House rules are whatever the settings say."""

from dataclasses import dataclass

from cabinet.rules.games import GAMES
from cabinet.settings.game import MatchSettings, RuleSettings


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    rules: RuleSettings
    match: MatchSettings
    hints: bool = False


_ONE_LONG_ROUND = MatchSettings(format="single")

PRESETS = (
    Preset("Classic", RuleSettings(), MatchSettings()),
    Preset("Kids", RuleSettings(matching_ranks=True, hand_size=6, gentle=True), MatchSettings(), hints=True),
    Preset("Jokers", RuleSettings(jokers=True), MatchSettings()),
    Preset("Call Speed", RuleSettings(call_speed=True), MatchSettings()),
    Preset("California", RuleSettings(game="california"), _ONE_LONG_ROUND),
    Preset("Spit", RuleSettings(game="spit"), _ONE_LONG_ROUND),
)


def max_seats(rules: RuleSettings) -> int:
    return GAMES[rules.game].max_seats
