from functools import cache

from cabinet.players.table import Seating, Table
from cabinet.settings.game import RuleSettings
from cabinet.storage.records import Board, RoundRecord
from cabinet.storage.replay import Replay

HARD = Board.fastest_win("speed", "Classic", "hard")
ROUND = RoundRecord(
    "speed", "Classic", "hard", winner=0, play_us=31_000_000, margins_us=(400, 20_000), humans=(0,)
)


@cache
def a_replay():
    table = Table(RuleSettings(), [Seating("expert"), Seating("easy")], seed=1, start_us=0, facing=True)
    table.play_out()
    return Replay.of(table)
