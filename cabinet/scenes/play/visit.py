"""The order of the scenes while people are at the cabinet: setup, a match, its results, and around again."""

from dataclasses import replace

from cabinet.scenes.cues import Cue
from cabinet.scenes.machine import Machine
from cabinet.scenes.play import ladder
from cabinet.scenes.play.briefing import Briefing
from cabinet.scenes.play.house_rules import HouseRules
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.play.match import MatchRunner
from cabinet.scenes.play.pending_scores import PendingScores
from cabinet.scenes.play.results import Results
from cabinet.scenes.play.setup import Setup, SetupAction
from cabinet.scenes.scene import Flow
from cabinet.scenes.tutorial.lesson_scene import tutorial
from cabinet.storage.records.leaderboards import LADDER


class Visit:
    """The players at the cabinet, from their first press until they leave."""

    def __init__(self, machine: Machine, seat: int) -> None:
        self._machine, self._lineup = machine, Lineup.offered(machine.settings).joined_by(seat)
        self._runner: MatchRunner | None = None  # the latest match
        self._pending_scores = PendingScores(machine)

    def flow(self) -> Flow[None]:
        try:
            while (yield from self._set_up()) and (yield from self._play_matches()):
                pass
        finally:  # a record is not lost to the service button, or to walking away
            self._pending_scores.close()

    @property
    def _challenged(self) -> MatchRunner | None:
        """The match that a challenger has stopped. It resumes if the challenge comes to nothing."""
        return self._runner if self._runner and self._runner.challenger is not None else None

    def _set_up(self) -> Flow[bool]:
        """True once a match is chosen and paid for."""
        machine, last_action = self._machine, None
        while True:
            setup = Setup(
                machine, self._lineup, last_action, self._challenged.lineup if self._challenged else None
            )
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
        runner = self._challenged
        if runner and self._lineup.resumes(runner.lineup):
            runner.lineup = self._lineup = replace(self._lineup, rung=runner.lineup.rung)
        else:
            yield Briefing(self._machine, self._lineup)
            runner = self._new_match()
        while True:
            yield from runner.play()
            if runner.challenger is not None:
                self._machine.sounds.append(Cue.JOIN)
                self._lineup = runner.lineup.joined_by(runner.challenger)
                return True
            if not runner.match.over:
                return False
            results = yield from self._after_match(runner)
            if not (results.again and self._machine.pay(len(runner.lineup.humans))):
                return results.again or results.menu is not None
            runner = self._new_match()

    def _new_match(self) -> MatchRunner:
        adaptive_cpu = self._runner.adaptive_cpu if self._runner else None
        self._runner = MatchRunner(
            self._machine, self._lineup, on_round=self._pending_scores.add_round, adaptive_cpu=adaptive_cpu
        )
        return self._runner

    def _after_match(self, runner: MatchRunner) -> Flow[Results]:
        """Initials and the results. A player who is still climbing the ladder signs when they stop."""
        lineup, winner = runner.lineup, runner.match.winner
        if lineup.on_ladder:
            self._pending_scores.add(min(lineup.humans), LADDER, ladder.levels_beaten(lineup, winner))
        if not ladder.climbs(lineup, winner):
            yield from self._pending_scores.sign()
        results = Results(self._machine, lineup, runner.match, runner.stats)
        yield results
        self._lineup = ladder.next_lineup(lineup, winner)
        if results.menu is not None:
            yield from self._pending_scores.sign()
            if results.menu not in lineup.humans:
                self._lineup = self._lineup.joined_by(results.menu)
        return results
