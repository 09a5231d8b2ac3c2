"""Winner stays on: the loser of each match goes to the back of the queue. Entrants are numbers from 0."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True, slots=True)
class WinnerStays:
    """It is immutable: each method that changes it returns the next one."""

    line: tuple[int, ...]  # the two who are up, by seat, and then the queue
    holder: int | None = None  # who won the last match
    streak: int = 0  # the holder's wins in a row
    champion: int | None = None  # who first reached the best streak
    best_streak: int = 0

    @property
    def up(self) -> tuple[int, int] | None:
        """Who plays now, by seat, or None if too few are left."""
        return (self.line[0], self.line[1]) if len(self.line) > 1 else None

    @property
    def queue(self) -> tuple[int, ...]:
        return self.line[2:]

    def won_by(self, winner: int) -> Self:
        """After the match that is up. The winner keeps their seat."""
        [loser] = set(self.line[:2]) - {winner}
        streak = self.streak + 1 if winner == self.holder else 1
        after = replace(self.joined_by(loser).without(loser), holder=winner, streak=streak)
        return replace(after, champion=winner, best_streak=streak) if streak > self.best_streak else after

    def joined_by(self, entrant: int) -> Self:
        return replace(self, line=(*self.line, entrant))

    def without(self, entrant: int) -> Self:
        """If they were up, the head of the queue takes their seat."""
        line, place = list(self.line), self.line.index(entrant)
        line[place : place + 1] = [line.pop(2)] if place < 2 and self.queue else []
        after = replace(self, line=tuple(line))
        return replace(after, holder=None, streak=0) if entrant == self.holder else after
