"""The places on the boards that a visit's players have earned, until they sign for them."""

from dataclasses import replace

from cabinet.round.events import Ending
from cabinet.scenes.machine import Machine
from cabinet.scenes.play.initials import Initials
from cabinet.scenes.play.round import Round
from cabinet.scenes.scene import Flow
from cabinet.storage.records.totals import BEST_CHAIN, Leaderboard, Score

_SHORTEST_CHAIN = 4  # that is worth a place on the board
_UNSIGNED = "---"


class PendingScores:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._initials: dict[int, str] = {}  # what each seat signed last
        self._unsigned: dict[int, dict[Leaderboard, Score]] = {}

    def note(self, played: Round) -> None:
        lineup, result, stats = played.lineup, played.result, played.presenter.stats
        for seat in lineup.humans:
            if stats.seats[seat].best_chain >= _SHORTEST_CHAIN:
                self.earn(seat, BEST_CHAIN, stats.seats[seat].best_chain, played.replay)
            if result and result.winner == seat and result.reason is Ending.OUT and lineup.seats == 2:
                board = Leaderboard.fastest_win(lineup.preset.rules.game, lineup.preset.name, played.opponent)
                self.earn(seat, board, stats.play_us, played.replay)

    def earn(self, seat: int, board: Leaderboard, value: int, replay: str | None = None) -> None:
        """Only a seat's best result for each board counts, so that one match cannot fill it."""
        held = self._unsigned.get(seat, {}).get(board)
        better = held is None or board.rank(value) < board.rank(held.value)
        if better and self._machine.records.qualifies(board, value):
            score = self._unsigned.setdefault(seat, {})[board] = Score(board, value, _UNSIGNED, replay)
            self._machine.records.add_score(score, held)  # at once, or a power cut would take it

    def sign(self) -> Flow[None]:
        if self._unsigned:
            earned = {seat: list(scores.values()) for seat, scores in self._unsigned.items()}
            scene = Initials(self._machine, earned, self._initials, self._keep)
            try:
                yield scene
            finally:
                scene.sign_for_the_rest()

    def close(self) -> None:
        for seat in list(self._unsigned):
            self._keep(seat, self._initials.get(seat, _UNSIGNED))

    def _keep(self, seat: int, initials: str) -> None:
        self._initials[seat] = initials
        for score in self._unsigned.pop(seat).values():
            self._machine.records.add_score(replace(score, initials=initials), score)
