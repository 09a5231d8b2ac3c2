"""Who is playing what: all that the setup screen decides."""

from dataclasses import dataclass, replace
from typing import Self

from cabinet.cpu.levels import LEVELS
from cabinet.rules.presets import PRESETS, Preset, max_seats
from cabinet.settings import Settings
from cabinet.settings.game import MatchSettings

HOUSE_RULES = "House rules"
ADAPTIVE = "adaptive"
LADDER = "ladder"


@dataclass(frozen=True, slots=True)
class Lineup:
    preset: Preset
    length: MatchSettings
    opponent: str  # a level, ADAPTIVE or LADDER, for each seat that no person has
    humans: frozenset[int] = frozenset()
    hints: frozenset[int] = frozenset()
    seats: int = 2
    rung: int = 0  # the levels of the ladder that are already beaten

    @classmethod
    def offered(cls, settings: Settings) -> Self:
        """What the owner has set up: the preset with those rules if there is one, or else House rules."""
        preset = next((preset for preset in PRESETS if preset.rules == settings.rules), None)
        hints = frozenset(
            seat for seat, on in enumerate((settings.play.p1_hints, settings.play.p2_hints)) if on
        )
        length = preset.match if preset and settings.match == MatchSettings() else settings.match
        return cls(preset or house_preset(settings), length, settings.play.opponent, hints=hints)

    def joined_by(self, seat: int) -> Self:
        """With a person in this seat. A third or fourth player needs a game that has room."""
        lineup = self if seat < max_seats(self.preset.rules) else replace(self, preset=PRESETS[0])
        hints = self.hints | {seat} if lineup.preset.hints else self.hints
        return replace(
            lineup, humans=self.humans | {seat}, hints=hints, seats=max(self.seats, seat + 1), rung=0
        )

    def resumes(self, earlier: Self) -> bool:
        """Whether the same people are still set to play the same match."""
        return replace(self, hints=earlier.hints, rung=earlier.rung) == earlier

    @property
    def solo(self) -> bool:
        return self.seats == 2 and len(self.humans) == 1

    @property
    def has_cpu(self) -> bool:
        return len(self.humans) < self.seats

    @property
    def on_ladder(self) -> bool:
        return self.solo and self.opponent == LADDER

    @property
    def level(self) -> str:
        """How the CPUs play. The ladder and the adaptive opponent are for one person against one CPU."""
        if self.on_ladder:
            return LEVELS[self.rung]
        return self.opponent if self.solo or self.opponent in LEVELS else LEVELS[0]

    @property
    def names(self) -> tuple[str, ...]:
        cpus = self.seats - len(self.humans)
        return tuple(
            f"Player {seat + 1}"
            if seat in self.humans
            else f"CPU {seat + 1}"
            if cpus > 1
            else f"{self.level.title()} CPU"
            for seat in range(self.seats)
        )


def house_preset(settings: Settings) -> Preset:
    return Preset(HOUSE_RULES, settings.rules, settings.match)


def length_name(length: MatchSettings) -> str:
    return {
        "single": "One round",
        "best_of": f"Best of {length.target}",
        "first_to": f"First to {length.target}",
        "points": f"{length.target} points",
    }[length.format]
