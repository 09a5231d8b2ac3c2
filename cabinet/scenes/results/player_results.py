"""What a match means for its players: their ratings, their personal bests, and a remark for each."""

from cabinet.round.events import Ending
from cabinet.round.stats import PlayStats
from cabinet.rules.presets import PresetId
from cabinet.scenes.machine import Machine
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.play.round import Round
from cabinet.scenes.results.remarks import Remark, remark_on
from cabinet.storage.records.match_results import PlayerChange, SeatResult

_CARDS_FOR_A_PACE = 10  # the median of fewer is mostly luck


class PlayerResults:
    def __init__(self, machine: Machine, lineup: Lineup) -> None:
        """`lineup` is the one that the match starts with."""
        self.changes: dict[int, PlayerChange] = {}  # by seat, once the match is settled
        self.stand_ins: dict[int, str] = {}  # the level of the CPU that took each leaver's seat
        self._machine, self._lineup = machine, lineup
        self._best_chains: dict[int, int] = {}
        self._fastest_wins_us: dict[int, int] = {}
        self._last_round: Round | None = None
        self._settled = False

    def add_round(self, played: Round) -> None:
        lineup, stats, result = self._lineup, played.presenter.stats, played.result
        if any(seat.cards for seat in stats.seats):
            self._last_round = played
        for seat in filter(played.was_contested, played.lineup.humans):
            self._best_chains[seat] = max(self._best_chains.get(seat, 0), stats.seats[seat].best_chain)
            went_out = result and (result.winner, result.reason) == (seat, Ending.OUT)
            times_compare = lineup.preset.id is PresetId.CLASSIC and lineup.seats == 2
            if went_out and times_compare:
                self._fastest_wins_us[seat] = min(
                    self._fastest_wins_us.get(seat, stats.play_us), stats.play_us
                )

    def settle(self, winner: int | None, stats: PlayStats) -> None:
        """Store the result. Only the first call counts, so a CPU that replaces a leaver changes nothing."""
        lineup = self._lineup
        if self._settled or not lineup.players:
            return
        self._settled = True
        seats = [self._seat_result(seat, stats) for seat in range(lineup.seats)]
        if winner in self.stand_ins:  # the win is that CPU's, and the leaver is among those whom it beat
            seats.append(SeatResult(self.stand_ins[winner]))
            winner = len(seats) - 1
        everyone_played = all(stats.seats[seat].cards for seat in lineup.humans)
        self.changes = self._machine.records.add_match_result(
            seats, winner, rated=everyone_played and not lineup.even, sets_bests=not lineup.even
        )

    def remark(self, seat: int) -> Remark | None:
        """On the last round in which a card was played."""
        played = self._last_round
        return remark_on(played.table.moments, played.table.rules, seat) if played else None

    def _seat_result(self, seat: int, stats: PlayStats) -> SeatResult:
        lineup, own = self._lineup, stats.seats[seat]
        if seat not in lineup.humans:
            return SeatResult(lineup.level)
        rules = lineup.preset.rules
        has_pace = rules.game == "speed" and not rules.first_game and own.cards >= _CARDS_FOR_A_PACE
        return SeatResult(
            who=lineup.players[seat].id if seat in lineup.players else None,
            pace_us=own.reaction_us if has_pace and seat not in self.stand_ins else None,
            best_chain=self._best_chains.get(seat),
            fastest_win_us=self._fastest_wins_us.get(seat),
        )
