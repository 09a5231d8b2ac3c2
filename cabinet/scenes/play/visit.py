"""The order of the scenes while people are at the cabinet: setup, a match, its results, and around again."""

from dataclasses import replace

from cabinet.scenes.machine import Machine
from cabinet.scenes.play import ladder
from cabinet.scenes.play.house_rules import HouseRules
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.play.match import MatchRunner
from cabinet.scenes.play.pending_scores import PendingScores
from cabinet.scenes.play.results import Results
from cabinet.scenes.play.setup import Setup, SetupAction
from cabinet.scenes.scene import Flow
from cabinet.scenes.tutorial.lesson_scene import tutorial
from cabinet.storage.records.leaderboards import LADDER
from cabinet.table import Occupant


class Visit:
    """The players at the cabinet, from their first press until they leave."""

    def __init__(self, machine: Machine, seat: int) -> None:
        self._machine, self._lineup = machine, Lineup.offered(machine.settings).joined_by(seat)
        self._adaptive_cpu: Occupant | None = None
        self._challenged = False  # a challenger has joined since the last match began
        self._pending_scores = PendingScores(machine)

    def flow(self) -> Flow[None]:
        try:
            while (yield from self._set_up()) and (yield from self._play_matches()):
                pass
        finally:  # a record is not lost to the service button, or to walking away
            self._pending_scores.close()

    def _set_up(self) -> Flow[bool]:
        """True once a match is chosen, and there are credits for it."""
        machine, last_action = self._machine, None
        while True:
            setup = Setup(machine, self._lineup, last_action, challenged=self._challenged and not last_action)
            yield setup
            lineup, last_action = setup.lineup, setup.choice
            if setup.choice is SetupAction.EDIT_RULES:
                editor = HouseRules(machine, lineup.preset.rules, lineup.seats)
                yield editor
                lineup = replace(lineup, preset=replace(lineup.preset, rules=editor.rules))
            elif setup.choice is SetupAction.LEARN:
                finished = yield from tutorial(machine, lineup.preset.rules, setup.chooser)
                if not finished:
                    return False
            self._lineup = lineup
            if setup.choice in (SetupAction.PLAY, SetupAction.LEAVE):
                return setup.choice is SetupAction.PLAY

    def _play_matches(self) -> Flow[bool]:
        """A match and its rematches. True to go back to the setup screen."""
        machine, briefing = self._machine, True
        while True:
            runner = MatchRunner(
                machine,
                self._lineup,
                credits=machine.price(len(self._lineup.humans)),
                on_round=self._pending_scores.add_round,
                adaptive_cpu=self._adaptive_cpu,
            )
            yield from runner.play(briefing=briefing)
            self._adaptive_cpu = runner.adaptive_cpu
            if runner.abandoned:
                return False
            results = yield from self._after_match(runner)
            briefing = self._challenged = bool(runner.challenge.waiting)
            if results and not results.again:
                return results.menu is not None or self._challenged
            if machine.credits_short(len(self._lineup.humans)):
                return True

    def _after_match(self, runner: MatchRunner) -> Flow[Results | None]:
        """Initials, the results, and the next lineup. A player on the ladder signs when they stop climbing.

        A player who accepted a challenge has no results to see.
        """
        lineup, winner, results = runner.lineup, runner.match.winner, None
        if lineup.on_ladder:
            self._pending_scores.add(min(lineup.humans), LADDER, ladder.levels_beaten(lineup, winner))
            self._lineup = ladder.next_lineup(lineup, winner)
        if not ladder.climbs(lineup, winner):
            yield from self._pending_scores.sign()
        if not runner.challenge_accepted:
            results = Results(self._machine, lineup, runner.match, runner.stats, runner.challenge)
            yield results
        joining = runner.challenge.waiting | (
            {results.menu} if results and results.menu is not None else set()
        )
        if joining:
            yield from self._pending_scores.sign()
        self._lineup = replace(self._lineup, humans=self._lineup.humans - runner.departed)
        for seat in sorted(joining - self._lineup.humans):
            self._lineup = self._lineup.joined_by(seat)
        return results
