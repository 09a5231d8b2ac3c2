"""Measures whether the records open as fast after years of play as after months."""

import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from cabinet.bench.cpu_clock import cpu_or_wall_clock
from cabinet.bench.measurement import Measurement
from cabinet.clock import MS, SECOND
from cabinet.storage.records.database import Database, NumberedRound
from cabinet.storage.records.leaderboards import Leaderboard, Score
from cabinet.storage.records.players import EMBLEMS, PACE_HISTORY, Best, Player, WinCounts
from cabinet.storage.records.roster import Roster
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.records.totals import RoundRecord, Totals

FEW_ROUNDS = 10_000
MANY_ROUNDS = 100_000
PLAYERS = 200
_ROUNDS_PER_MATCH = 2.5


def measure(full: bool, now_ns: Callable[[], int] | None = None) -> list[Measurement]:
    """Open a short and a long history by turns, and compare the best time of each on the clock `now_ns`."""
    # CPU time, because waiting for a busy core can take far longer than opening the records does.
    now_ns = now_ns or cpu_or_wall_clock(time.process_time_ns)
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (
            _make_data_folder(Path(scratch, str(count)), count) for count in (FEW_ROUNDS, MANY_ROUNDS)
        )
        times_ms: dict[Path, list[float]] = {few: [], many: []}
        for folder in (few, many, many, few) * (15 if full else 7):
            times_ms[folder].append(_time_open_ms(folder, now_ns))
    few_ms, many_ms = min(times_ms[few]), min(times_ms[many])
    return [
        Measurement("records_open_ms", many_ms, "ms"),
        Measurement("records_open_ratio", many_ms / few_ms, "ratio", 2.0),
    ]


def _make_data_folder(folder: Path, count: int) -> Path:
    """A data folder with this many rounds of history, its players, full boards and a backup."""
    record = RoundRecord("speed", "classic", "hard", 0, 40 * SECOND, (3 * MS,), (0,))
    one_round = Totals().with_round(record).counters
    totals = Totals({name: value * count for name, value in one_round.items()})
    totals = replace(totals, roster=_roster_after(round(count / _ROUNDS_PER_MATCH)))
    for opponent in ("easy", "medium", "hard", "expert", "human"):
        for seconds in range(30, 35):
            totals = totals.with_score(
                Score(Leaderboard.fastest_win("speed", "classic", opponent), seconds * SECOND, "ACE")
            )
    with closing(Database(folder)) as database:
        database.save(totals, [NumberedRound(number + 1, record) for number in range(count)])
        database.back_up()
    return folder


def _roster_after(matches: int) -> Roster:
    """Players who have been paired at random, which makes the most rivalries."""
    rng, ids = Random(0), range(1, PLAYERS + 1)
    beaten: dict[int, Counter[int]] = {player_id: Counter() for player_id in ids}
    played: Counter[int] = Counter()
    for _ in range(matches):
        winner, loser = rng.sample(ids, 2)
        beaten[winner][loser] += 1
        played.update((winner, loser))
    players = (
        Player(
            n,
            f"Player {n}",
            EMBLEMS[n % len(EMBLEMS)],
            matches=played[n],
            wins=beaten[n].total(),
            rated_matches=played[n],
            bests={Best.FASTEST_WIN: 40 * SECOND, Best.CHAIN: 5, Best.PACE: 800 * MS},
            paces_us=(900 * MS,) * min(played[n], PACE_HISTORY),
            wins_over=WinCounts.of(beaten[n]),
        )
        for n in ids
    )
    return Roster(last_id=PLAYERS).with_players(players)


def _time_open_ms(folder: Path, now_ns: Callable[[], int]) -> float:
    """The time until the leaderboards and audits can be shown.

    This leaves out the check of the whole database, which runs afterward on another thread.
    """
    start_ns = now_ns()
    with RecordsStore(folder) as store:
        store.boards()
        store.audits()
        return (now_ns() - start_ns) / 1_000_000
