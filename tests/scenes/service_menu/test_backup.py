import contextlib
import errno
import os
import shutil
import zipfile
from concurrent.futures import Future

import pytest

from cabinet.errors import CabinetError
from cabinet.scenes.maintenance import Maintenance, run_now
from cabinet.scenes.service_menu import wiring_wizard_without_code
from cabinet.storage.backup.reader import check_backup
from cabinet.storage.backup.restore import finish_restore
from cabinet.storage.settings.file import read_file
from cabinet.system.stick_backups import StickBackups
from tests.scenes.service_menu.navigation import go, hold
from tests.storage.backup.cabinets import SAMPLE, used_cabinet

BACK_UP, RESTORE, UNDO = "Back up to a USB stick", "Restore from a USB stick", "Undo the last restore"


class CabinetWithStick:
    """A cabinet on real files, with a folder for a stick. Jobs wait for `finish_jobs` if `slow` is set."""

    def __init__(self, root, new_cabinet):
        self.files, self.stick, self._new_cabinet = used_cabinet(root), root / "stick", new_cabinet
        self.stick.mkdir()
        self.slow, self.jobs, self.restarts = False, [], []
        self._start()

    def _start(self):
        self.cabinet = cabinet = self._new_cabinet(data_dir=self.files.folder)
        backups = StickBackups(*self.files, cabinet.settings_store, cabinet.records, self._mount)
        cabinet.machine.maintenance = Maintenance(
            self._start_job, backups=backups, restart_game=lambda: self.restarts.append(True)
        )

    def _mount(self):
        if not self.stick.exists():
            raise CabinetError("There is no USB stick.")
        return contextlib.nullcontext(self.stick)

    def _start_job(self, job):
        if not self.slow:
            return run_now(job)
        self.jobs.append((job, Future()))
        return self.jobs[-1][1]

    def finish_jobs(self):
        while self.jobs:
            run_now(*self.jobs.pop())
        self.cabinet.next_frame()

    def next_start(self):
        self.cabinet.close()
        finish_restore(self.files.folder)
        self._start()


@pytest.fixture
def rig(tmp_path, new_cabinet):
    return CabinetWithStick(tmp_path, new_cabinet)


def test_each_backup_is_a_new_file_with_the_latest_records(rig):
    rig.cabinet.records.add_player("New", "leaf")
    go(rig.cabinet, "Backup", BACK_UP)
    assert "2 players" in rig.cabinet.scene.text
    assert rig.cabinet.scene.text.endswith("You can pull the stick out now.")
    rig.cabinet.tap_each("p1.right", "p1.right")
    first, second = sorted(rig.stick.glob("speed-cabinet/*"))
    assert (first.stem[-4:], second.stem[-4:], check_backup(second).players) == ("-001", "-002", 2)


def test_the_game_runs_on_while_the_stick_is_slow_and_no_button_leaves_the_page(rig):
    rig.slow = True
    go(rig.cabinet, "Backup", BACK_UP)
    rig.cabinet.tap_each("p1.left", "service", "coin")
    assert (rig.cabinet.scene.title, rig.cabinet.records.audits().coins) == ("Backing up", 1)
    rig.finish_jobs()
    assert rig.cabinet.scene.title == "Backed up"


@pytest.mark.parametrize(
    ("number", "words"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "read-only"), (errno.EIO, "Plug it in again")],
)
def test_a_stick_that_cannot_be_written_is_explained_and_left_with_no_half_file(
    rig, monkeypatch, number, words
):
    def fail(*_arguments):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(zipfile.ZipFile, "writestr", fail)
    go(rig.cabinet, "Backup", BACK_UP)
    assert (rig.cabinet.scene.title, words in rig.cabinet.scene.text) == ("Not backed up", True)
    assert list(rig.stick.glob("*/*")) == []


def test_with_no_stick_no_backup_on_it_or_nothing_to_undo_it_says_so(rig):
    go(rig.cabinet, "Backup")
    (rig.stick / "holiday.jpg").write_text("a picture")
    (rig.stick / "._cabinet.speedbackup").write_text("a Mac's notes")
    for row, words in ((RESTORE, "no backup in"), (UNDO, "nothing to undo"), (BACK_UP, "no USB stick")):
        go(rig.cabinet, row)
        assert words in rig.cabinet.scene.text
        rig.cabinet.tap_each("p1.right")
        shutil.rmtree(rig.stick, ignore_errors=True)


def test_a_damaged_backup_is_refused_before_anything_is_asked(rig):
    (rig.stick / "cut.speedbackup").write_bytes(SAMPLE.read_bytes()[:-50])
    go(rig.cabinet, "Backup", RESTORE)
    rig.cabinet.tap_each("p1.right")
    assert rig.cabinet.scene.text.startswith("cut.speedbackup is damaged")


@pytest.mark.parametrize(
    ("choice", "start_pin"), [("Keep the wiring in use", 11), ("Use the backup's wiring", 8)]
)
def test_a_restore_restarts_the_game_on_the_backup_and_can_be_undone(rig, choice, start_pin):
    before = rig.files.state()
    shutil.copy(SAMPLE, rig.stick / "renamed on a PC.zip")
    go(rig.cabinet, "Backup", RESTORE)
    rig.cabinet.tap_each("p1.right")
    go(rig.cabinet, choice)
    assert "7 players" in rig.cabinet.scene.text
    hold(rig.cabinet, "p1.right", 2.1)
    assert (rig.cabinet.scene.title, rig.restarts) == ("Restored", [])
    rig.cabinet.tap_each("p1.right")
    assert rig.restarts == [True]
    rig.next_start()
    settings = read_file(rig.files.config).settings()
    assert (settings.pins.start, settings.coins.per_credit) == (start_pin, 2)
    assert len(rig.cabinet.records.roster.players) == 7

    go(rig.cabinet, "Backup", UNDO)
    hold(rig.cabinet, "p1.right", 2.1)
    rig.next_start()
    assert rig.files.state() == before


def test_a_restore_that_is_not_confirmed_changes_nothing(rig):
    before = rig.files.state()
    shutil.copy(SAMPLE, rig.stick)
    go(rig.cabinet, "Backup", RESTORE)
    rig.cabinet.tap_each("p1.right", "p1.right", "p1.right", "p1.left")
    rig.next_start()
    assert (rig.files.state(), rig.restarts) == (before, [])


def test_the_game_restarts_even_if_the_console_interrupts_a_restore(rig):
    shutil.copy(SAMPLE, rig.stick)
    go(rig.cabinet, "Backup", RESTORE)
    rig.cabinet.tap_each("p1.right", "p1.right")
    rig.slow = True
    hold(rig.cabinet, "p1.right", 2.1)
    rig.cabinet.director.open_flow(wiring_wizard_without_code)
    rig.cabinet.next_frame()
    assert rig.restarts == []
    rig.finish_jobs()
    assert rig.restarts == [True]


def test_a_game_that_is_not_installed_names_the_commands(cabinet):
    go(cabinet, "Backup")
    assert "./run backup FILE" in cabinet.scene.text
    assert "./run restore FILE" in cabinet.scene.text
