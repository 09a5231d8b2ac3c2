"""Who is playing what: all that the setup screen decides."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from cabinet.cpu.levels import LEVELS
from cabinet.handicap import Handicap
from cabinet.i18n import _
from cabinet.rules.presets import PRESETS, Preset, PresetId, max_seats
from cabinet.scenes.names import cpu_name, player_name
from cabinet.settings import Settings
from cabinet.settings.game import MatchSettings

ADAPTIVE = "adaptive"
LADDER = "ladder"


class LadderProgress(NamedTuple):
    """How far one player has climbed, at one game and length of match."""

    humans: frozenset[int]
    preset: Preset
    length: MatchSettings
    rung: int


@dataclass(frozen=True, slots=True)
class Lineup:
    preset: Preset
    length: MatchSettings
    opponent: str  # a level, ADAPTIVE or LADDER, for each seat that no person has
    humans: frozenset[int] = frozenset()  # the seats that people have
    hints: frozenset[int] = frozenset()  # the seats that are shown hints
    seats: int = 2
    progress: LadderProgress | None = None  # kept through other matches and choices, until a ladder loss
    even: bool = False  # whether each deal moves cards from the slower players to the quicker

    @classmethod
    def offered(cls, settings: Settings) -> Self:
        """What the owner has set up: the preset with those rules if there is one, or else House rules."""
        preset = next((preset for preset in PRESETS if preset.rules == settings.rules), None)
        hints = frozenset(
            seat for seat, on in enumerate((settings.play.p1_hints, settings.play.p2_hints)) if on
        )
        length = preset.match if preset and settings.match == MatchSettings() else settings.match
        preset = preset or house_preset(settings)
        return cls(preset, length, settings.play.opponent, hints=hints, even=preset.even)

    def joined_by(self, seat: int) -> Self:
        """With a person in this seat. If the game has no such seat, it changes to Classic."""
        lineup = self if seat < max_seats(self.preset.rules) else replace(self, preset=PRESETS[0])
        hints = self.hints | {seat} if lineup.preset.hints else self.hints
        return replace(lineup, humans=self.humans | {seat}, hints=hints, seats=max(self.seats, seat + 1))

    def without(self, seat: int) -> Self:
        """With a CPU in this seat for the rest of a match, which does not make it a ladder match."""
        return replace(self, humans=self.humans - {seat}, opponent=self.level)

    def at_rung(self, rung: int) -> Self:
        return replace(self, progress=LadderProgress(self.humans, self.preset, self.length, rung))

    def starting_handicap(self, reactions_us: Mapping[int, int | None]) -> Handicap:
        """`reactions_us` has the usual median reaction of each known player, by seat."""
        return Handicap.starting(
            [reactions_us.get(seat) if seat in self.humans else self.level for seat in range(self.seats)]
        )

    @property
    def rung(self) -> int:
        """How many levels of the ladder are already beaten."""
        progress = self.progress
        same_climb = progress and progress[:3] == (self.humans, self.preset, self.length)
        return progress.rung if progress and same_climb and self.on_ladder else 0

    @property
    def solo(self) -> bool:
        """One person against one CPU."""
        return self.seats == 2 and len(self.humans) == 1

    @property
    def has_cpu(self) -> bool:
        return len(self.humans) < self.seats

    @property
    def on_ladder(self) -> bool:
        return self.solo and self.opponent == LADDER

    @property
    def level(self) -> str:
        """How the CPUs play. The ladder and the adaptive opponent apply only to solo play."""
        if self.on_ladder:
            return LEVELS[self.rung]
        return self.opponent if self.solo or self.opponent in LEVELS else LEVELS[0]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(self._name, range(self.seats)))

    def _name(self, seat: int) -> str:
        if seat in self.humans:
            return player_name(seat)
        several_cpus = self.seats - len(self.humans) > 1
        return _("CPU {number}").format(number=seat + 1) if several_cpus else cpu_name(self.level)


def house_preset(settings: Settings) -> Preset:
    return Preset(PresetId.HOUSE_RULES, settings.rules, settings.match)
