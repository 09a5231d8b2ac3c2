import json
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from cabinet.cli.main import run
from cabinet.storage.backup import layout
from cabinet.storage.backup.reader import check_backup, open_backup
from cabinet.storage.backup.restore import stage_restore
from cabinet.storage.records import database
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.settings.store import SettingsStore
from tests.storage.backup.cabinets import FIXTURES, SAMPLE, Files, altered_sample, everything_in, used_cabinet


@pytest.fixture
def call(capsys):
    def call(*arguments, on):
        status = run([*map(str, arguments), *on.options])
        return status, "".join(capsys.readouterr())

    return call


@pytest.fixture
def old(tmp_path):
    return used_cabinet(tmp_path / "old")


@pytest.fixture
def blank(tmp_path):
    return Files.under(tmp_path / "blank")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "cabinet.speedbackup"


def test_a_backup_restores_where_there_is_no_settings_file_and_no_data_folder(call, old, blank, file):
    assert call("backup", file, on=old) == (
        0,
        f"Saved the settings, 1 player, 0 scores and 1 replay in {file}.\n",
    )
    assert call("restore", file, on=blank) == (0, "Restored the settings, 1 player, 0 scores and 1 replay.\n")
    assert blank.state() == old.state()


def test_a_restore_keeps_what_it_replaces_and_that_can_be_restored(call, old):
    before, kept = old.state(), old.folder / "before-restore-1"
    assert str(kept) in call("restore", SAMPLE, on=old)[1]
    assert len(old.state()[1].roster.players) == 7
    assert database.best_backup(old.folder) is None  # a repair must not bring the replaced records back
    assert call("restore", kept, on=old)[0] == 0
    assert old.state() == before


def test_the_first_releases_data_backs_up_and_restores(call, tmp_path, blank, file):
    first = Files(FIXTURES / "settings/version-1.toml", tmp_path / "first")
    shutil.copytree(FIXTURES / "replays", first.folder / "replays")
    shutil.copy(FIXTURES / "records/version-1.sqlite3", first.folder / database.FILE)
    untouched = everything_in(first.folder)
    assert call("backup", file, on=first)[0] == call("restore", file, on=blank)[0] == 0
    assert everything_in(first.folder) == untouched
    with RecordsStore(blank.folder) as records:
        records.add_coin(1)
        assert records.flush()
        assert records.totals.scores == first.state()[1].scores != ()
    assert blank.state()[::2] == first.state()[::2]


def test_backups_made_while_the_game_saves_are_whole(call, old, blank, file):
    stop = threading.Event()
    with RecordsStore(old.folder) as records:

        def take_coins():
            while records.add_coin(1) or (records.flush() and not stop.is_set()):
                pass

        records.add_coin(1)
        records.flush()
        coins = threading.Thread(target=take_coins)
        coins.start()
        statuses = [call("backup", file, on=old)[0] for _ in range(3)]
        stop.set()
        coins.join()
        assert (statuses, records.notice) == ([0, 0, 0], None)
    call("restore", file, on=blank)
    totals = blank.state()[1]
    assert totals.count("coins") == totals.count("credits") > 0


def test_a_restore_is_refused_while_the_game_runs(call, old):
    before = old.state()
    with RecordsStore(old.folder):
        status, said = call("restore", SAMPLE, on=old)
    assert (status, old.state()) == (1, before)
    assert "The game is running" in said


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "Cannot read"),
        (lambda path: path.mkdir(), "not a Speed Cabinet backup"),
        (lambda path: path.touch(), "not a Speed Cabinet backup"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:-100]), "is damaged"),
        (lambda path: altered_sample(path, {"../../escaped": b"x"}), "does not belong"),
    ],
)
def test_a_bad_file_is_refused_with_nothing_changed_or_made(call, tmp_path, old, blank, file, make, message):
    make(file)
    before = everything_in(tmp_path)
    for cabinet in (old, blank):
        status, said = call("restore", file, on=cabinet)
        assert (status, message in said) == (2, True)
    assert everything_in(tmp_path) == before


def test_a_backup_cannot_bring_a_console_url_that_writes_to_a_file(call, tmp_path, blank, file):
    altered_sample(file, {layout.SETTINGS: "[console]\nport = 'spy:///dev/null?file=elsewhere'"})
    assert "console is off" in call("restore", file, on=blank)[1]
    assert json.loads(call("config", "show", "--json", on=blank)[1])["console"]["port"] == ""


def test_a_backup_into_a_folder_suggests_a_file_in_it(call, old, tmp_path):
    status, output = call("backup", tmp_path, on=old)
    assert status == 2 and str(tmp_path / "cabinet.speedbackup") in "".join(output.split())


def test_a_backup_destroys_no_file(call, old, file):
    before = old.state()
    for target in (old.config, old.folder / database.FILE, old.folder, file / "no/folder"):
        assert call("backup", target, on=old)[0] == 2
    file.write_text("a letter")
    assert call("backup", file, on=old)[0] == 0
    assert (old.state(), file.with_name(f"{file.name}.1").read_text()) == (before, "a letter")


def test_damaged_settings_and_records_are_backed_up_from_their_last_good_copies(call, old, blank, file):
    before = old.state()
    SettingsStore(*old, None).close()
    old.config.write_bytes(b"\0junk")
    (old.folder / database.FILE).write_bytes(b"junk" * 999)
    assert call("backup", file, on=old)[1].count("last good copy") == 2
    call("restore", file, on=blank)
    assert blank.state() == before


def test_an_owners_own_view_and_replay_names_do_not_spoil_a_backup(call, old, blank, file):
    with closing(sqlite3.connect(old.folder / database.FILE)) as connection:
        connection.execute("CREATE VIEW mine AS SELECT * FROM rounds")
    for name in ("Zoë's best.replay", " x.replay", "_x.replay", "notes.txt"):
        (old.folder / "replays" / name).write_text(name, "utf-8")
    assert "1 of the files" in call("backup", file, on=old)[1]
    call("restore", file, on=blank)
    assert set(blank.state()[2]) == {"round-000001.replay", "Zoë's best.replay", "_x.replay", "2- x.replay"}


def test_with_too_many_replays_the_oldest_are_left_out(call, old, file, monkeypatch):
    monkeypatch.setattr(layout, "MOST_REPLAYS", 1)
    (old.folder / "replays/round-000002.replay").touch()
    assert "left out" in call("backup", file, on=old)[1]
    with open_backup(file) as backup:
        assert list(dict(backup.replays())) == ["round-000002.replay"]


def test_a_cabinet_that_has_never_run_backs_up_with_a_warning(file, capsys):
    assert run(["backup", str(file)]) == 0
    assert "no records" in capsys.readouterr().err
    assert check_backup(file).players == 0


@pytest.mark.parametrize("command", [["scores"], ["config", "check"]])
def test_a_command_first_finishes_a_restore_that_was_cut_short(call, old, command):
    with open_backup(SAMPLE) as backup:
        stage_restore(backup, *old)
    assert "Finished restoring" in call(*command, on=old)[1]
    assert len(old.state()[1].roster.players) == 7
