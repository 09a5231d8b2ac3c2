"""Plays one match, round after round. It knows nothing of payment, ladders or what comes next."""

from collections.abc import Callable

from cabinet.cpu.levels import adapt
from cabinet.round.stats import PlayStats
from cabinet.rules.match import Match
from cabinet.scenes.machine import Machine
from cabinet.scenes.play.lineup import ADAPTIVE, Lineup
from cabinet.scenes.play.results import Scoreboard
from cabinet.scenes.play.round import Round
from cabinet.scenes.scene import Flow
from cabinet.table import Occupant


class MatchRunner:
    """Use it in any flow: `yield from runner.play()`, and then read `match` and `stats`."""

    def __init__(
        self,
        machine: Machine,
        lineup: Lineup,
        *,
        on_round: Callable[[Round], None] = lambda _round: None,
        adaptive_cpu: Occupant | None = None,
    ) -> None:
        """`on_round` is called as soon as a round has a result.

        `adaptive_cpu` is where an earlier match left it.
        """
        self.lineup = lineup
        self.match = Match.begin(lineup.length, lineup.seats)
        self.stats = PlayStats(lineup.seats)
        self.adaptive_cpu = adaptive_cpu or adapt(None, None, 0, False)
        self.challenger: int | None = None
        self._machine, self._on_round = machine, on_round
        machine.records.add_match(lineup.humans)

    def play(self) -> Flow[None]:
        """Until the match is over, its players walk away, or a `challenger` stops it.

        Call again to resume.
        """
        machine, lineup = self._machine, self.lineup
        while not self.match.over:
            played = Round(machine, lineup, self._seating(), self.match, self._on_round)
            yield played
            self.challenger = played.challenger
            if (result := played.result) is None:
                return
            self.match = self.match.after(result.winner, result.cards_left)
            for event in played.events:
                self.stats.note(event)
            if lineup.level == ADAPTIVE:
                [human] = lineup.humans
                self.adaptive_cpu = adapt(
                    self.adaptive_cpu, played.presenter.stats, human, result.winner == human
                )
            if not self.match.over:
                yield Scoreboard(machine, lineup, self.match, result.winner)

    def _seating(self) -> list[Occupant]:
        lineup = self.lineup
        cpu = self.adaptive_cpu if lineup.level == ADAPTIVE else Occupant(lineup.level)
        return [
            Occupant(hints=seat in lineup.hints) if seat in lineup.humans else cpu
            for seat in range(lineup.seats)
        ]
