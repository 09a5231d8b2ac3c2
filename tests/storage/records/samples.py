from functools import cache

from cabinet.settings.game import RuleSettings
from cabinet.storage.records.leaderboards import Leaderboard
from cabinet.storage.records.match_results import SeatResult
from cabinet.storage.records.totals import RoundRecord
from cabinet.storage.replays.replay_file import Replay
from cabinet.table import Occupant, Table

HARD = Leaderboard.fastest_win("speed", "Classic", "hard")
ROUND = RoundRecord(
    "speed", "Classic", "hard", winner=0, play_us=31_000_000, margins_us=(400, 20_000), humans=(0,)
)


@cache
def a_replay():
    table = Table(RuleSettings(), [Occupant("expert"), Occupant("easy")], seed=1, start_us=0, facing=True)
    table.play_out()
    return Replay.of(table)


def beat(records, winner, loser, *, rated=True):
    """Record a match between two players' ids, CPU levels or guests. The winner has seat 0."""
    return records.add_match_result([SeatResult(winner), SeatResult(loser)], 0, rated=rated, sets_bests=True)
