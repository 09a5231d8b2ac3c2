"""Ratings on the scale of chess, by OpenSkill's Thurstone-Mosteller model. docs/rules.md explains them."""

from dataclasses import dataclass

from openskill.models import ThurstoneMostellerFull

_FIRST_POINTS = 1200.0
_FIRST_UNCERTAINTY = 450.0
_LOWEST_POINTS = 100.0
LUCK = 200.0  # as in chess: a lead of 200 points wins three matches in four
_DRIFT = 20.0  # added to the uncertainty before each match, so that a rating can follow a player who improves


@dataclass(frozen=True, slots=True)
class Rating:
    """A strength, and the standard deviation of its error."""

    mean: float = _FIRST_POINTS
    deviation: float = _FIRST_UNCERTAINTY

    @property
    def points(self) -> int:
        """The number that people see."""
        return round(self.mean)

    @property
    def uncertainty(self) -> int:
        """The number after "±". The true rating is this close about two times in three."""
        return round(self.deviation)

    @property
    def provisional(self) -> bool:
        """Whether so little is known that one match can still move it by hundreds of points."""
        return self.deviation > LUCK

    def __str__(self) -> str:
        return f"{self.points} ±{self.uncertainty}"


# `easy` is put at 800. The rest are measured from it, to the nearest 50, by tests/storage/records/league.py.
CPU_RATINGS = {
    "easy": Rating(800, 0),
    "medium": Rating(1300, 0),
    "hard": Rating(1850, 0),
    "expert": Rating(2350, 0),
}

# The library's own gamma slows the fall of the uncertainty, for games of many teams. For a pair, 1 is exact.
_MODEL = ThurstoneMostellerFull(beta=LUCK, tau=_DRIFT, epsilon=0, gamma=lambda *_: 1.0)


def after_win(winner: Rating, loser: Rating) -> tuple[Rating, Rating]:
    """The winner's and the loser's ratings after one match between them."""
    [won], [lost] = _MODEL.rate([[_MODEL.rating(side.mean, side.deviation)] for side in (winner, loser)])
    return Rating(won.mu, won.sigma), Rating(max(lost.mu, _LOWEST_POINTS), lost.sigma)
