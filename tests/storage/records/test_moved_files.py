"""The data folder, or a file in it, is removed, renamed or replaced while the cabinet is running."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from cabinet.storage.records import database
from cabinet.storage.records.database import BACKUPS, FILE, Database
from cabinet.storage.records.leaderboards import LADDER, Score
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.replays.replay_file import Replay, read
from tests.round.staging import cpu_table
from tests.storage.records.samples import HARD, ROUND, a_replay
from tests.waiting import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let open files be moved")


@pytest.fixture
def data(tmp_path):
    return tmp_path / "share" / "data"


@pytest.fixture
def records(data):
    """A running cabinet with a saved score and its replay, and a coin that is in no backup yet."""
    with RecordsStore(data) as records:
        records.add_score(Score(HARD, 31_000_000, "ANN", records.add_round(ROUND, a_replay())))
        assert records.flush()
        records.add_coin(1)
        assert records.flush()
        yield records


@pytest.fixture
def theirs(tmp_path):
    """Another cabinet's data folder, whose replays have the names that ours will want."""
    table = cpu_table("expert,expert", seed=2)
    table.play_out()
    with RecordsStore(tmp_path / "theirs") as records:
        for _ in range(2):
            records.add_score(Score(LADDER, 3, "ZOE", records.add_round(ROUND, Replay.of(table))))
    return tmp_path / "theirs"


def remove(folder, pattern):
    for path in list(folder.glob(pattern)):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def replace_with_a_copy(path):
    old = path.rename(path.with_name("old"))
    (shutil.copytree if old.is_dir() else shutil.copy)(old, path)


def contents(folder):
    files = (
        path for path in folder.rglob("*") if path.is_file() and not path.name.endswith(("-shm", "-wal"))
    )
    return {path.relative_to(folder): path.read_bytes() for path in files if path.suffix != ".lock"}


def after_a_power_cut(data):
    """What the next start would find if the cabinet died now."""
    with RecordsStore(shutil.copytree(data, data.with_name("next start"))) as records:
        records.flush()
        return records.totals, records.champion_replay(), records.notice


LOSSES = {
    "folder removed": shutil.rmtree,
    "folder renamed": lambda data: data.rename(data.with_name("old")),
    "folder emptied": lambda data: remove(data, "*"),
    "folder replaced by an empty one": lambda data: (data.rename(data.with_name("old")), data.mkdir()),
    "folder replaced by its copy": replace_with_a_copy,
    "parent removed": lambda data: shutil.rmtree(data.parent),
    "database removed": lambda data: remove(data, FILE),
    "database renamed": lambda data: (data / FILE).rename(data / "old"),
    "database emptied": lambda data: (data / FILE).write_bytes(b""),
    "database replaced by its copy": lambda data: replace_with_a_copy(data / FILE),
    "database, log and lock removed": lambda data: remove(data, "records.*"),
    "log removed": lambda data: remove(data, "*-wal"),
    "log's index removed": lambda data: remove(data, "*-shm"),
    "lock removed": lambda data: remove(data, "*.lock"),
    "replays removed": lambda data: remove(data, "replays"),
    "replays emptied": lambda data: remove(data, "replays/*"),
}


@pytest.mark.parametrize("more_play", [True, False])
@pytest.mark.parametrize("loss", LOSSES)
def test_what_was_lost_is_saved_again_whole(records, data, loss, more_play):
    LOSSES[loss](data)
    if more_play:
        records.add_score(Score(LADDER, 2, "BOB", records.add_round(ROUND, a_replay())))
    assert (records.flush(), records.notice) == (True, None)
    assert after_a_power_cut(data) == (records.totals, a_replay(), None)
    with RecordsStore(data) as second:
        assert "another" in second.notice


@pytest.mark.parametrize("loss", ["folder removed", "database renamed", "log removed"])
def test_a_loss_in_the_middle_of_a_save_is_not_reported_as_done(records, data, loss, monkeypatch):
    def save_after_the_loss(*arguments, **options):
        monkeypatch.undo()
        LOSSES[loss](data)
        Database.save(*arguments, **options)

    monkeypatch.setattr(Database, "save", save_after_the_loss)
    records.add_coin(1)
    until(lambda: Database.save is not save_after_the_loss)
    assert records.flush()
    assert after_a_power_cut(data) == (records.totals, a_replay(), None)


def test_files_that_vanish_during_every_save_give_a_notice(records, data, monkeypatch):
    save = Database.save
    monkeypatch.setattr(
        Database, "save", lambda *args, **options: (save(*args, **options), remove(data, FILE))
    )
    records.add_coin(1)
    assert not records.flush()
    assert records.notice.startswith("Scores are not being kept")


def test_a_loss_is_made_good_at_exit(records, data):
    shutil.rmtree(data)
    records.close()
    assert database.read_current(data) == database.read(data / BACKUPS[0]) == records.totals


def test_a_loss_is_made_good_while_nobody_is_playing(data, monkeypatch):
    monkeypatch.setattr("cabinet.storage.periodic.CHECK_SECONDS", 0.001)
    with RecordsStore(data) as records:
        records.add_coin(1)
        records.flush()
        data.rename(data.with_name("old"))
        until((data / BACKUPS[0]).exists)
        assert database.read(data / BACKUPS[0]) == records.totals


def test_a_removed_database_gets_its_history_back_from_the_backup(records, data):
    remove(data, FILE)
    records.add_round(ROUND)
    records.close()
    with closing(sqlite3.connect(data / FILE)) as connection:
        assert connection.execute("SELECT number FROM rounds").fetchall() == [(1,), (2,)]
    assert not list(data.glob("damaged-*"))


def test_a_database_that_was_moved_away_is_complete_without_its_log(records, data):
    assert database.read((data / FILE).rename(data / "old"), thorough=True) == records.totals


REPLACEMENTS = {
    "folder": lambda data, theirs: (shutil.rmtree(data), shutil.copytree(theirs, data)),
    "folder, copied over ours": lambda data, theirs: shutil.copytree(theirs, data, dirs_exist_ok=True),
    "folder with only backups": lambda data, theirs: (
        shutil.rmtree(data),
        shutil.copytree(theirs, data, ignore=shutil.ignore_patterns(FILE)),
    ),
    "database": lambda data, theirs: (remove(data, FILE), shutil.copy(theirs / FILE, data)),
    "database, copied over ours": lambda data, theirs: shutil.copy(theirs / FILE, data),
}


@pytest.mark.parametrize("replaced", REPLACEMENTS)
def test_another_cabinets_records_are_never_overwritten(records, data, theirs, replaced):
    REPLACEMENTS[replaced](data, theirs)
    before = contents(data)
    records.add_score(Score(LADDER, 2, "BOB", records.add_round(ROUND, a_replay())))
    assert not records.flush()
    assert "Restart" in records.notice
    records.close()
    assert contents(data) == before
    assert after_a_power_cut(data)[0] == database.read_current(theirs)


def test_a_cabinet_that_took_over_the_lock_is_left_to_save_alone(records, data):
    remove(data, "*.lock")
    with RecordsStore(data) as second:
        records.add_coin(1)
        assert not records.flush()
        assert "another" in records.notice
        second.start_match(humans=1)
        assert second.flush()
    assert database.read_current(data) == second.totals


def test_a_folder_that_cannot_be_made_again_gives_a_notice_until_it_can(records, data):
    shutil.rmtree(data)
    data.touch()
    assert not records.flush()
    assert records.notice.startswith("Scores are not being kept")
    data.unlink()
    assert (records.flush(), records.notice) == (True, None)
    assert after_a_power_cut(data) == (records.totals, a_replay(), None)


def test_nothing_is_saved_under_the_mount_point_of_a_disk_that_has_gone(records, data, monkeypatch):
    unmounted = data.rename(data.with_name("unmounted"))
    with monkeypatch.context() as patch:
        patch.setattr("cabinet.storage.records.writer.device_of", lambda _folder: -1)
        records.add_coin(1)
        assert (records.flush(), data.exists()) == (False, False)
        assert "disk is no longer there" in records.notice
    unmounted.rename(data)
    assert (records.flush(), records.notice) == (True, None)
    assert after_a_power_cut(data)[0] == records.totals


def test_replays_that_cannot_be_saved_again_give_a_notice(records, data):
    records.add_round(ROUND, a_replay())
    records.close()
    with RecordsStore(data) as restarted:  # it has only the champion's replay in memory
        restarted.flush()
        remove(data, "replays")
        assert restarted.flush()
        assert "older replays are gone" in restarted.notice
    assert [path.name for path in (data / "replays").iterdir()] == ["round-000001.replay"]


def test_a_replay_that_the_owner_renames_is_no_loss(records, data):
    name = records.add_round(ROUND, a_replay())
    records.flush()
    (data / "replays" / name).rename(data / "replays" / "favorite.replay")
    assert (records.flush(), records.notice, (data / "replays" / name).exists()) == (True, None, False)


def test_another_cabinets_replays_are_renamed_and_not_overwritten(records, data, theirs):
    before = contents(theirs / "replays")
    remove(data, "replays")
    (theirs / "replays").rename(data / "replays")
    records.add_round(ROUND, a_replay())
    assert records.flush()
    assert [read(data / "replays" / name) for name in before] == [a_replay()] * 2
    assert {
        name: (data / "replays" / f"{name.stem}-other-1.replay").read_bytes() for name in before
    } == before
