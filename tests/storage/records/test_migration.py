import errno
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from cabinet.storage.records import database, export
from cabinet.storage.records.database import BACKUPS, FILE
from cabinet.storage.records.store import RecordsStore
from tests.storage.records.kills import ROOT
from tests.storage.records.migration_kills import COPY, VERSION_1, version_and_rounds
from tests.storage.records.samples import HARD, beat


@pytest.fixture
def folder(tmp_path):
    shutil.copy(VERSION_1, tmp_path / FILE)
    return tmp_path


def test_version_1_opens_whole_is_copied_once_and_then_takes_players(folder):
    released = database.read(VERSION_1)
    with RecordsStore(folder) as records:
        assert records.totals == released
        beat(records, records.add_player("Ann", "star").id, "easy")
        played = records.totals
    with RecordsStore(folder) as records:
        assert (records.flush(), records.totals, records.notice) == (True, played, None)
    assert list(folder.glob("records-version*")) == [folder / COPY]
    assert database.read(folder / COPY, thorough=True) == released
    (old_version, old_rounds), new = version_and_rounds(folder / COPY), version_and_rounds(folder / FILE)
    assert (old_version, len(old_rounds), new) == (1, 2, (2, old_rounds))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_a_kill_at_any_step_of_the_migration_loses_nothing():
    command = [sys.executable, "-m", "tests.storage.records.migration_kills", "statements"]
    said = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
    before, after = map(int, re.findall(r"(\d+) (?:kills )?left", said))
    assert before > 10
    assert after > 0


def test_what_a_power_cut_left_in_version_1s_log_is_in_the_copy_and_is_migrated(folder, tmp_path_factory):
    cut = tmp_path_factory.mktemp("cut")
    with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as running:
        running.execute("PRAGMA journal_mode = WAL")
        running.execute("UPDATE counters SET value = 7 WHERE name = 'credits'")
        for name in (FILE, f"{FILE}-wal"):
            shutil.copy(folder / name, cut)
    with RecordsStore(cut) as records:
        assert records.flush()
    assert [database.read(cut / name).count("credits") for name in (FILE, COPY)] == [7, 7]


def test_a_version_1_backup_is_restored_and_migrated(folder):
    (folder / FILE).rename(folder / BACKUPS[0])
    (folder / FILE).write_text("rubbish " * 500)
    with RecordsStore(folder) as records:
        assert records.boards()[HARD][0].initials == "ANN"
        records.add_player("Bob", "moon")
        assert records.flush()
        assert database.read(folder / FILE, thorough=True) == records.totals


def test_the_copy_from_an_earlier_migration_is_never_overwritten(folder):
    (folder / COPY).write_text("an earlier copy, since damaged " * 100)
    with RecordsStore(folder) as records:
        assert records.flush()
    assert (folder / COPY).read_text().startswith("an earlier")
    assert database.read(folder / "records-version-1-2.sqlite3") == database.read(VERSION_1)


def test_with_no_room_for_the_copy_version_1_is_left_as_it_is_until_there_is(folder, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with RecordsStore(folder) as records:
        records.add_player("Ann", "star")
        assert (records.flush(), "no space" in records.notice) == (False, True)
        assert (folder / FILE).read_bytes() == VERSION_1.read_bytes()
        monkeypatch.undo()
        assert records.flush()
    assert database.read(folder / FILE).roster.named("Ann")
    assert database.read(folder / COPY) == database.read(VERSION_1)


def test_the_version_2_sample_opens(tmp_path):
    shutil.copy(VERSION_1.with_name("version-2.sqlite3"), tmp_path / FILE)
    stored = json.loads(VERSION_1.with_name("version-2.json").read_text())
    with RecordsStore(tmp_path) as records:
        exported = export.as_json(records.totals)
        for part in ("records", "players", "rivalries"):
            pairs = zip(exported[part], stored[part], strict=True)
            assert [{name: now[name] for name in then} for now, then in pairs] == stored[part]
        assert records.roster.head_to_head(1, 2) == (7, 5)
        assert records.add_player("New", "sun").id == 9
        assert (records.flush(), records.notice) == (True, None)
