"""The leaderboard places that a visit's players have earned but not yet put their initials to."""

from collections.abc import Callable
from dataclasses import replace

from cabinet.round.events import Ending
from cabinet.scenes.machine import Machine
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.play.round import Round
from cabinet.scenes.results.initials import Initials, PlacedScore
from cabinet.scenes.scene import Flow
from cabinet.storage.records.leaderboards import BEST_CHAIN, UNSIGNED, Leaderboard, Score

_SHORTEST_CHAIN = 4  # a shorter chain is not worth a place on the board


class PendingScores:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._initials: dict[int, str] = {}  # what each seat signed last
        self._names: dict[int, str] = {}  # what each seat was called when it last earned a place
        self._unsigned: dict[int, dict[Leaderboard, Score]] = {}
        self._new: set[tuple[int, Leaderboard]] = set()

    def add_round(self, played: Round) -> None:
        """Add any chain or win from this round that earns a place. Even rounds and first games earn none."""
        lineup, result, stats = played.lineup, played.result, played.presenter.stats
        if lineup.even or lineup.preset.rules.first_game:  # initials would have to be read
            return
        for seat in filter(played.was_contested, sorted(lineup.humans)):
            if stats.seats[seat].best_chain >= _SHORTEST_CHAIN:
                self.add(lineup, seat, BEST_CHAIN, stats.seats[seat].best_chain, played.replay)
            if result and result.winner == seat and result.reason is Ending.OUT and lineup.seats == 2:
                board = Leaderboard.fastest_win(lineup.preset.rules.game, lineup.preset.id, played.opponent)
                self.add(lineup, seat, board, stats.play_us, played.replay)

    def add(
        self, lineup: Lineup, seat: int, board: Leaderboard, value: int, replay: str | None = None
    ) -> None:
        """Only a seat's best result for each board counts, so that one match cannot fill it."""
        previous = self._unsigned.get(seat, {}).get(board)
        player = lineup.players.get(seat)
        better = previous is None or board.rank(value) < board.rank(previous.value)
        if better and self._machine.records.qualifies(board, value):
            score = self._unsigned.setdefault(seat, {})[board] = Score(
                board, value, UNSIGNED, replay, player.id if player else None
            )
            self._new.add((seat, board))
            self._names[seat] = lineup.names[seat]
            self._machine.records.add_score(score, previous)  # at once, or a power cut would take it

    def take_new_places(self) -> dict[int, list[PlacedScore]]:
        """The places that each seat has earned since the last call."""
        new, self._new = self._new, set()
        return self._places(lambda seat, score: (seat, score.board) in new)

    def sign(self) -> Flow[None]:
        """Ask guests for their initials. A known player's scores already carry their name."""
        earned = self._places(lambda _seat, score: score.player is None)
        self._unsigned = {seat: scores for seat, scores in self._unsigned.items() if seat in earned}
        if earned:
            scene = Initials(self._machine, earned, self._initials, self._save_signed, self._names)
            try:
                yield scene
            finally:
                scene.sign_unfinished()

    def close(self) -> None:
        """The visit is over. Give each unsigned score the initials that its seat used last, if any."""
        for seat in list(self._unsigned):
            self._save_signed(seat, self._initials.get(seat, UNSIGNED))

    def _places(self, wanted: Callable[[int, Score], bool]) -> dict[int, list[PlacedScore]]:
        """A rival's later score may have pushed one off its board."""
        places: dict[int, list[PlacedScore]] = {}
        for seat, scores in self._unsigned.items():
            for score in scores.values():
                if wanted(seat, score) and (place := self._machine.records.totals.place_of(score)):
                    places.setdefault(seat, []).append(PlacedScore(score, place))
        return places

    def _save_signed(self, seat: int, initials: str) -> None:
        self._initials[seat] = initials
        for score in self._unsigned.pop(seat).values():
            if score.player is None:
                self._machine.records.add_score(replace(score, initials=initials), score)
