"""Kills a process at random moments while it saves. Long run: python -m tests.storage.records.kills 200"""

import itertools
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from cabinet.storage.records import database
from cabinet.storage.records.leaderboards import BEST_CHAIN, Score
from cabinet.storage.records.match_results import SeatResult
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.replays.replay_file import decode
from cabinet.storage.settings.file import load_settings, read_file
from cabinet.storage.settings.store import SettingsStore
from tests.storage.records.samples import ROUND, a_replay

ROOT = Path(__file__).parents[3]
BAUD = 1_000


def saver_command(folder, steps):
    return [sys.executable, "-m", "tests.storage.records.kills", "saver", str(folder), str(steps)]


def saver(folder, steps):
    """Saves a round, replay, record, coin, match and setting; prints the round's number once confirmed."""
    with (
        RecordsStore(folder, replay_mb=1) as records,
        SettingsStore(folder / "cabinet.toml", folder, []) as store,
    ):
        player = records.roster.named("Kil") or records.add_player("Kil", "star")
        for _ in itertools.islice(itertools.count(), steps):
            name = records.add_round(ROUND, a_replay())
            number = records.audits().rounds
            records.add_score(Score(BEST_CHAIN, number, "KIL", name))
            while records.credits < number:
                records.add_coin(1)
            while (matches := records.roster.get(player.id).matches) < number:
                seats = [SeatResult(player.id, 700_000), SeatResult("hard")]
                with records.in_one_save():
                    records.add_match_result(seats, matches % 2, rated=True, sets_bests=True)
                    records.party = matches + 1
            store.change({"console.baud": BAUD + number})
            store.flush()
            assert records.flush()
            assert (records.notice, store.notice) == (None, None)
            os.write(sys.stdout.fileno(), b"%d\n" % number)


def check_folder(folder, confirmed):
    """Check that every file is undamaged, and that nothing up to round `confirmed` was lost."""
    totals = database.read(folder / database.FILE, thorough=True)
    rounds = totals.audits().rounds
    assert confirmed <= totals.count("coins") == totals.count("credits") <= rounds <= confirmed + 1
    assert confirmed <= totals.roster.named("Kil").matches == int(totals.party_json) <= rounds
    best = totals.boards()[BEST_CHAIN]
    assert confirmed in [score.value for score in best[:2]]
    for score in best:
        assert decode((folder / "replays" / score.replay).read_bytes()) == a_replay()
    for path in sorted((folder / "replays").glob("round-*"))[-3:]:
        decode(path.read_bytes())
    with closing(sqlite3.connect(f"{(folder / database.FILE).as_uri()}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM rounds").fetchone() == (rounds,)
    for name in database.BACKUPS:
        database.read(folder / name, thorough=True)
    assert load_settings(folder / "cabinet.toml", None, None).console.baud - BAUD in (
        confirmed,
        confirmed + 1,
    )
    assert all(read_file(path).values for path in folder.glob("*.toml"))
    assert not list(folder.glob("damaged-*"))


def run(folder, kills, seed):
    """Start, kill and check the saver `kills` times. Returns the number of rounds that were confirmed."""
    rng = random.Random(seed)
    (folder / "cabinet.toml").write_text("version = 1\n")
    for _ in range(kills):
        with subprocess.Popen(saver_command(folder, 10**6), stdout=subprocess.PIPE, cwd=ROOT) as process:
            first = process.stdout.readline()
            time.sleep(rng.uniform(0, 0.1))  # the moment of the kill; any moment must pass
            assert process.poll() is None
            process.kill()
            confirmed = int((first + process.stdout.read()).split()[-1])
        check_folder(folder, confirmed)
    return confirmed


if __name__ == "__main__":
    if sys.argv[1] == "saver":
        saver(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            rounds = run(Path(scratch), kills=int(sys.argv[1]), seed=0)
        print(f"{sys.argv[1]} kills over {rounds} rounds: no confirmed record lost, no file broken")
