import os
import random
import shutil
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from cabinet.storage.records import database
from cabinet.storage.records.database import BACKUPS, FILE, Database
from cabinet.storage.records.leaderboards import LADDER, Score
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.records.totals import ResetTarget
from cabinet.storage.replays.folder import ReplayFolder
from cabinet.storage.replays.replay_file import encode
from cabinet.storage.settings.store import SettingsStore
from tests.storage.records.samples import HARD, ROUND, a_replay
from tests.virtual_cabinet import CabinetUnderTest

FIXTURE = Path(__file__).parents[2] / "fixtures/records"


def save_sample_records(folder, rounds=1):
    with RecordsStore(folder) as records:
        for _ in range(rounds):
            records.add_round(ROUND)
        records.add_score(Score(HARD, 31_000_000, "ANN"))
        records.add_player(f"Ann {records.credits}", "star")
        records.add_coin(1)
        return records.totals


def sql(folder, statement):
    with closing(sqlite3.connect(folder / FILE)) as connection, connection:
        return connection.execute(statement).fetchall()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_everything_is_there_after_a_restart(tmp_path):
    folder = tmp_path / ("100% odd #name" if sys.platform == "win32" else "100% odd? #name")
    with RecordsStore(folder) as records:
        name = records.add_round(ROUND, a_replay())
        records.add_score(Score(HARD, 31_000_000, "');--", name))
        for _ in range(5):
            records.add_coin(per_credit=2)
        records.start_match(humans=1, credits=1)
        before = records.totals
    with RecordsStore(folder) as records:
        assert records.flush()
        assert (records.totals, records.notice) == (before, None)
        assert (records.credits, records.coins_pending, records.audits().solo_matches) == (1, 1, 1)
        assert records.champion_replay() == a_replay()


def test_the_version_1_sample_opens(tmp_path):
    shutil.copy(FIXTURE / "version-1.sqlite3", tmp_path / FILE)
    with RecordsStore(tmp_path) as records:
        assert [(score.initials, score.value) for score in records.boards()[HARD]] == [("ANN", 31_000_000)]
        assert records.add_round(ROUND, a_replay()).startswith("round-000003")
        assert (records.flush(), records.credits, records.notice) == (True, 1, None)


def test_with_no_folder_it_still_keeps_the_champion():
    with RecordsStore(None) as records:
        records.add_score(Score(HARD, 5, "ANN", records.add_round(ROUND, a_replay())))
        assert records.champion_replay() == a_replay()
        records.reset(ResetTarget.SCORES)
        assert records.champion_replay() is None


def test_no_call_waits_for_a_stalled_disk(tmp_path, monkeypatch):
    disk_free, waits, save = threading.Event(), [], Database.save

    def stalled(*arguments, **options):
        waits.append(disk_free.wait(10))
        save(*arguments, **options)

    monkeypatch.setattr(Database, "save", stalled)
    with RecordsStore(tmp_path) as records:
        for _ in range(50):
            records.add_coin(1)
            records.add_round(ROUND)
        assert (records.credits, records.audits().rounds) == (50, 50)
        disk_free.set()
    assert all(waits)
    assert sql(tmp_path, "SELECT count(*) FROM rounds") == [(50,)]


def test_resetting_the_audits_clears_the_history_but_not_the_rounds_after_it(tmp_path):
    save_sample_records(tmp_path, rounds=3)
    with RecordsStore(tmp_path) as records:
        records.reset(ResetTarget.AUDITS)
        records.add_round(ROUND)
    assert sql(tmp_path, "SELECT number FROM rounds") == [(4,)]


def test_the_oldest_replays_go_first_but_a_record_holders_and_renamed_ones_stay(tmp_path):
    replay_folder = tmp_path / "replays"
    replay_folder.mkdir()
    (replay_folder / "favorite.replay").write_text("mine")
    size = -(-len(encode(a_replay())) // 4096) * 4096
    with RecordsStore(tmp_path, replay_mb=3.5 * size / 1_000_000) as records:
        names = [records.add_round(ROUND, a_replay())]
        records.add_score(Score(HARD, 5, "ANN", names[0]))
        names += [records.add_round(ROUND, a_replay()) for _ in range(5)]
        records.flush()
        assert {path.name for path in replay_folder.iterdir()} == {"favorite.replay", names[0], *names[-2:]}
        records.replay_mb = 0
        assert records.add_round(ROUND, a_replay()) is None
    assert {path.name for path in replay_folder.iterdir()} == {"favorite.replay", names[0]}


def test_on_a_virtual_clock_a_slow_disk_does_not_change_what_attract_mode_shows(tmp_path, monkeypatch):
    with RecordsStore(tmp_path) as records:
        records.add_score(Score(HARD, 5, "ANN", records.add_round(ROUND, a_replay())))
    awaited, get, flush = threading.Event(), ReplayFolder.get, RecordsStore.flush
    monkeypatch.setattr(ReplayFolder, "get", lambda *arguments: awaited.wait() and get(*arguments))
    monkeypatch.setattr(RecordsStore, "flush", lambda store: awaited.set() or flush(store))
    with CabinetUnderTest(data_dir=tmp_path) as cabinet:
        replay = cabinet.records.champion_replay()
        awaited.set()
    assert replay == a_replay()


def test_a_damaged_champion_replay_is_passed_over(tmp_path):
    with RecordsStore(tmp_path) as records:
        name = records.add_round(ROUND, a_replay())
        records.add_score(Score(HARD, 5, "ANN", name))
    (tmp_path / "replays" / name).write_bytes(b"\0" * 100)
    with RecordsStore(tmp_path) as records:
        records.flush()
        assert (records.champion_replay(), records.champion().initials) == (None, "ANN")


DAMAGE = {
    "not a database": lambda file: file.write_bytes(b"rubbish " * 1000),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:5000]),
    "emptied": lambda file: file.write_bytes(b""),
    "zeroed after the header": lambda file: file.write_bytes(file.read_bytes()[:100].ljust(16384, b"\0")),
    "a table gone": lambda file: sql(file.parent, "DROP TABLE scores"),
    "text for a number": lambda file: sql(file.parent, "UPDATE counters SET value = 'many'"),
    "the state gone": lambda file: sql(file.parent, "DELETE FROM state"),
    "half a party": lambda file: sql(file.parent, "UPDATE state SET party = '{'"),
    "endless brackets": lambda file: sql(file.parent, f"UPDATE state SET party = '{'[' * 100_000}'"),
    "an id to be given twice": lambda file: sql(file.parent, "UPDATE state SET last_player_id = 0"),
    "text for a rating": lambda file: sql(file.parent, "UPDATE players SET rating = 'high'"),
    "an endless rating": lambda file: sql(file.parent, "UPDATE players SET rating = 9e999"),
    "a list for a table": lambda file: sql(file.parent, "UPDATE players SET rungs = '[1]'"),
    "null for a pace": lambda file: sql(file.parent, "UPDATE players SET paces_us = '[null]'"),
    "half a win count": lambda file: sql(file.parent, "UPDATE players SET wins_over = x'01'"),
    "an escape in a name": lambda file: sql(file.parent, "UPDATE players SET name = char(27)"),
    "bad UTF-8": lambda file: sql(file.parent, "UPDATE scores SET initials = CAST(x'ff' AS TEXT)"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_latest_backup_restored(tmp_path, damage):
    save_sample_records(tmp_path)
    latest = save_sample_records(tmp_path)
    DAMAGE[damage](tmp_path / FILE)
    damaged = (tmp_path / FILE).read_bytes()
    with RecordsStore(tmp_path) as records:
        assert records.totals == latest
        records.add_coin(1)
        assert records.flush()
        assert "last good copy was put back" in records.notice
    assert (tmp_path / "damaged-1" / FILE).read_bytes() == damaged
    assert database.read(tmp_path / FILE, thorough=True).count("credits") == 3


def test_a_damaged_backup_gives_way_to_the_one_before(tmp_path):
    older = save_sample_records(tmp_path)
    save_sample_records(tmp_path)
    for name in (FILE, BACKUPS[0]):
        (tmp_path / name).write_text("rubbish " * 1000)
    with RecordsStore(tmp_path) as records:
        assert records.totals == older


def test_with_no_backup_the_records_start_afresh_and_no_earlier_file_is_overwritten(tmp_path):
    with RecordsStore(tmp_path) as records:
        first = records.add_round(ROUND, a_replay())
    for rubbish in ("one " * 500, "two " * 500):
        for name in (FILE, *BACKUPS):
            (tmp_path / name).write_text(rubbish)
        with RecordsStore(tmp_path) as records:
            assert "no good copy" in records.notice
            assert records.add_round(ROUND, a_replay()) > first
    assert [(tmp_path / f"damaged-{n}" / FILE).read_text()[:3] for n in (1, 2)] == ["one", "two"]


def test_damage_deep_in_the_history_is_found_and_costs_no_score_or_coin(tmp_path):
    save_sample_records(tmp_path, rounds=600)
    stale_backup = (tmp_path / BACKUPS[0]).read_bytes()
    latest = save_sample_records(tmp_path)
    (tmp_path / BACKUPS[0]).write_bytes(stale_backup)
    with (tmp_path / FILE).open("r+b") as file:
        file.seek(-8192, os.SEEK_END)
        file.write(b"\xff" * 4096)
    with RecordsStore(tmp_path) as records:
        records.flush()
        assert "repaired" in records.notice
    assert database.read(tmp_path / FILE, thorough=True) == latest


def test_no_damage_to_the_file_stops_the_cabinet(tmp_path):
    save_sample_records(tmp_path / "good", rounds=100)
    rng = random.Random(6)
    for case in range(25):
        folder = shutil.copytree(tmp_path / "good", tmp_path / str(case))
        data = bytearray((folder / FILE).read_bytes())
        for _ in range(8):
            page = rng.randrange(len(data) // 4096) * 4096
            data[page + rng.randrange(-300, 30) % 4096] = rng.randrange(256)
        (folder / FILE).write_bytes(data)
        with RecordsStore(folder) as records:
            records.add_round(ROUND)
            records.add_score(Score(LADDER, 2, "BOB"))
            assert records.flush(), (case, records.notice)
            assert database.read(folder / FILE, thorough=True) == records.totals


def test_data_from_a_newer_version_is_left_untouched(tmp_path):
    save_sample_records(tmp_path)
    sql(tmp_path, "PRAGMA user_version = 99")
    before = contents(tmp_path)
    with RecordsStore(tmp_path) as records:
        records.add_score(Score(HARD, 5, "BOB", records.add_round(ROUND, a_replay())))
        assert not records.flush()
        assert "newer" in records.notice
        assert records.boards()[HARD][0].initials == "BOB"
    assert contents(tmp_path) == before


def test_a_second_cabinet_on_the_same_folder_saves_nothing_and_says_so(tmp_path):
    with RecordsStore(tmp_path) as first:
        first.add_coin(1)
        first.flush()
        with RecordsStore(tmp_path) as second:
            second.add_coin(1)
            assert (second.flush(), second.credits) == (False, 2)
            assert "another" in second.notice
    assert database.read_current(tmp_path).count("credits") == 1


@contextmanager
def no_room():
    """The kernel refuses every write to a file, as on a full disk."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_on_a_full_disk_play_goes_on_and_is_saved_once_when_there_is_room(tmp_path):
    save_sample_records(tmp_path)
    with RecordsStore(tmp_path) as records:
        records.flush()
        with no_room():
            records.add_round(ROUND, a_replay())
            records.add_coin(1)
            saved, notice = records.flush(), records.notice
        assert not saved
        assert notice.startswith("Scores are not being kept")
        records.add_coin(1)
        assert (records.flush(), records.notice) == (True, None)
    assert database.read_current(tmp_path).count("coins") == 3
    assert sql(tmp_path, "SELECT count(*) FROM rounds") == [(2,)]
    assert (tmp_path / "replays/round-000002.replay").read_bytes() == encode(a_replay())
    assert not (tmp_path / "damaged-1").exists()


def test_on_a_read_only_disk_the_old_records_show_and_play_goes_on(tmp_path, monkeypatch):
    def read_only(_path):
        raise OSError(30, "Read-only file system")

    before = save_sample_records(tmp_path)
    monkeypatch.setattr("cabinet.storage.records.writer.try_lock", read_only)  # modes would not stop root
    with RecordsStore(tmp_path) as records:
        assert records.totals == before
        records.add_coin(1)
        assert (records.flush(), records.credits) == (False, 2)
        assert records.notice == "Scores are not being kept: read-only file system."


def test_a_data_folder_that_cannot_be_made_gives_a_notice_before_anyone_plays(tmp_path):
    (tmp_path / "file").touch()
    with RecordsStore(tmp_path / "file" / "data") as records:
        records.flush()
        assert records.notice.startswith("Scores are not being kept")


def test_a_replay_that_cannot_be_saved_gives_a_notice_until_one_can(tmp_path):
    (tmp_path / "replays").touch()
    with RecordsStore(tmp_path) as records:
        records.add_round(ROUND, a_replay())
        assert records.flush()
        records.add_coin(1)
        assert records.flush()
        assert records.notice.startswith("Replays are not being kept: ")
        (tmp_path / "replays").unlink()
        records.add_round(ROUND, a_replay())
        assert (records.flush(), records.notice) == (True, None)


def test_records_on_a_disk_that_is_mounted_late_are_not_written_over(tmp_path):
    before = save_sample_records(tmp_path / "stick" / "speed")
    mount = tmp_path / "data"
    mount.touch()  # nothing can be made under it, as under an empty mount point of root's
    with RecordsStore(mount / "speed") as records:
        records.flush()
        mount.unlink()
        (tmp_path / "stick").rename(mount)
        records.add_coin(1)
        assert not records.flush()
        assert "Restart" in records.notice
    assert database.read_current(mount / "speed") == before


def test_a_lost_log_takes_nothing_that_has_been_backed_up(tmp_path):
    save_sample_records(tmp_path / "live")
    with RecordsStore(tmp_path / "live") as records:
        records.add_score(Score(HARD, 5, "BOB"))
        records.flush()
        shutil.copytree(tmp_path / "live", tmp_path / "cut", ignore=shutil.ignore_patterns("*-wal", "*-shm"))
    with RecordsStore(tmp_path / "cut") as records:
        assert records.boards()[HARD][0].initials == "BOB"


def test_attract_mode_writes_nothing_to_the_disk(new_cabinet, tmp_path):
    save_sample_records(tmp_path)
    store = SettingsStore(None, tmp_path, [])
    store.first_start = False
    cabinet = new_cabinet(settings_store=store, data_dir=tmp_path, fps=1)
    cabinet.records.flush()
    before = contents(tmp_path)
    cabinet.advance(ms=600_000)
    cabinet.records.flush()
    store.flush()
    assert cabinet.screen == "attract"
    assert contents(tmp_path) == before


def test_a_windows_network_share_gets_a_uri_with_no_host_as_sqlite_needs():
    on_a_share = SimpleNamespace(absolute=lambda: PureWindowsPath("//no-such-server/games/records.sqlite3"))
    assert database.file_uri(on_a_share) == "file:////no-such-server/games/records.sqlite3"


def test_long_rounds_are_not_kept_in_memory():
    short = a_replay()
    with RecordsStore(None) as records:
        names = [records.add_round(ROUND, replace(short, moments=short.moments[:1] * 3000)) for _ in range(2)]
        records.add_score(Score(HARD, 6, "ANN", names[0]))
        assert records.champion_replay() is None
        records.add_score(Score(HARD, 5, "BOB", names[1]))
        assert len(records.champion_replay().moments) == 3000
