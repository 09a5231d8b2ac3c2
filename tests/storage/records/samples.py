from functools import cache

from cabinet.settings.game import RuleSettings
from cabinet.storage.records.leaderboards import LADDER, Leaderboard, Score
from cabinet.storage.records.match_results import SeatResult
from cabinet.storage.records.players import EMBLEMS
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


NAMES = ("Ann", "Bob", "Zoë", "WWWWWWWWWW", "=1+1", "Jo Ann", "Grandma")


def add_club(records):
    """Seven players, of whom the last is unrated, with rivalries and scores. Their ids count from 1."""
    for name, emblem in zip(NAMES, EMBLEMS, strict=False):
        records.add_player(name, emblem)
    for winner, loser, times in [
        (1, 2, 7),
        (2, 1, 5),
        (4, 3, 3),
        (3, 4, 2),
        (5, 6, 1),
        (6, 5, 1),
        (1, "hard", 1),
    ]:
        for _ in range(times):
            beat(records, winner, loser)
    for seconds, player in ((28, 1), (29, 4), (33, None)):
        records.add_score(Score(HARD, seconds * 1_000_000, "---" if player else "GUS", player=player))
    records.add_score(Score(LADDER, 3, "---", player=2))


def beat(records, winner, loser, *, rated=True):
    """Record a match between two players' ids, CPU levels or guests. The winner has seat 0."""
    return records.add_match_result([SeatResult(winner), SeatResult(loser)], 0, rated=rated, sets_bests=True)
