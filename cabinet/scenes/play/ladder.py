"""The ladder: a solo player meets each CPU level in turn, for as long as they keep winning matches."""

from cabinet.cpu.levels import LEVELS
from cabinet.scenes.play.lineup import Lineup


def levels_beaten(lineup: Lineup, winner: int | None) -> int:
    """The ladder's score, once this match has been won by `winner`."""
    return lineup.rung + (winner in lineup.humans)


def climbs(lineup: Lineup, winner: int | None) -> bool:
    """Whether this match has earned a match against the next level."""
    return lineup.on_ladder and lineup.rung < levels_beaten(lineup, winner) < len(LEVELS)


def next_lineup(lineup: Lineup, winner: int | None) -> Lineup:
    """After a win, one rung up. After a loss, a guest goes back to the bottom and a known player stays."""
    if winner is None:
        return lineup
    if climbs(lineup, winner):
        return lineup.at_rung(lineup.rung + 1, unbroken=lineup.climb.unbroken)
    rung = lineup.rung if lineup.players and winner not in lineup.humans else 0
    return lineup.at_rung(rung, unbroken=rung == 0)
