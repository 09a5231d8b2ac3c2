"""Whether the records open as fast after years of play as after months."""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from cabinet.clock import MS, SECOND
from cabinet.service.bench_result import Result
from cabinet.storage.database import Database, NumberedRound
from cabinet.storage.ledger import Ledger
from cabinet.storage.records import Board, Books, RoundRecord, Score

FEW_ROUNDS = 10_000
MANY_ROUNDS = 100_000

# CPU time, since an open is far shorter than a wait for a busy core. Windows counts that too coarsely.
_seconds = time.perf_counter if sys.platform == "win32" else time.process_time


def measure(full: bool) -> list[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (_stocked(Path(scratch, str(count)), count) for count in (FEW_ROUNDS, MANY_ROUNDS))
        times_ms: dict[Path, list[float]] = {few: [], many: []}
        for folder in (few, many, many, few) * (15 if full else 7):
            times_ms[folder].append(_open_ms(folder))
    few_ms, many_ms = min(times_ms[few]), min(times_ms[many])
    return [
        Result("records_open_ms", many_ms, "ms"),
        Result("records_open_ratio", many_ms / few_ms, "ratio", 2.0),
    ]


def _stocked(folder: Path, count: int) -> Path:
    """A data folder with this many rounds of history, full boards and a backup."""
    record = RoundRecord("speed", "classic", "hard", 0, 40 * SECOND, (3 * MS,), (0,))
    one_round = Books().with_round(record).counters
    books = Books({name: value * count for name, value in one_round.items()})
    for opponent in ("easy", "medium", "hard", "expert", "human"):
        for seconds in range(30, 35):
            books = books.with_score(
                Score(Board.fastest_win("speed", "classic", opponent), seconds * SECOND, "ACE")
            )
    with closing(Database(folder)) as database:
        database.save(books, [NumberedRound(number + 1, record) for number in range(count)])
        database.back_up()
    return folder


def _open_ms(folder: Path) -> float:
    """Until the boards and audits can be shown. The check of every page goes on behind that."""
    start = _seconds()
    with Ledger(folder) as ledger:
        ledger.boards()
        ledger.audits()
        return (_seconds() - start) * 1_000
