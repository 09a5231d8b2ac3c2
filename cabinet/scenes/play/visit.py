"""The order of the scenes while people are at the cabinet, from setup to a rematch."""

from dataclasses import dataclass, replace

from cabinet.cpu.levels import adapt
from cabinet.round.stats import PlayStats
from cabinet.rules.match import Match
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.play.briefing import Briefing
from cabinet.scenes.play.house_rules import HouseRules
from cabinet.scenes.play.lineup import ADAPTIVE, Lineup
from cabinet.scenes.play.pending_scores import PendingScores
from cabinet.scenes.play.results import Results, Scoreboard, climbs
from cabinet.scenes.play.round import Round
from cabinet.scenes.play.setup import CHALLENGE, Setup, SetupAction
from cabinet.scenes.scene import Flow
from cabinet.scenes.tutorial.lesson_scene import LessonScene
from cabinet.scenes.tutorial.lessons import LESSONS
from cabinet.settings.game import RuleSettings
from cabinet.storage.records.totals import LADDER
from cabinet.table import Occupant


@dataclass(slots=True)
class _Bout:
    """A match in progress."""

    lineup: Lineup
    match: Match
    stats: PlayStats


class Visit:
    """The players at the cabinet, from their first press until they leave."""

    def __init__(self, machine: Machine, seat: int) -> None:
        self._machine, self._lineup = machine, Lineup.offered(machine.settings).joined_by(seat)
        self._heading = ""
        self._waiting: _Bout | None = None  # broken into; taken up again if the challenge comes to nothing
        self._adaptive = adapt(None, None, 0, False)
        self._pending_scores = PendingScores(machine)

    def flow(self) -> Flow[None]:
        try:
            while (yield from self._set_up()) and (yield from self._matches()):
                pass
        finally:  # a record is not lost to the service button, or to walking away
            self._pending_scores.close()

    def _set_up(self) -> Flow[bool]:
        """True once a match is chosen and paid for."""
        machine = self._machine
        while True:
            setup = Setup(
                machine, self._lineup, self._heading, self._waiting.lineup if self._waiting else None
            )
            yield setup
            lineup, self._heading = setup.lineup, ""
            rules = lineup.preset.rules
            if setup.choice is SetupAction.EDIT_RULES:
                editor = HouseRules(machine, rules, lineup.seats)
                yield editor
                lineup = replace(lineup, preset=replace(lineup.preset, rules=editor.rules))
            elif setup.choice is SetupAction.LEARN:
                for lesson in LESSONS.get(rules.game, ()):
                    scene = LessonScene(machine, RuleSettings(game=rules.game), lesson, setup.chooser % 2)
                    yield scene
                    if scene.to_press:
                        return False
                self._heading = "You're ready!"
            self._lineup = lineup
            if setup.choice in (SetupAction.PLAY, SetupAction.LEAVE):
                return setup.choice is SetupAction.PLAY

    def _matches(self) -> Flow[bool]:
        """A match and its rematches. True to go back to the setup screen."""
        machine = self._machine
        bout, self._waiting = self._waiting, None
        if bout and self._lineup.resumes(bout.lineup):
            bout.lineup = self._lineup = replace(self._lineup, rung=bout.lineup.rung)
        else:
            yield Briefing(machine, self._lineup)
            bout = self._new_bout()
        while (yield from self._rounds(bout)):
            lineup, match = bout.lineup, bout.match
            if lineup.on_ladder:
                self._pending_scores.earn(
                    min(lineup.humans), LADDER, lineup.rung + (match.winner in lineup.humans)
                )
            if not climbs(lineup, match):
                yield from self._pending_scores.sign()
            results = Results(machine, lineup, match, bout.stats)
            yield results
            self._lineup = replace(lineup, rung=lineup.rung + 1 if results.climbing else 0)
            if results.menu is not None:
                yield from self._pending_scores.sign()  # a climber who stops here has not been asked yet
                if results.menu not in lineup.humans:
                    self._lineup = self._lineup.joined_by(results.menu)
            if not (results.again and machine.pay(len(lineup.humans))):
                return results.again or results.menu is not None
            bout = self._new_bout()
        return self._waiting is not None

    def _new_bout(self) -> _Bout:
        lineup = self._lineup
        self._machine.records.add_match(lineup.humans)
        return _Bout(lineup, Match.begin(lineup.length, lineup.seats), PlayStats(lineup.seats))

    def _rounds(self, bout: _Bout) -> Flow[bool]:
        """True if the match was played to its end."""
        machine, lineup = self._machine, bout.lineup
        while not bout.match.over:
            played = Round(machine, lineup, self._seating(), bout.match, self._pending_scores.note)
            yield played
            if played.challenger is not None:
                machine.sounds.append(Cue.JOIN)
                self._lineup, self._heading = lineup.joined_by(played.challenger), CHALLENGE
                self._waiting = bout
            if (result := played.result) is None:
                return False
            bout.match = bout.match.after(result.winner, result.cards_left)
            for event in played.events:
                bout.stats.note(event)
            if lineup.level == ADAPTIVE:
                [human] = lineup.humans
                self._adaptive = adapt(self._adaptive, played.presenter.stats, human, result.winner == human)
            if not bout.match.over:
                yield Scoreboard(machine, lineup, bout.match, result.winner)
        return True

    def _seating(self) -> list[Occupant]:
        lineup = self._lineup
        cpu = self._adaptive if lineup.level == ADAPTIVE else Occupant(lineup.level)
        return [
            Occupant(hints=seat in lineup.hints) if seat in lineup.humans else cpu
            for seat in range(lineup.seats)
        ]
