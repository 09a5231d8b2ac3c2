import os
import random
import shutil
import sqlite3
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from cabinet.storage import database
from cabinet.storage.database import BACKUPS, FILE, Database
from cabinet.storage.ledger import Ledger
from cabinet.storage.records import LADDER, Part, Score
from cabinet.storage.replay import encode
from cabinet.storage.settings_store import SettingsStore
from tests.storage.samples import HARD, ROUND, a_replay

FIXTURE = Path(__file__).parents[1] / "fixtures/records"


def stock(folder, rounds=1):
    with Ledger(folder) as ledger:
        for _ in range(rounds):
            ledger.add_round(ROUND)
        ledger.add_score(Score(HARD, 31_000_000, "ANN"))
        ledger.add_coin(1)
        return ledger.books


def sql(folder, statement):
    with closing(sqlite3.connect(folder / FILE)) as connection, connection:
        return connection.execute(statement).fetchall()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_everything_is_there_after_a_restart(tmp_path):
    folder = tmp_path / "100% odd? #name"
    with Ledger(folder) as ledger:
        name = ledger.add_round(ROUND, a_replay())
        ledger.add_match(humans=(0,))
        ledger.add_score(Score(HARD, 31_000_000, "');--", name))
        for _ in range(5):
            ledger.add_coin(per_credit=2)
        assert (ledger.spend_credits(3), ledger.spend_credits(1)) == (False, True)
        before = ledger.books
    with Ledger(folder) as ledger:
        assert ledger.flush()
        assert (ledger.books, ledger.notice) == (before, None)
        assert (ledger.credits, ledger.coins_pending, ledger.audits().solo_matches) == (1, 1, 1)
        assert ledger.champion_replay() == a_replay()


def test_the_version_1_sample_opens(tmp_path):
    shutil.copy(FIXTURE / "version-1.sqlite3", tmp_path / FILE)
    with Ledger(tmp_path) as ledger:
        assert [(score.initials, score.value) for score in ledger.boards()[HARD]] == [("ANN", 31_000_000)]
        assert ledger.add_round(ROUND, a_replay()).startswith("round-000003")
        assert (ledger.flush(), ledger.credits, ledger.notice) == (True, 1, None)


def test_with_no_folder_it_still_keeps_the_champion():
    with Ledger(None) as ledger:
        ledger.add_score(Score(HARD, 5, "ANN", ledger.add_round(ROUND, a_replay())))
        assert ledger.champion_replay() == a_replay()
        ledger.reset(Part.SCORES)
        assert ledger.champion_replay() is None


def test_no_call_waits_for_a_stalled_disk(tmp_path, monkeypatch):
    disk_free, waits, save = threading.Event(), [], Database.save

    def stalled(*arguments, **options):
        waits.append(disk_free.wait(10))
        save(*arguments, **options)

    monkeypatch.setattr(Database, "save", stalled)
    with Ledger(tmp_path) as ledger:
        for _ in range(50):
            ledger.add_coin(1)
            ledger.add_round(ROUND)
        assert (ledger.credits, ledger.audits().rounds) == (50, 50)
        disk_free.set()
    assert all(waits)
    assert sql(tmp_path, "SELECT count(*) FROM rounds") == [(50,)]


def test_resetting_the_audits_clears_the_history_but_not_the_rounds_after_it(tmp_path):
    stock(tmp_path, rounds=3)
    with Ledger(tmp_path) as ledger:
        ledger.reset(Part.AUDITS)
        ledger.add_round(ROUND)
    assert sql(tmp_path, "SELECT number FROM rounds") == [(4,)]


def test_the_oldest_replays_go_first_but_a_record_holders_and_renamed_ones_stay(tmp_path):
    shelf = tmp_path / "replays"
    shelf.mkdir()
    (shelf / "favorite.replay").write_text("mine")
    size = -(-len(encode(a_replay())) // 4096) * 4096
    with Ledger(tmp_path, replay_mb=3.5 * size / 1_000_000) as ledger:
        names = [ledger.add_round(ROUND, a_replay())]
        ledger.add_score(Score(HARD, 5, "ANN", names[0]))
        names += [ledger.add_round(ROUND, a_replay()) for _ in range(5)]
        ledger.flush()
        assert {path.name for path in shelf.iterdir()} == {"favorite.replay", names[0], *names[-2:]}
        ledger.replay_mb = 0
        assert ledger.add_round(ROUND, a_replay()) is None
    assert {path.name for path in shelf.iterdir()} == {"favorite.replay", names[0]}


def test_a_damaged_champion_replay_is_passed_over(tmp_path):
    with Ledger(tmp_path) as ledger:
        name = ledger.add_round(ROUND, a_replay())
        ledger.add_score(Score(HARD, 5, "ANN", name))
    (tmp_path / "replays" / name).write_bytes(b"\0" * 100)
    with Ledger(tmp_path) as ledger:
        ledger.flush()
        assert (ledger.champion_replay(), ledger.champion().initials) == (None, "ANN")


DAMAGE = {
    "not a database": lambda file: file.write_bytes(b"rubbish " * 1000),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:5000]),
    "emptied": lambda file: file.write_bytes(b""),
    "zeroed after the header": lambda file: file.write_bytes(file.read_bytes()[:100].ljust(16384, b"\0")),
    "a table gone": lambda file: sql(file.parent, "DROP TABLE scores"),
    "text for a number": lambda file: sql(file.parent, "UPDATE counters SET value = 'many'"),
    "bad UTF-8": lambda file: sql(file.parent, "UPDATE scores SET initials = CAST(x'ff' AS TEXT)"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_latest_backup_restored(tmp_path, damage):
    stock(tmp_path)
    latest = stock(tmp_path)
    DAMAGE[damage](tmp_path / FILE)
    damaged = (tmp_path / FILE).read_bytes()
    with Ledger(tmp_path) as ledger:
        assert ledger.books == latest
        ledger.add_coin(1)
        assert ledger.flush()
        assert "backup was restored" in ledger.notice
    assert (tmp_path / "damaged-1" / FILE).read_bytes() == damaged
    assert database.read(tmp_path / FILE, thorough=True).count("credits") == 3


def test_a_damaged_backup_gives_way_to_the_one_before(tmp_path):
    older = stock(tmp_path)
    stock(tmp_path)
    for name in (FILE, BACKUPS[0]):
        (tmp_path / name).write_text("rubbish " * 1000)
    with Ledger(tmp_path) as ledger:
        assert ledger.books == older


def test_with_no_backup_the_records_start_afresh_and_no_earlier_file_is_overwritten(tmp_path):
    with Ledger(tmp_path) as ledger:
        first = ledger.add_round(ROUND, a_replay())
    for rubbish in ("one " * 500, "two " * 500):
        for name in (FILE, *BACKUPS):
            (tmp_path / name).write_text(rubbish)
        with Ledger(tmp_path) as ledger:
            assert "no backup" in ledger.notice
            assert ledger.add_round(ROUND, a_replay()) > first
    assert [(tmp_path / f"damaged-{n}" / FILE).read_text()[:3] for n in (1, 2)] == ["one", "two"]


def test_damage_deep_in_the_history_is_found_and_costs_no_score_or_coin(tmp_path):
    stock(tmp_path, rounds=600)
    stale_backup = (tmp_path / BACKUPS[0]).read_bytes()
    latest = stock(tmp_path)
    (tmp_path / BACKUPS[0]).write_bytes(stale_backup)
    with (tmp_path / FILE).open("r+b") as file:
        file.seek(-8192, os.SEEK_END)
        file.write(b"\xff" * 4096)
    with Ledger(tmp_path) as ledger:
        ledger.flush()
        assert "repaired" in ledger.notice
    assert database.read(tmp_path / FILE, thorough=True) == latest


def test_no_damage_to_the_file_stops_the_cabinet(tmp_path):
    stock(tmp_path / "good", rounds=100)
    dice = random.Random(6)
    for case in range(25):
        folder = shutil.copytree(tmp_path / "good", tmp_path / str(case))
        data = bytearray((folder / FILE).read_bytes())
        for _ in range(8):
            page = dice.randrange(len(data) // 4096) * 4096
            data[page + dice.randrange(-300, 30) % 4096] = dice.randrange(256)
        (folder / FILE).write_bytes(data)
        with Ledger(folder) as ledger:
            ledger.add_round(ROUND)
            ledger.add_score(Score(LADDER, 2, "BOB"))
            assert ledger.flush(), (case, ledger.notice)
            assert database.read(folder / FILE, thorough=True) == ledger.books


def test_data_from_a_newer_version_is_left_untouched(tmp_path):
    stock(tmp_path)
    sql(tmp_path, "PRAGMA user_version = 2")
    before = contents(tmp_path)
    with Ledger(tmp_path) as ledger:
        ledger.add_score(Score(HARD, 5, "BOB", ledger.add_round(ROUND, a_replay())))
        assert not ledger.flush()
        assert "newer" in ledger.notice
        assert ledger.boards()[HARD][0].initials == "BOB"
    assert contents(tmp_path) == before


def test_a_second_cabinet_on_the_same_folder_saves_nothing_and_says_so(tmp_path):
    with Ledger(tmp_path) as first:
        first.add_coin(1)
        first.flush()
        with Ledger(tmp_path) as second:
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
    stock(tmp_path)
    with Ledger(tmp_path) as ledger:
        ledger.flush()
        with no_room():
            ledger.add_round(ROUND, a_replay())
            ledger.add_coin(1)
            saved, notice = ledger.flush(), ledger.notice
        assert not saved
        assert notice.startswith("Scores are not being kept")
        ledger.add_coin(1)
        assert (ledger.flush(), ledger.notice) == (True, None)
    assert database.read_current(tmp_path).count("coins") == 3
    assert sql(tmp_path, "SELECT count(*) FROM rounds") == [(2,)]
    assert (tmp_path / "replays/round-000002.replay").read_bytes() == encode(a_replay())
    assert not (tmp_path / "damaged-1").exists()


def test_on_a_read_only_disk_the_old_records_show_and_play_goes_on(tmp_path, monkeypatch):
    def read_only(_path):
        raise OSError(30, "Read-only file system")

    before = stock(tmp_path)
    monkeypatch.setattr("cabinet.storage.keeper.claim", read_only)  # modes would not stop root
    with Ledger(tmp_path) as ledger:
        assert ledger.books == before
        ledger.add_coin(1)
        assert (ledger.flush(), ledger.credits) == (False, 2)
        assert ledger.notice == "Scores are not being kept: read-only file system."


def test_a_data_folder_that_cannot_be_made_gives_a_notice_before_anyone_plays(tmp_path):
    (tmp_path / "file").touch()
    with Ledger(tmp_path / "file" / "data") as ledger:
        ledger.flush()
        assert ledger.notice.startswith("Scores are not being kept")


def test_a_replay_that_cannot_be_saved_gives_a_notice_until_one_can(tmp_path):
    (tmp_path / "replays").touch()
    with Ledger(tmp_path) as ledger:
        ledger.add_round(ROUND, a_replay())
        assert ledger.flush()
        ledger.add_coin(1)
        assert ledger.flush()
        assert ledger.notice.startswith("Replays are not being kept: ")
        (tmp_path / "replays").unlink()
        ledger.add_round(ROUND, a_replay())
        assert (ledger.flush(), ledger.notice) == (True, None)


def test_records_on_a_disk_that_is_mounted_late_are_not_written_over(tmp_path):
    before = stock(tmp_path / "stick" / "speed")
    mount = tmp_path / "data"
    mount.touch()  # nothing can be made under it, as under an empty mount point of root's
    with Ledger(mount / "speed") as ledger:
        ledger.flush()
        mount.unlink()
        (tmp_path / "stick").rename(mount)
        ledger.add_coin(1)
        assert not ledger.flush()
        assert "Restart" in ledger.notice
    assert database.read_current(mount / "speed") == before


def test_a_lost_log_takes_nothing_that_has_been_backed_up(tmp_path):
    stock(tmp_path / "live")
    with Ledger(tmp_path / "live") as ledger:
        ledger.add_score(Score(HARD, 5, "BOB"))
        ledger.flush()
        shutil.copytree(tmp_path / "live", tmp_path / "cut", ignore=shutil.ignore_patterns("*-wal", "*-shm"))
    with Ledger(tmp_path / "cut") as ledger:
        assert ledger.boards()[HARD][0].initials == "BOB"


def test_attract_mode_writes_nothing_to_the_disk(arcade, tmp_path):
    stock(tmp_path)
    store = SettingsStore(None, tmp_path, [])
    store.first_start = False
    cabinet = arcade(store=store, ledger=Ledger(tmp_path), fps=1)
    cabinet.ledger.flush()
    before = contents(tmp_path)
    cabinet.wait(600)
    cabinet.ledger.flush()
    store.flush()
    assert cabinet.scene.attracting
    assert contents(tmp_path) == before
