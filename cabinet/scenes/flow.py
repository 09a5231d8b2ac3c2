"""The order of the scenes, from attract mode to a rematch."""

from dataclasses import replace

from cabinet.players.events import Ending
from cabinet.players.levels import adapt
from cabinet.players.stats import Tally
from cabinet.players.table import Seating
from cabinet.rules.match import Match
from cabinet.scenes.attract import attractions
from cabinet.scenes.briefing import Briefing
from cabinet.scenes.house_rules import HouseRules
from cabinet.scenes.initials import Initials
from cabinet.scenes.lessons import LESSONS
from cabinet.scenes.lineup import ADAPTIVE, Lineup
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.results import Results, Scoreboard, climbs
from cabinet.scenes.round import Round
from cabinet.scenes.scene import Flow
from cabinet.scenes.setup import Choice, Setup
from cabinet.scenes.tutorial import LessonScene
from cabinet.settings.game import RuleSettings
from cabinet.storage.records import BEST_CHAIN, LADDER, Board, Score

_SHORTEST_CHAIN = 4  # that is worth a place on the board


def evening(machine: Machine) -> Flow[None]:
    """Attract mode until someone comes, their visit, and attract mode again. It never ends."""
    while True:
        for attraction in attractions(machine):
            yield attraction
            if attraction.woken_by:
                machine.sounds.append(Cue.JOIN)
                lineup = Lineup.offered(machine.settings).joined_by(attraction.woken_by.seat or 0)
                yield from _Visit(machine, lineup).flow()
                break


class _Visit:
    """The players at the cabinet, from their first press until they leave."""

    def __init__(self, machine: Machine, lineup: Lineup) -> None:
        self._machine, self._lineup = machine, lineup
        self._heading = ""
        self._paid_for = 0  # seats in a match that a challenger cut short
        self._adaptive = adapt(None, None, 0, False)
        self._initials: dict[int, str] = {}
        self._unsigned: dict[int, dict[Board, Score]] = {}

    def flow(self) -> Flow[None]:
        try:
            while (yield from self._set_up()) and (yield from self._matches()):
                pass
        finally:  # a record is not lost to the service button, or to walking away
            for seat, scores in self._unsigned.items():
                for score in scores.values():
                    self._machine.ledger.add_score(replace(score, initials=self._initials.get(seat, "---")))

    def _set_up(self) -> Flow[bool]:
        """True once a match is chosen and paid for."""
        machine = self._machine
        while True:
            setup = Setup(machine, self._lineup, self._heading, self._paid_for)
            yield setup
            lineup, self._heading = setup.lineup, ""
            rules = lineup.preset.rules
            if setup.choice is Choice.EDIT_RULES:
                editor = HouseRules(machine, rules, lineup.seats)
                yield editor
                lineup = replace(lineup, preset=replace(lineup.preset, rules=editor.rules))
            elif setup.choice is Choice.LEARN:
                for lesson in LESSONS.get(rules.game, ()):
                    scene = LessonScene(machine, RuleSettings(game=rules.game), lesson, setup.chooser % 2)
                    yield scene
                    if scene.to_press:
                        return False
                self._heading = "You're ready!"
            self._lineup = lineup
            if setup.choice in (Choice.PLAY, Choice.LEAVE):
                self._paid_for = 0
                return setup.choice is Choice.PLAY

    def _matches(self) -> Flow[bool]:
        """A match and its rematches. True to go back to the setup screen."""
        machine = self._machine
        yield Briefing(machine, self._lineup)
        while True:
            lineup = self._lineup
            machine.ledger.add_match(lineup.humans)
            match, tally = Match.begin(lineup.length, lineup.seats), Tally(lineup.seats)
            while not match.over:
                played = Round(machine, lineup, self._seating(), match, self._note_feats)
                yield played
                if played.challenger is not None:
                    machine.sounds.append(Cue.JOIN)
                    self._lineup, self._heading = lineup.joined_by(played.challenger), "A challenger!"
                    self._paid_for = len(lineup.humans)
                    yield from self._sign()
                    return True
                if played.result is None:
                    return False
                match = match.after(played.result.winner, played.result.cards_left)
                for event in played.events:
                    tally.note(event)
                human = min(lineup.humans)
                self._adaptive = adapt(
                    self._adaptive, played.show.tally, human, played.result.winner == human
                )
                if not match.over:
                    yield Scoreboard(machine, lineup, match, played.result.winner)
            if lineup.on_ladder:
                self._earn(min(lineup.humans), LADDER, lineup.rung + (match.winner in lineup.humans))
            if not climbs(lineup, match):
                yield from self._sign()
            results = Results(machine, lineup, match, tally)
            yield results
            self._lineup = replace(lineup, rung=lineup.rung + 1 if results.climbing else 0)
            if results.menu is not None and results.menu not in lineup.humans:
                self._lineup = self._lineup.joined_by(results.menu)
            if not (results.again and machine.pay(len(lineup.humans))):
                return results.again or results.menu is not None

    def _seating(self) -> list[Seating]:
        lineup = self._lineup
        cpu = self._adaptive if lineup.level == ADAPTIVE else Seating(lineup.level)
        return [
            Seating(hints=seat in lineup.hints) if seat in lineup.humans else cpu
            for seat in range(lineup.seats)
        ]

    def _note_feats(self, played: Round) -> None:
        lineup, result, tally = played.lineup, played.result, played.show.tally
        for seat in lineup.humans:
            if tally.seats[seat].best_chain >= _SHORTEST_CHAIN:
                self._earn(seat, BEST_CHAIN, tally.seats[seat].best_chain, played.replay)
            if result and result.winner == seat and result.reason is Ending.OUT and lineup.seats == 2:
                board = Board.fastest_win(lineup.preset.rules.game, lineup.preset.name, played.opponent)
                self._earn(seat, board, tally.play_us, played.replay)

    def _earn(self, seat: int, board: Board, value: int, replay: str | None = None) -> None:
        """Hold a seat's best result for each board, until they sign for it."""
        held = self._unsigned.get(seat, {}).get(board)
        if self._machine.ledger.qualifies(board, value) and (
            not held or board.rank(value) < board.rank(held.value)
        ):
            self._unsigned.setdefault(seat, {})[board] = Score(board, value, "", replay)

    def _sign(self) -> Flow[None]:
        earned = {seat: list(scores.values()) for seat, scores in self._unsigned.items()}
        if earned:
            scene = Initials(self._machine, earned, self._initials)
            self._unsigned = {}
            try:
                yield scene
            finally:
                scene.sign_for_the_rest()
