"""The scoreboard between rounds, and the results after the match."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cabinet.clock import MS, SECOND
from cabinet.cpu.levels import LEVELS
from cabinet.panel import Button, Key
from cabinet.round.stats import PlayStats, SeatStats
from cabinet.rules.match import Match
from cabinet.scenes.choice import ChoiceScene
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.scene import Labels, Scene
from cabinet.scenes.table.callouts import margin_text

_PATIENCE_US = 30 * SECOND


class Scoreboard(Scene):
    def __init__(self, machine: Machine, lineup: Lineup, match: Match, winner: int | None) -> None:
        super().__init__(machine, 3500 * MS, guard_us=SECOND)
        self.lineup, self.match, self.winner = lineup, match, winner

    def press(self, button: Button, t_us: int) -> None:
        if button.seat is None or button.seat in self.lineup.humans:
            self.ended_us = t_us


class Figure(NamedTuple):
    title: str
    values: tuple[str, ...]  # one for each seat, or one for the table
    best: int | None = None  # the seat that did best, if one did


def figures(stats: PlayStats) -> list[Figure]:
    def by_seat(title: str, measure: Callable[[SeatStats], float | None], form: str, best: int = 1) -> Figure:
        values = [measure(seat) for seat in stats.seats]
        ranked = sorted((best * value, seat) for seat, value in enumerate(values) if value is not None)
        clear = len(ranked) > 1 and ranked[-1][0] > ranked[-2][0]
        shown = tuple("–" if value is None else form.format(value) for value in values)
        return Figure(title, shown, ranked[-1][1] if clear else None)

    closest_us, seconds = stats.closest_race_us, round(stats.play_us / SECOND)
    return [
        Figure("Time", (f"{seconds // 60}:{seconds % 60:02}",)),
        by_seat("Cards a second", lambda seat: seat.cards_per_second, "{:.2f}"),
        by_seat("Best chain", lambda seat: seat.best_chain, "{}"),
        by_seat("Reaction", lambda seat: seat.reaction_us and seat.reaction_us / SECOND, "{:.2f} s", -1),
        by_seat("Races won", lambda seat: seat.races_won, "{}"),
        by_seat("Misplays", lambda seat: seat.misplays, "{}", -1),
        Figure("Closest race", ("–" if closest_us is None else f"{margin_text(closest_us)} ms",)),
    ]


class Results(ChoiceScene):
    """It ends with `again` for a rematch, with the seat that asked for the `menu`, or with neither."""

    def __init__(self, machine: Machine, lineup: Lineup, match: Match, stats: PlayStats) -> None:
        super().__init__(machine, _PATIENCE_US, guard_us=1500 * MS)
        self.lineup, self.match = lineup, match
        self.figures: Sequence[Figure] = figures(stats)
        self.again = False
        self.menu: int | None = None
        machine.sounds.append(Cue.FANFARE)

    @property
    def climbing(self) -> bool:
        return climbs(self.lineup, self.match)

    @property
    def heading(self) -> str:
        winner = self.match.winner
        if self.lineup.on_ladder and winner in self.lineup.humans and not self.climbing:
            return "Top of the ladder!"
        return "A draw" if winner is None else f"{self.lineup.names[winner]} wins!"

    def jobs(self, seat: int) -> Labels:
        if seat not in self.lineup.humans:
            return {}
        again = "Climb" if self.climbing else "Restart" if self.lineup.rung else "Rematch"
        return {Key.RIGHT: again, Key.LEFT: "Menu"}

    def coin(self, t_us: int) -> None:
        self.deadline_us = t_us + _PATIENCE_US

    def press(self, button: Button, t_us: int) -> None:
        seat, job = button.seat, self.job_of(button)
        if seat is not None and (seat not in self.lineup.humans or job is Key.LEFT):
            self.menu = seat
        elif job in (Key.RIGHT, Key.START):
            self.again = True
        else:
            return
        self.ended_us = t_us
        self.machine.sounds.append(Cue.CONFIRM)


def climbs(lineup: Lineup, match: Match) -> bool:
    """Whether this match has earned the next rung of the ladder."""
    return lineup.on_ladder and match.winner in lineup.humans and lineup.rung + 1 < len(LEVELS)
