"""How good each CPU level is, and the adaptive opponent, which follows a player's pace."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from cabinet.clock import MS
from cabinet.round.seat import Occupant
from cabinet.round.stats import PlayStats


class Style(Enum):
    """A kind of play that a CPU looks for before all others."""

    CHAINS = auto()
    BLOCKS = auto()


@dataclass(frozen=True, slots=True)
class Skill:
    """How quickly and how well a CPU plays."""

    pace_us: int  # the median reaction time
    strategy_rate: float  # the share of its choices made by strategy; the rest are random
    slip_rate: float  # the share of its plays in which it hits the neighboring hand button
    style: Style | None = None
    style_factor: float = 1.0  # its reaction to a play of that style, as a share of its pace


LEVELS = ("easy", "medium", "hard", "expert")
SKILLS = {
    "easy": Skill(2000 * MS, strategy_rate=0.0, slip_rate=0.05),
    "medium": Skill(1200 * MS, strategy_rate=0.3, slip_rate=0.035),
    "hard": Skill(700 * MS, strategy_rate=0.7, slip_rate=0.025),
    "expert": Skill(450 * MS, strategy_rate=1.0, slip_rate=0.015),
    "first-fit": Skill(450 * MS, strategy_rate=0.0, slip_rate=0.015),
    "beginner": Skill(4500 * MS, strategy_rate=0.0, slip_rate=0.35),
}

# The adaptive opponent.
FIRST_PACE_US = 1500 * MS
PACE_LIMITS_US = (300 * MS, 4000 * MS)
FOLLOW_SHARE = 0.5  # how far it moves toward the player's pace after each round
RESULT_FACTOR = 1.15  # it then gets this much quicker if it lost, or slower if it won


def adapt(previous: Occupant | None, stats: PlayStats | None, seat: int, won: bool) -> Occupant:
    """The adaptive opponent for the next round against the person at `seat`.

    `previous` and `stats` are the last round's opponent and statistics, and `won` is whether the person won
    it.
    """
    pace_us: float = FIRST_PACE_US
    if previous is not None:
        skill = SKILLS.get(previous.player)
        pace_us = previous.pace_us or (skill.pace_us if skill else FIRST_PACE_US)
        if stats is not None and (reaction_us := stats.seats[seat].reaction_us):
            pace_us *= (reaction_us / pace_us) ** FOLLOW_SHARE
        pace_us *= 1 / RESULT_FACTOR if won else RESULT_FACTOR
    pace_us = min(max(round(pace_us), PACE_LIMITS_US[0]), PACE_LIMITS_US[1])
    nearest = min(LEVELS, key=lambda name: abs(math.log(SKILLS[name].pace_us / pace_us)))
    return Occupant(nearest, pace_us=pace_us)
