"""How good each CPU is, and the opponent that follows a player's pace."""

import math
from dataclasses import dataclass

from cabinet.clock import MS
from cabinet.round.seat import Occupant
from cabinet.round.stats import PlayStats


@dataclass(frozen=True, slots=True)
class Level:
    pace_us: int  # the median reaction
    cunning: float  # the share of choices that it thinks about
    slips: float  # the share of reaches that hit the next button


LEVELS = ("easy", "medium", "hard", "expert")
THINKERS = {
    "easy": Level(2000 * MS, cunning=0.0, slips=0.05),
    "medium": Level(1200 * MS, cunning=0.3, slips=0.035),
    "hard": Level(700 * MS, cunning=0.7, slips=0.025),
    "expert": Level(450 * MS, cunning=1.0, slips=0.015),
    "first-fit": Level(450 * MS, cunning=0.0, slips=0.015),
}

FIRST_PACE_US = 1500 * MS
PACES_US = (300 * MS, 4000 * MS)
FOLLOW = 0.5  # how much of the way to the player's pace it goes in one round
NUDGE = 1.15  # and how much quicker it gets for losing, or slower for winning


def adapt(previous: Occupant | None, stats: PlayStats | None, seat: int, won: bool) -> Occupant:
    """The opponent for the next round against the person at `seat`, who `won` the last one or did not."""
    pace_us: float = FIRST_PACE_US
    if previous is not None:
        level = THINKERS.get(previous.player)
        pace_us = previous.pace_us or (level.pace_us if level else FIRST_PACE_US)
        if stats is not None and (reaction_us := stats.seats[seat].reaction_us):
            pace_us *= (reaction_us / pace_us) ** FOLLOW
        pace_us *= 1 / NUDGE if won else NUDGE
    pace_us = min(max(round(pace_us), PACES_US[0]), PACES_US[1])
    nearest = min(LEVELS, key=lambda name: abs(math.log(THINKERS[name].pace_us / pace_us)))
    return Occupant(nearest, pace_us=pace_us)
